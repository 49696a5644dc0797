"""`damit check`"""

import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from hashlib import sha256
from pathlib import Path
from typing import Any

import attrs
import click
from rich.console import Console
from rich.progress import Progress

from .._model.edition import BUILT_IN
from ..conformance._cases import Case, read_vectors, write_vectors
from ..conformance._checker import GAME_WEIGHT, Checker, Plan
from ..conformance._log import check_log
from ..conformance._port import Port
from ..conformance._reports import Report
from ..conformance._reports.for_ci import CHECK_FORMAT, as_json, as_junit
from ..conformance._reports.text import as_text
from ..conformance._results import Results
from ..conformance._selection import Selection, expand
from ..conformance._vectors import vectors_for
from ..render._words import printable
from ..schemas._protocol import MOST_ACTIONS
from ._files import FILE, Kind, Output, file_trouble, find_edition, naming, read, starting
from ._terminal import Trouble, command_line, say

_GAMES, _THOROUGH_GAMES = 12, 300
_TIMEOUT, _START_TIMEOUT = 10.0, 120.0
_A_DAY = 86_400
_JSON = starting(f'{{"format": "{CHECK_FORMAT}"', "a JSON report of damit check")
_JUNIT = starting('<testsuites><testsuite name="damit:', "a JUnit report of damit check")


def _names_option(name: str, verb: str) -> Callable[[Any], Any]:
    help = f"{verb} this op, rule or vector. Repeat it, or use commas."
    return click.option(name, metavar="NAME", multiple=True, help=help)


