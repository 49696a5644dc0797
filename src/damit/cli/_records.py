"""The file of `damit simulate --records`: a line of JSON for each game."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import attrs

import damit
from damit.simulation import Game

from ._files import Document, load
from ._trouble import Trouble, file_trouble


def is_standard_output(path: Path) -> bool:
    """Whether the path is `-`, or another name for standard output, such as /dev/stdout."""
    with suppress(OSError):
        return str(path) == "-" or os.path.samestat(path.stat(), os.fstat(1))
    return False


@contextmanager
def record_writer(path: Path, stream: BinaryIO | None) -> Iterator[Callable[[Game], None]]:
    """A function that writes a game to the stream, or else to the file.

    The file is replaced only when the first game is over. After that it holds whole lines, however
    the run ends.
    """
    if stream is None:
        _check_place(path)

    def write(game: Game) -> None:
        nonlocal stream
        try:
            stream = stream or files.enter_context(path.open("wb", buffering=0))
            _write_whole(stream, _line(game))
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:
            raise file_trouble(path, error) from None

    with ExitStack() as files:
        yield write


def _check_place(path: Path) -> None:
    if not os.path.isdir(path.parent):
        raise file_trouble(path, "there is no such folder")
    if os.path.isfile(path) and (_holds(path, damit.Edition) or _holds(path, damit.Record)):
        raise file_trouble(path, "this is an edition or a saved game; give --records another name")


def _holds(path: Path, cls: type[Document]) -> bool:
    try:
        load(path, cls)
    except Trouble:
        return False
    return True


def _line(game: Game) -> bytes:
    end = damit.replay(game.record)[-1]
    data = {
        "number": game.number,
        "seating": game.seating,
        "scores": [attrs.asdict(score) for score in damit.score(end)],
        "winners": damit.winners(end),
        "record": damit.to_data(game.record),
    }
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def _write_whole(stream: BinaryIO, line: bytes) -> None:
    """A full disk takes part of a line, which is then cut off again."""
    written = 0
    try:
        while written < len(line):
            written += stream.write(line[written:])
    except OSError:
        with suppress(OSError):  # a pipe cannot be cut
            stream.truncate(stream.tell() - written)
        raise
