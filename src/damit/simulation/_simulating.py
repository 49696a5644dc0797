"""`simulate`: checking its arguments, and sharing out the games."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from typing import SupportsIndex

import damit

from .._api.arguments import read_seed
from .._model.constants import FEWEST_PLAYERS, MOST_PLAYERS
from .._model.reading import any_integer, at, flag, instance, invalid, show
from ..bots import Bot
from ._failures import BotError
from ._match import Game, Match, Outcome, outcomes_before
from ._summary import Summary, Tally

# A batch is worth sending to a worker, and is soon over after an interrupt. Only so many are
# handed out ahead of the caller, so that memory does not grow with the number of games.
_LARGEST_BATCH = 25
_MOST_PENDING = 1000
# A game that is kept for `on_game` is far larger than its outcome.
_LARGEST_BATCH_KEPT = 4
_MOST_PENDING_KEPT = 128


def simulate(
    bots: Sequence[Bot],
    *,
    games: SupportsIndex,
    seed: str | SupportsIndex,
    edition: damit.Edition = damit.PROVISIONAL,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    open_hands: bool = False,
    paired: bool = False,
    on_game: Callable[[Game], object] | None = None,
) -> Summary:
    """Play games between bots, which go through every seating in turn.

    Args:
        bots: From 2 to 4 bots.
        games: How many games to play. With `paired`, a multiple of the number of bots.
        seed: Text or an integer. It decides every deck, and every bot's random numbers.
        edition: The numbers on the cards. Those of the built-in editions are provisional, and not
            the publisher's.
        executor: Shares out the games, and is left open. The result does not depend on it.
        progress: Called now and then, in the caller's thread, with the number of games finished.
        open_hands: Show the bots every hand, as a perfect memory would.
        paired: Play each deal once for each bot, moving the bots on one seat each time.
        on_game: Called with each `Game`, in order and in the caller's thread. An error that it
            raises ends the run.

    Returns:
        The wins by bot and by seat, and how the games went.

    Raises:
        BotError: A bot failed. `on_game` has had every game before that one.
        InvalidDataError: An argument is outside those limits.

    >>> from damit.bots import heuristic_bot, random_bot
    >>> from damit.simulation import simulate
    >>> bots = [heuristic_bot, random_bot]
    >>> simulate(bots, games=4, seed=1, edition=damit.PROVISIONAL_2, paired=True).by_bot[0].wins
    4.0
    """
    players = at("bots", _read_bots, bots)
    games_a_deal = len(players) if at("paired", flag, paired) else 1
    total = at("games", partial(_read_games, games_a_deal), games)
    match = Match(
        bots=players,
        seed=at("seed", read_seed, seed),
        edition=at("edition", instance(damit.Edition), edition),
        open_hands=at("open_hands", flag, open_hands),
        games_a_deal=games_a_deal,
        keeps_games=on_game is not None,
    )
    if executor is not None and not isinstance(executor, Executor):
        hint = "pass an instance, such as ProcessPoolExecutor(2) or a Dask client.get_executor()"
        raise invalid(f"expected a concurrent.futures.Executor or None; {hint}", "executor")
    for name, function in [("progress", progress), ("on_game", on_game)]:
        if function is not None and not callable(function):
            raise invalid("expected a function or None", name)

    tally = Tally(len(players), games_a_deal)
    with closing(_batches_played(match, total, executor)) as batches:
        for batch in batches:
            for outcome in batch:
                tally.add(outcome)
                if on_game is not None and outcome.game is not None:
                    on_game(outcome.game)
            if progress is not None:
                progress(tally.games)
    return tally.summary()


def _batches_played(
    match: Match, total: int, executor: Executor | None
) -> Generator[list[Outcome], None, None]:
    """The games in order, up to the first one that fails."""
    if match.keeps_games:
        largest, most_pending = _LARGEST_BATCH_KEPT, _MOST_PENDING_KEPT
    else:
        largest, most_pending = _LARGEST_BATCH, _MOST_PENDING
    size = max(1, min(total // 100, largest))
    jobs = (
        partial(match.play_batch, range(start, min(start + size, total)))
        for start in range(0, total, size)
    )
    try:
        if executor is None:
            yield from (job() for job in jobs)
        else:
            yield from _results(jobs, executor, most_pending)
    except BotError as error:
        if finished := outcomes_before(error):
            yield finished
        raise


def _results(
    jobs: Iterable[Callable[[], list[Outcome]]], executor: Executor, most_pending: int
) -> Generator[list[Outcome], None, None]:
    """Like `executor.map`, which would submit every job at once."""
    pending: deque[Future[list[Outcome]]] = deque()
    try:
        for job in jobs:
            pending.append(executor.submit(job))
            if len(pending) == most_pending:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _read_bots(bots: object) -> tuple[Bot, ...]:
    if (
        isinstance(bots, Sequence)
        and FEWEST_PLAYERS <= len(bots) <= MOST_PLAYERS
        and all(map(callable, bots))
    ):
        return tuple(bots)
    raise invalid(
        f"expected a list of {FEWEST_PLAYERS} to {MOST_PLAYERS} functions of a view and a"
        " random.Random"
    )


def _read_games(games_a_deal: int, value: object) -> int:
    games = any_integer(value)
    if games < 1:
        raise invalid(f"expected an integer of 1 or more, got {show(games)}")
    if games % games_a_deal:
        raise invalid(
            f"paired bots play each deal {games_a_deal} times, so this must be a multiple of"
            f" {games_a_deal}, such as {show(games + -games % games_a_deal)}"
        )
    return games
