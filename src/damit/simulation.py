"""Many games between bots, and what came of them."""

import operator
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from itertools import permutations
from math import sqrt
from random import Random
from typing import NamedTuple, SupportsIndex

import attrs

import damit
from damit.bots import Bot

__all__ = ["BotError", "Summary", "WinRate", "simulate"]

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations
_SHARES = 12  # of a win: one to four winners split it exactly, so the order of adding is no matter
_LARGEST_BATCH = 25  # games: worth sending to a worker, and soon over after an interrupt
_MOST_PENDING = 1000  # batches, so that memory does not grow with the number of games


@attrs.frozen
class WinRate:
    """`rate` is `wins` a game, and `low` to `high` is its 95% Wilson score interval.

    A win that k players share counts 1/k for each.
    """

    wins: float
    rate: float
    low: float
    high: float


@attrs.frozen
class Summary:
    """What `simulate` found. The length of a game is its number of actions."""

    games: int
    by_bot: tuple[WinRate, ...]
    by_seat: tuple[WinRate, ...]
    shared_wins: int
    min_length: int
    mean_length: float
    max_length: int
    river_endings: int  # end.river
    dam_endings: int  # end.dams


class BotError(damit.DamitError):
    """`bots[bot]` raised or played illegally in game number `game`, at the end of `record`."""

    def __init__(self, message: str, bot: int, game: int, record: damit.Record) -> None:
        super().__init__(message, bot, game, record)  # pickle rebuilds an error from these
        self.bot = bot
        self.game = game
        self.record = record

    def __str__(self) -> str:
        return str(self.args[0])


class _Outcome(NamedTuple):
    bots: tuple[int, ...]  # that won
    seats: tuple[int, ...]  # that won
    length: int
    by_river: bool


def simulate(
    bots: Sequence[Bot],
    *,
    games: SupportsIndex,
    seed: str | SupportsIndex,
    edition: damit.Edition = damit.PROVISIONAL,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Summary:
    """Play games between two to four bots, which go through every seating in turn.

    The result depends on the seed, and not on the `executor` that shares out the work. `progress`
    is called now and then, in the caller's thread, with the number of games finished. The numbers
    of the default edition are provisional: they are not the publisher's.
    """
    if not (isinstance(bots, Sequence) and 2 <= len(bots) <= 4 and all(map(callable, bots))):
        raise _bad_argument(
            "bots", "expected a list of 2 to 4 functions of a view and a random.Random"
        )
    total = _read_games(games)
    damit.new_game(len(bots), seed=seed, edition=edition)  # refuses a bad seed or edition
    if executor is not None and not isinstance(executor, Executor):
        hint = "pass an instance, such as ProcessPoolExecutor(2) or a Dask client.get_executor()"
        raise _bad_argument("executor", f"expected a concurrent.futures.Executor or None; {hint}")
    if progress is not None and not callable(progress):
        raise _bad_argument("progress", "expected a function or None")

    text = seed if isinstance(seed, str) else str(operator.index(seed))
    size = max(1, min(total // 100, _LARGEST_BATCH))
    batches = (
        partial(_play_batch, tuple(bots), edition, text, range(start, min(start + size, total)))
        for start in range(0, total, size)
    )
    outcomes: Counter[_Outcome] = Counter()
    finished = 0
    with closing(_run(batches, executor)) as results:
        for result in results:
            outcomes.update(result)
            finished += len(result)
            if progress is not None:
                progress(finished)
    return _summarise(outcomes, len(bots))


def _run(
    batches: Iterable[Callable[[], list[_Outcome]]], executor: Executor | None
) -> Generator[list[_Outcome], None, None]:
    """The results in order, so that the error raised is always that of the first game to fail."""
    if executor is None:
        yield from (batch() for batch in batches)
        return
    pending: deque[Future[list[_Outcome]]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(batch))
            if len(pending) == _MOST_PENDING:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _play_batch(
    bots: Sequence[Bot], edition: damit.Edition, seed: str, games: range
) -> list[_Outcome]:
    return [_play(bots, edition, seed, game) for game in games]


def _play(bots: Sequence[Bot], edition: damit.Edition, seed: str, game: int) -> _Outcome:
    seating = _seating(len(bots), game)
    rngs = [Random(f"{seed}/{game}/{seat}") for seat in range(len(bots))]
    start = state = damit.new_game(len(bots), seed=f"{seed}/{game}", edition=edition)
    actions: list[damit.Action] = []
    while not damit.is_over(state):
        seat = state.to_move
        bot = bots[seating[seat]]
        try:
            action = bot(damit.view(state, seat), rngs[seat])
            state = damit.apply(state, action)
        except Exception as error:
            name = getattr(bot, "__name__", type(bot).__name__)
            message = (
                f"bot {seating[seat]} ({name}) failed in game {game}, in seat {seat},"
                f" at action {len(actions)}: {type(error).__name__}: {error}"
            )
            raise BotError(message, seating[seat], game, damit.Record(start, actions)) from error
        actions.append(action)
    seats = damit.winners(state)
    return _Outcome(tuple(seating[seat] for seat in seats), seats, len(actions), not state.pile)


def _seating(players: int, game: int) -> tuple[int, ...]:
    """The bot in each seat.

    The bots move on one seat a game. After each full turn they change their order round the
    table, or one of them would always collect the stones that the same neighbour pays.
    """
    turns, shift = divmod(game, players)
    orders = [(0, *others) for others in permutations(range(1, players))]
    order = orders[turns % len(orders)]
    return order[shift:] + order[:shift]


def _summarise(outcomes: Counter[_Outcome], players: int) -> Summary:
    games = outcomes.total()
    by_bot, by_seat = [0] * players, [0] * players
    for outcome, count in outcomes.items():
        for bot, seat in zip(outcome.bots, outcome.seats, strict=True):
            share = count * _SHARES // len(outcome.seats)  # score.shared
            by_bot[bot] += share
            by_seat[seat] += share
    by_river = sum(count for outcome, count in outcomes.items() if outcome.by_river)
    return Summary(
        games=games,
        by_bot=tuple(_win_rate(shares / _SHARES, games) for shares in by_bot),
        by_seat=tuple(_win_rate(shares / _SHARES, games) for shares in by_seat),
        shared_wins=sum(count for outcome, count in outcomes.items() if len(outcome.seats) > 1),
        min_length=min(outcome.length for outcome in outcomes),
        mean_length=sum(outcome.length * count for outcome, count in outcomes.items()) / games,
        max_length=max(outcome.length for outcome in outcomes),
        river_endings=by_river,
        dam_endings=games - by_river,
    )


def _win_rate(wins: float, games: int) -> WinRate:
    def lowest(count: float) -> float:
        spread = _Z * sqrt(count * (games - count) / games + _Z * _Z / 4)
        return (count + _Z * _Z / 2 - spread) / (games + _Z * _Z) if count else 0.0

    return WinRate(wins, wins / games, lowest(wins), 1 - lowest(games - wins))


def _read_games(games: SupportsIndex) -> int:
    try:
        if not isinstance(games, bool) and operator.index(games) > 0:
            return operator.index(games)
    except TypeError:
        pass
    raise _bad_argument("games", "expected an integer of 1 or more")


def _bad_argument(argument: str, cause: str) -> damit.InvalidDataError:
    return damit.InvalidDataError(damit.Fault(argument, cause))