def _seconds_option(name: str, help: str) -> Callable[[Any], Any]:
    def checked(_context: object, _option: object, seconds: float | None) -> float | None:
        if seconds is not None and not 0 < seconds <= _A_DAY:
            raise click.BadParameter("must be above 0, and at most a day")
        return seconds

    return click.option(name, type=float, metavar="SECONDS", callback=checked, help=help)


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
    """Without `--`, the port's own file could be taken for the FILE of a report."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = {word.partition("=")[0] for word in args}
        if not ctx.resilient_parsing and not words & {"--", "--log", *ctx.help_option_names}:
            raise click.UsageError("put -- before the port's command, and options before that", ctx)
        return super().parse_args(ctx, args)


@click.command(cls=_BeforeDashes)
@_names_option("--only", "Run only")
@_names_option("--skip", "Leave out")
@click.option(
    "--edition",
    "edition_name",
    metavar="NAME|FILE",
    help=f"Send no edition but this one: {', '.join(BUILT_IN)}, or a file of your own.",
)
@click.option(
    "--thorough",
    is_flag=True,
    help=f"Play {_THOROUGH_GAMES} random games, and list over {MOST_ACTIONS:,} actions.",
)
@click.option(
    "--games",
    type=click.IntRange(0, 1_000_000),
    metavar="N",
    help=f"Random games after the vectors ({_GAMES}); 0 means vectors only.",
)
@click.option("--seed", default="0", metavar="S", help="Chooses the random games (0).")
@_seconds_option("--timeout", f"How long to wait for each answer ({_TIMEOUT:g}).")
@_seconds_option(
    "--start-timeout",
    f"How long to wait for hello (--timeout if that is given, or else {_START_TIMEOUT:g}).",
)
@click.option(
    "--vectors", "vector_files", type=FILE, multiple=True, help="Also run the vectors in this file."
)
@click.option(
    "--save", "save_file", type=FILE, help="Add a failure found in a game to this vector file."
)
@click.option(
    "--log", "log_file", type=FILE, help="Check the answers in this file, and start no COMMAND."
)
@_report_option("json", "JSON")
@_report_option("junit", "JUnit XML")
@click.argument("command", nargs=-1, metavar="-- COMMAND...")
def check(
    only: tuple[str, ...],
    skip: tuple[str, ...],
    edition_name: str | None,
    thorough: bool,
    games: int | None,
    seed: str,
    timeout: float | None,
    start_timeout: float | None,
    vector_files: tuple[Path, ...],
    save_file: Path | None,
    log_file: Path | None,
    json_file: Path | None,
    junit_file: Path | None,
    command: tuple[str, ...],
) -> None:
    """Check a port, and name the rules that it gets wrong.

    COMMAND is run as given, with no shell, and must speak the port protocol. Or else give
    --log, with a file in which each line is {"request": ..., "response": ...}.

    The exit status is 0 if all that was selected passed, 1 if the port answered wrongly, and 2 if
    it could not be checked or lacks a selected op that is required.
    """
    if log_file and (command or thorough or games or timeout or start_timeout or vector_files):
        raise click.UsageError(
            "--log starts no port, so give no COMMAND, --games, --thorough, --vectors or timeout"
        )
    if not (log_file or command):
        raise click.UsageError("give the port's command after --, or else --log FILE")
    places = [os.path.realpath(path) for path in (json_file, junit_file, save_file) if path]
    if len(set(places)) < len(places):
        raise Trouble("--json, --junit and --save each need a place of their own")
    wanted = [(json_file, _JSON, as_json), (junit_file, _JUNIT, as_junit)]
    reports = [(Output(path, kind), write) for path, kind, write in wanted if path]
    edition = None if edition_name is None else find_edition(edition_name)
    files = _read_once(vector_files, save_file)
    kept = files[os.path.realpath(save_file)] if save_file else ()
    unchanged = Kind(lambda text: read_vectors(text.encode()) == kept, "this file has changed")
    saving = Output(save_file, unchanged) if save_file else None
    shipped = [] if log_file else vectors_for(edition, thorough=thorough)
    vectors = _with_files(shipped, vector_files, files)
    try:
        selection = Selection(expand(only, vectors), expand(skip, vectors))
    except LookupError as error:
        raise Trouble(printable(str(error))) from None
    if log_file:
        with naming(log_file), log_file.open("rb") as file:
            results = check_log(file, selection, edition)
    else:
        wanted_games = (_THOROUGH_GAMES if thorough else _GAMES) if games is None else games
        port = Port(command, timeout or _TIMEOUT, start_timeout or timeout or _START_TIMEOUT)
        results = _run(port, Plan(vectors, selection, wanted_games, seed, edition, thorough))

    def rerun(ids: list[str] | None) -> str:
        if log_file:
            words = _given(edition=[edition_name], only=only, skip=skip, log=[log_file])
            return command_line(["damit", "check", *words])
        words = _given(edition=[edition_name], vectors=vector_files)
        words += _given(timeout=[timeout], start_timeout=[start_timeout])
        if thorough and (ids is None or any("-thorough/" in id for id in ids)):
            words.append("--thorough")
        if ids is None or any(id.startswith("random-") for id in ids):
            words += _given(seed=[seed])
        if ids is None:
            words += _given(games=[games], only=only, skip=skip)
        words += [word for id in ids or () for word in ("--only", id)]
        return command_line(["damit", "check", *words, "--", *command])

    report = Report(results, seed, edition, rerun)
    outputs = [(output, write(report)) for output, write in reports]
    notes = []
    if saving and results.shrunk:
        outputs.append((saving, _with_vector(kept, results.shrunk)))
    elif save_file:
        notes.append("Nothing to --save: no game showed a difference.")
    delivered = _deliver(as_text(report), outputs, notes)
    sys.exit(results.exit_code if delivered else results.exit_code or 2)


def _deliver(summary: str, outputs: Sequence[tuple[Output, str]], notes: Sequence[str]) -> bool:
    """Whether everything arrived. Files go first, and one that fails does not stop the rest."""
    printed, written, complete = [], [], True
    for output, text in outputs:
        if output.is_descriptor(1):
            printed.append(text)
            continue
        try:
            output.write(text)
            written.append(f"Wrote {click.format_filename(output.path)}")
        except Trouble as trouble:
            written.append(f"Error: {trouble.message}")
            complete = False
    try:
        say(summary, err=bool(printed))
        for text in printed:
            say(text, nl=False)
    except BrokenPipeError:
        return False
    for note in (*written, *notes):
        say(note, err=True)
    return complete


def _given(**options: Iterable[object]) -> list[str]:
    """The words for each value that an option was given."""
    return [
        f"--{name.replace('_', '-')}={f'{value:g}' if isinstance(value, float) else value}"
        for name, values in options.items()
        for value in values
        if value is not None
    ]


def _read_once(paths: Iterable[Path], save_file: Path | None) -> dict[str, tuple[Case, ...]]:
    """The vectors of each file, by its real path. The file to save in need not be there yet."""
    files: dict[str, tuple[Case, ...]] = {}
    if save_file:
        filled = os.path.isfile(save_file) and os.path.getsize(save_file)
        kept = read(save_file, read_vectors) if filled else ()
        files[os.path.realpath(save_file)] = kept
    for path in paths:
        if os.path.realpath(path) not in files:
            files[os.path.realpath(path)] = read(path, read_vectors)
    return files


def _with_files(
    vectors: list[Case], paths: Iterable[Path], files: dict[str, tuple[Case, ...]]
) -> list[Case]:
    by_id = {case.id: case for case in vectors}
    for path in paths:
        for case in files[os.path.realpath(path)]:
            if by_id.setdefault(case.id, case).request != case.request:
                raise file_trouble(path, f"another vector has the id {printable(case.id)}")
    return list(by_id.values())


def _run(port: Port, plan: Plan) -> Results:
    progress = Progress(console=Console(stderr=True), transient=True)
    total = len(plan.vectors) + len(plan.selection.games(plan.games)) * GAME_WEIGHT
    task = progress.add_task("Waiting for the port's hello", total=total)

    def advance(steps: int) -> None:
        progress.update(task, advance=steps, description="Checking")

    with progress if sys.stderr.isatty() else nullcontext():
        return Checker(port, plan, advance).run()


def _with_vector(kept: tuple[Case, ...], case: Case) -> str:
    """The vector file with one more, named by its request."""
    id = f"saved-{sha256(json.dumps(case.request).encode()).hexdigest()[:8]}"
    if any(each.id == id for each in kept):
        return write_vectors(kept)
    return write_vectors([*kept, attrs.evolve(case, id=id)])
