"""`damit simulate`."""

import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing.util import Finalize
from pathlib import Path
from typing import Any, BinaryIO

import attrs
import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

import damit
from damit import simulation

from .._model.constants import FEWEST_PLAYERS, MOST_PLAYERS
from .._model.edition import DEFAULT_EDITION, is_provisional
from ..render._words import edition_label, printable
from ._bots import NamedBot
from ._files import FILE, Output, edition_option, naming, starting
from ._terminal import Trouble, say

_GAMES = 1000
_MOST_ON_WINDOWS = 61  # `ProcessPoolExecutor` refuses more workers there
_RECORDS = starting('{"number": 0, "seating": [', "the records of a simulation")


@attrs.frozen
class _Settings:
    """What decides the result, and so is printed with it."""

    bots: Sequence[str]
    games: int
    seed: str
    edition: damit.Edition
    paired: bool
    open_hands: bool


@click.command()
@click.argument("bots", nargs=-1, metavar="[BOT]...")
@click.option(
    "--games",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"How many games to play.  [default: {_GAMES}, rounded up to whole deals]",
)
@click.option("--seed", default="0", show_default=True, help="The same seed gives the same result.")
@click.option(
    "--workers",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    metavar="N",
    help="How many processes share the games; at most one a core is used.",
)
@edition_option
@click.option("--paired", is_flag=True, help="Play each deal once with each bot in each seat.")
@click.option("--open-hands", is_flag=True, help="Show the bots every hand, as memory would.")
@click.option(
    "--records",
    type=FILE,
    help="Write each game to this file, as a line of JSON; - is standard output.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
def simulate(
    bots: tuple[str, ...],
    games: int | None,
    seed: str,
    workers: int,
    edition: damit.Edition | None,
    paired: bool,
    open_hands: bool,
    records: Path | None,
    as_json: bool,
) -> None:
    """Play many games between bots, and show who wins.

    Name two to four bots, each random, heuristic, or your own as MODULE:FUNCTION. The default is
    "heuristic random". They change seats from game to game.
    """
    bots = bots or ("heuristic", "random")
    if not FEWEST_PLAYERS <= len(bots) <= MOST_PLAYERS:
        wanted = f"{FEWEST_PLAYERS} to {MOST_PLAYERS}"
        raise click.UsageError(f"name {wanted} bots, not {len(bots)} (setup.players)")
    if games is None:
        games = _GAMES + -_GAMES % len(bots) if paired else _GAMES
    settings = _Settings(bots, games, seed, edition or DEFAULT_EDITION, paired, open_hands)
    output = Output(records, _RECORDS) if records else None
    with _pool(workers) as pool:  # it waits for what the bots leave running, so print first
        summary = _run(settings, pool, output)
        piped = output is not None and output.is_descriptor(1)
        say((_as_json if as_json else _as_table)(summary, settings), err=piped)


def _run(settings: _Settings, pool: Executor, output: Output | None) -> simulation.Summary:
    try:
        with ExitStack() as stack:
            return simulation.simulate(
                [pool.submit(NamedBot, name).result() for name in settings.bots],
                games=settings.games,
                seed=settings.seed,
                edition=settings.edition,
                executor=pool,
                progress=stack.enter_context(_progress_bar(settings.games)),
                open_hands=settings.open_hands,
                paired=settings.paired,
                on_game=stack.enter_context(_record_writer(output)) if output else None,
            )
    except damit.InvalidDataError as error:
        raise click.BadParameter(error.faults[0].cause, param_hint=f"--{error.path}") from None
    except simulation.BotError as error:
        raise Trouble(printable(f"{settings.bots[error.bot]}: {error}")) from None
    except BrokenExecutor:
        cause = "a bot may have crashed it, or it ran out of memory"
        raise Trouble(f"a worker process ended in mid-game; {cause}") from None


class _Pool(ProcessPoolExecutor):
    """Python 3.11 prints a traceback if a worker ends while a job is cancelled, so none can be."""

    def submit(self, job: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        future = super().submit(job, *arguments, **keywords)
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    """Bots are loaded and run only in these processes, so none can keep the command from ending."""
    context = multiprocessing.get_context("spawn")  # forking beside a thread is unsafe
    count = _worker_count(workers)
    pool = _Pool(count, context, _start_worker)
    results = pool._result_queue
    try:
        pool.map(int, range(count))  # starts the workers together, before a bot can crash one
        yield pool
        pool.shutdown()
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.kill()
        results._writer.close()  # type: ignore[attr-defined]  # or a half-sent result never ends
        pool.shutdown()
        raise


def _worker_count(wanted: int) -> int:
    count = min(wanted, os.cpu_count() or 1)
    return min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count


def _start_worker() -> None:
    """A worker leaves Ctrl-C and standard output to the command, and does not outlive it."""

    def follow_the_command() -> None:
        if command := multiprocessing.parent_process():
            command.join()
            os._exit(1)

    # On Windows, Ctrl-C cannot wake a command that waits for a result, but a worker's end does.
    signal.signal(signal.SIGINT, signal.SIG_DFL if os.name == "nt" else lambda *_: None)
    threading.Thread(target=follow_the_command, daemon=True).start()
    # Python 3.11 would wait for the processes of a bot's own pool before telling them to end.
    Finalize(None, threading._shutdown, exitpriority=100)  # type: ignore[attr-defined]
    os.dup2(2, 1)
    sys.stdout = sys.stderr


@contextmanager
def _record_writer(output: Output) -> Iterator[Callable[[simulation.Game], None]]:
    """The file is replaced when the first game is over. From then on it holds whole lines."""
    stream: BinaryIO | None = None

    def write(game: simulation.Game) -> None:
        nonlocal stream
        end = damit.replay(game.record)[-1]
        data = {
            "number": game.number,
            "seating": game.seating,
            "scores": [attrs.asdict(score) for score in damit.score(end)],
            "winners": damit.winners(end),
            "record": damit.to_data(game.record),
        }
        with naming(output.path):
            stream = stream or opened.enter_context(output.open())
            output.add(stream, json.dumps(data, separators=(",", ":")).encode() + b"\n")

    with ExitStack() as opened:
        yield write


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], object] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=games)
        yield lambda finished: bar.update(task, completed=finished)


