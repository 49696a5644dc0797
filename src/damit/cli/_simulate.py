"""`damit simulate`."""

import json
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import attrs
import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

import damit
from damit import simulation

from .._model.constants import FEWEST_PLAYERS, MOST_PLAYERS
from .._model.edition import is_provisional
from ..render._words import edition_label, printable
from ._bots import find_bot
from ._options import FILE, edition_option
from ._records import is_standard_output, record_writer
from ._terminal import say
from ._trouble import Trouble
from ._unruly_bots import ctrl_c_is_final, prints_to_stderr
from ._workers import worker_count, worker_pool

_GAMES = 1000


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
    settings = _Settings(bots, games, seed, edition or damit.PROVISIONAL, paired, open_hands)
    piped = records is not None and is_standard_output(records)
    try:
        summary = _run(settings, workers, records, piped)
    except damit.InvalidDataError as error:
        raise click.BadParameter(error.faults[0].cause, param_hint=f"--{error.path}") from None
    except simulation.BotError as error:
        raise Trouble(printable(f"{bots[error.bot]}: {error}")) from None
    except BrokenExecutor as error:
        raise Trouble(printable(str(error))) from None
    say((_as_json if as_json else _as_table)(summary, settings), err=piped)


def _run(
    settings: _Settings, workers: int, records: Path | None, piped: bool
) -> simulation.Summary:
    with ctrl_c_is_final(), prints_to_stderr() as stdout, ExitStack() as stack:
        bots = [find_bot(name) for name in settings.bots]
        on_game = executor = None
        if records is not None:
            on_game = stack.enter_context(record_writer(records, stdout if piped else None))
        if workers > 1:
            _check_pickling(settings.bots, bots)
            executor = stack.enter_context(worker_pool(worker_count(workers)))
        return simulation.simulate(
            bots,
            games=settings.games,
            seed=settings.seed,
            edition=settings.edition,
            executor=executor,
            progress=stack.enter_context(_progress_bar(settings.games)),
            open_hands=settings.open_hands,
            paired=settings.paired,
            on_game=on_game,
        )


def _check_pickling(names: Sequence[str], functions: Sequence[object]) -> None:
    for name, function in zip(names, functions, strict=True):
        try:
            pickle.dumps(function)
        except Exception:
            cause = "define it with def at the top of its module, or use one worker"
            raise click.UsageError(f"{name!r} cannot be sent to a worker; {cause}") from None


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
