"""`damit simulate`."""

import json
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

import attrs
import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

import damit
from damit import simulation

from ..render._words import edition_label, is_provisional, printable
from ._bots import find_bot
from ._options import edition_option
from ._terminal import say
from ._trouble import Trouble


@click.command()
@click.argument("bots", nargs=-1, metavar="[BOT]...")
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=1000,
    show_default=True,
    metavar="N",
    help="How many games to play.",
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
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
def simulate(
    bots: tuple[str, ...],
    games: int,
    seed: str,
    workers: int,
    edition: damit.Edition | None,
    as_json: bool,
) -> None:
    """Play many games between bots, and show who wins.

    Name two to four bots, each random, heuristic, or your own as MODULE:FUNCTION. The default is
    "heuristic random". They change seats from game to game.
    """
    bots = bots or ("heuristic", "random")
    if not 2 <= len(bots) <= 4:
        raise click.UsageError(f"name 2 to 4 bots, not {len(bots)} (setup.players)")
    functions = [find_bot(name) for name in bots]
    if workers > 1:
        _check_pickling(bots, functions)
    edition = edition or damit.PROVISIONAL
    try:
        with _pool(workers) as executor, _progress_bar(games) as progress:
            summary = simulation.simulate(
                functions,
                games=games,
                seed=seed,
                edition=edition,
                executor=executor,
                progress=progress,
            )
    except (damit.DamitError, BrokenExecutor) as error:
        raise Trouble(printable(str(error))) from None
    (_print_json if as_json else _print_table)(summary, bots, seed, edition)


def _check_pickling(names: Sequence[str], functions: Sequence[object]) -> None:
    """A process pool can hang on what does not pickle."""
    for name, function in zip(names, functions, strict=True):
        try:
            pickle.dumps(function)
        except Exception:
            cause = "define it with def at the top of its module, or use one worker"
            raise click.UsageError(f"{name!r} cannot be sent to a worker; {cause}") from None


@contextmanager
def _pool(workers: int) -> Iterator[Executor | None]:
    if workers == 1:
        yield None
        return
    context = multiprocessing.get_context("spawn")  # forking beside the bar's thread is unsafe
    workers = min(workers, os.cpu_count() or 1)
    pool = ProcessPoolExecutor(workers, context, _start_worker)
    try:
        # Workers started now inherit this, and so are deaf to Ctrl-C even while they import.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in range(workers):
                pool.submit(int)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """A worker leaves Ctrl-C to the command, and ends with the command even if that is killed."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], object] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=games)
        yield lambda finished: bar.update(task, completed=finished)


def _print_json(
    summary: simulation.Summary, bots: Sequence[str], seed: str, edition: damit.Edition
) -> None:
    document = {
        "format": "damit-simulation/1",
        "edition": {"name": edition.name, "provisional": is_provisional(edition)},
        "seed": seed,
        "bots": bots,
        "interval": "wilson-95",
        **attrs.asdict(summary),
    }
    click.echo(json.dumps(document, indent=2))


def _print_table(
    summary: simulation.Summary, bots: Sequence[str], seed: str, edition: damit.Edition
) -> None:
    labels = [f"bot {index} ({name})" for index, name in enumerate(bots)]
    labels += [f"seat {seat}" for seat in range(len(bots))]
    rows = [("", "wins", "rate", "95% interval")] + [
        (label, f"{won.wins:,.1f}", f"{won.rate:.1%}", f"{won.low:.1%} to {won.high:.1%}")
        for label, won in zip(labels, summary.by_bot + summary.by_seat, strict=True)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    say(f"{edition_label(edition)}\nGames: {summary.games:,}, from seed {printable(seed)}\n")
    for label, *cells in rows:
        say("  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]))
    say(
        f"\nIntervals: Wilson score. Shared wins, split evenly: {summary.shared_wins:,}\n"
        f"Actions a game: {summary.min_length} to {summary.max_length},"
        f" mean {summary.mean_length:.1f}\n"
        f"Endings: {summary.river_endings:,} out of river cards,"
        f" {summary.dam_endings:,} out of dams"
    )