def _as_json(summary: simulation.Summary, settings: _Settings) -> str:
    edition = settings.edition
    document = {
        "format": "damit-simulation/1",
        "edition": {"name": edition.name, "provisional": is_provisional(edition)},
        "seed": settings.seed,
        "bots": settings.bots,
        "interval": "wilson-95",
        **attrs.asdict(summary),
    }
    if settings.paired:
        document.update(interval="wilson-95-by-deal", paired=True)
    if settings.open_hands:
        document.update(open_hands=True)
    return json.dumps(document, indent=2)


def _as_table(summary: simulation.Summary, settings: _Settings) -> str:
    games = f"Games: {summary.games:,}, from seed {printable(settings.seed)}"
    method = "Wilson score"
    if settings.paired:
        games += f"; each deal played {len(settings.bots)} times"
        method += ", by deal"
    if settings.open_hands:
        games += "; open hands"
    return "\n".join(
        [
            edition_label(settings.edition),
            games,
            "",
            *_win_rates(summary, settings.bots),
            "",
            f"Intervals: {method}. Shared wins, split evenly: {summary.shared_wins:,}",
            f"Actions a game: {summary.min_length} to {summary.max_length},"
            f" mean {summary.mean_length:.1f}",
            f"Endings: {summary.river_endings:,} out of river cards,"
            f" {summary.dam_endings:,} out of dams",
        ]
    )


def _win_rates(summary: simulation.Summary, bots: Sequence[str]) -> list[str]:
    labels = [f"bot {index} ({name})" for index, name in enumerate(bots)]
    labels += [f"seat {seat}" for seat in range(len(bots))]
    rows = [("", "wins", "rate", "95% interval")] + [
        (label, f"{won.wins:,.1f}", f"{won.rate:.1%}", f"{won.low:.1%} to {won.high:.1%}")
        for label, won in zip(labels, summary.by_bot + summary.by_seat, strict=True)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for label, *cells in rows
    ]
