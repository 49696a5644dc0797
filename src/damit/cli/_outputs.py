"""Delivering what `damit check` found: to files, and to standard output."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from ._files import save
from ._terminal import say
from ._trouble import Trouble, file_trouble

Output = tuple[Path, str]  # where a text goes; the path - is standard output


def check_places(reports: Sequence[Path], save_file: Path | None, inputs: Iterable[Path]) -> None:
    """Before the run, so that no file is replaced by mistake and no result has nowhere to go."""
    used = {os.path.realpath(path) for path in (*inputs, save_file) if path}
    for path in reports:
        if (place := os.path.realpath(path)) in used:
            raise file_trouble(path, "each report needs a place of its own")
        used.add(place)
    for path in filter(None, [*reports, save_file]):
        if not os.path.isdir(path.parent):
            raise file_trouble(path, "there is no such folder")


def deliver(summary: str, outputs: Sequence[Output], last_notes: Sequence[str]) -> bool:
    """Whether everything arrived. Files go first, and one that fails does not stop the rest."""
    printed, notes, complete = [], [], True
    for path, text in outputs:
        if str(path) == "-":
            printed.append(text)
            continue
        try:
            save(path, text)
            notes.append(f"Wrote {click.format_filename(path)}")
        except Trouble as trouble:
            notes.append(f"Error: {trouble.message}")
            complete = False
    try:
        say(summary, err=bool(printed))
        for text in printed:
            say(text, nl=False)
        for note in (*notes, *last_notes):
            say(note, err=True)
    except BrokenPipeError:
        return False
    except Trouble as trouble:
        trouble.show()
        return False
    return complete
