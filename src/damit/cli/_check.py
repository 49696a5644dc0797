"""`damit check`"""

import json
import os
import signal
import sys
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

import attrs
import click
from rich.console import Console
from rich.progress import Progress

from ..conformance._cases import Case, read_vectors, shipped_vectors, write_vectors
from ..conformance._checking import Checker, Results
from ..conformance._port import Port
from ..conformance._reporting import Report
from ..conformance._selection import Selection, expand
from ..render._words import printable
from ._files import read
from ._options import FILE
from ._outputs import check_places, deliver
from ._trouble import Trouble, file_trouble

_TIMEOUT = 10.0


def _names_option(name: str, help: str) -> Callable[[Any], Any]:
    def split(_context: object, _option: object, given: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(word.strip() for words in given for word in words.split(","))

    return click.option(name, metavar="NAME", multiple=True, callback=split, help=help)


def _report_option(name: str, kind: str) -> Callable[[Any], Any]:
    return click.option(
        f"--{name}",
        f"{name}_file",
        type=FILE,
        is_flag=False,
        flag_value="-",
        metavar="[FILE]",
        help=f"Write a {kind} report to FILE, or without one to standard output.",
    )


class _BeforeDashes(click.Command):
    """Without `--`, the port's own file could be taken for the FILE of a report, and replaced."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--" not in args and not set(args) & set(ctx.help_option_names):
            raise click.UsageError("put -- before the port's command, and options before that", ctx)
        return super().parse_args(ctx, args)


@click.command(cls=_BeforeDashes)
@_names_option("--only", "Run only this op, rule or vector. Repeat it, or use commas.")
@_names_option("--skip", "Leave out this op, rule or vector. Repeat it, or use commas.")
@click.option(
    "--games",
    type=click.IntRange(0, 1_000_000),
    default=12,
    metavar="N",
    help="Random games after the vectors (12); 0 means vectors only.",
)
@click.option("--seed", default="0", metavar="S", help="Chooses the random games (0).")
@click.option(
    "--timeout",
    type=float,
    default=_TIMEOUT,
    metavar="SECONDS",
    help="How long to wait for each answer (10).",
)
@click.option(
    "--vectors", "vector_files", type=FILE, multiple=True, help="Also run the vectors in this file."
)
@click.option(
    "--save", "save_file", type=FILE, help="Add a failure found in a game to this vector file."
)
@_report_option("json", "JSON")
@_report_option("junit", "JUnit XML")
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
def check(
    only: tuple[str, ...],
    skip: tuple[str, ...],
    games: int,
    seed: str,
    timeout: float,
    vector_files: tuple[Path, ...],
    save_file: Path | None,
    json_file: Path | None,
    junit_file: Path | None,
    command: tuple[str, ...],
) -> None:
    """Check a port, and name the rules that it gets wrong.

    COMMAND is run as given, with no shell, and must speak the port protocol.

    The exit status is 0 if all that was selected passed, 1 if the port answered wrongly, and 2 if
    it could not be checked or lacks a selected op that is required.
    """
    if not 0 < timeout <= 86_400:
        raise click.BadParameter("must be above 0, and at most a day", param_hint="--timeout")
    asked = [(json_file, Report.json), (junit_file, Report.junit)]
    reports = [(path, write) for path, write in asked if path]
    check_places([path for path, _ in reports], save_file, [*vector_files, *map(Path, command)])
    kept = list(read(save_file, read_vectors)) if save_file and os.path.exists(save_file) else []
    vectors = _with_files(shipped_vectors(), [p for p in vector_files if p != save_file or kept])
    try:
        selection = Selection(expand(only, vectors), expand(skip, vectors))
    except LookupError as error:
        raise Trouble(printable(str(error))) from None

    results = _run(Port(command, timeout), selection, vectors, games, seed)

    options = [f"--vectors={path}" for path in vector_files]
    options += [f"--timeout={timeout:g}"] * (timeout != _TIMEOUT)
    report = Report(results, command, seed, options)
    outputs = [(path, write(report)) for path, write in reports]
    notes = []
    if save_file and results.shrunk:
        outputs.append((save_file, _with_vector(kept, results.shrunk.case)))
    elif save_file:
        notes.append("Nothing to --save: no game showed a difference.")
    delivered = deliver(report.text(), outputs, notes)
    sys.exit(results.exit_code if delivered else results.exit_code or 2)


def _with_files(vectors: list[Case], paths: Iterable[Path]) -> list[Case]:
    by_id = {case.id: case for case in vectors}
    for path in paths:
        for case in read(path, read_vectors):
            if by_id.setdefault(case.id, case).request != case.request:
                raise file_trouble(path, f"another vector has the id {printable(case.id)}")
    return list(by_id.values())


def _run(port: Port, selection: Selection, vectors: list[Case], games: int, seed: str) -> Results:
    for name in ("SIGTERM", "SIGHUP"):  # end as Ctrl-C does, so that no process is left behind
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    console = Console(stderr=True)
    total = len(vectors) + len(selection.games(games)) * Checker.GAME_WEIGHT
    with Progress(console=console, transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task("Checking", total=total)
        checker = Checker(port, selection, lambda steps: progress.advance(task, steps))
        return checker.run(vectors, games, seed)


def _with_vector(kept: list[Case], case: Case) -> str:
    """The vector file with one more, named by its request."""
    id = f"saved-{sha256(json.dumps(case.request).encode()).hexdigest()[:8]}"
    is_new = all(each.id != id for each in kept)
    return write_vectors(kept + [attrs.evolve(case, id=id)] * is_new)
