"""Many games between bots, and what came of them."""

import os
import site
import sysconfig
import traceback
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import closing
from functools import partial
from itertools import permutations
from random import Random
from typing import SupportsIndex

import attrs

import damit

from .._api.arguments import read_seed
from .._model.constants import FEWEST_PLAYERS, MOST_PLAYERS
from .._model.edition import DEFAULT_EDITION
from .._model.reading import any_integer, at, flag, instance, invalid, show
from ..bots import Bot
from ._summary import Outcome, Summary, Tally, WinRate

__all__ = ["BotError", "Game", "Summary", "WinRate", "simulate"]

# A batch is worth sending to a worker, and is soon over after an interrupt. Only so many are
# handed out ahead of the caller, so that memory does not grow with the number of games.
_LARGEST_BATCH = 10
_MOST_PENDING = 256

_BOT_FAILURES = (Exception, SystemExit)  # a bot may call `sys.exit()`; Ctrl-C is not its failure


@attrs.frozen
class Game:
    """A finished game of a simulation, as `on_game` gets it.

    Attributes:
        number: Which game it was, counted from 0.
        seating: For each seat, the index of the bot that sat there.
        record: The deal and the actions. `damit.replay(game.record)[-1]` is the final state.
    """

    number: int
    seating: tuple[int, ...]
    record: damit.Record


class BotError(damit.DamitError):
    """A bot raised an error, called `sys.exit()` or played illegally.

    Attributes:
        bot: The bot's index in the list of bots.
        game: The number of the game.
        record: The game so far. The bot failed in `damit.replay(error.record)[-1]`.
    """

    def __init__(self, message: str, bot: int, game: int, record: damit.Record) -> None:
        super().__init__(message, bot, game, record)  # pickle rebuilds an error from these
        self.bot = bot
        self.game = game
        self.record = record

    def __str__(self) -> str:
        return str(self.args[0])


def simulate(
    bots: Sequence[Bot],
    *,
    games: SupportsIndex,
    seed: str | SupportsIndex,
    edition: damit.Edition = DEFAULT_EDITION,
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
        edition: The numbers on the cards. Those of the built-in editions are provisional.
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
    >>> simulate(bots, games=4, seed=1, paired=True).by_bot[0].wins
    4.0
    """
    players = at("bots", _read_bots, bots)
    games_a_deal = len(players) if at("paired", flag, paired) else 1
    total = at("games", partial(_read_games, games_a_deal), games)
    match = _Match(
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
    with closing(match.batches(total, executor)) as batches:
        for played, failure in batches:
            for outcome, game in played:
                tally.add(outcome)
                if on_game is not None and game is not None:
                    on_game(game)
            if failure is not None:
                raise failure
            if progress is not None:
                progress(tally.games)
    return tally.summary()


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


_Batch = tuple[list[tuple[Outcome, Game | None]], BotError | None]
"""Games in order, up to the first that fails. The failure travels as a result, beside them."""


@attrs.frozen
class _Match:
    """All that a worker needs to play any of the games. Each follows from its number alone."""

    bots: tuple[Bot, ...]
    edition: damit.Edition
    seed: str
    open_hands: bool
    games_a_deal: int
    keeps_games: bool

    def batches(self, total: int, executor: Executor | None) -> Generator[_Batch, None, None]:
        """Like `executor.map`, which would submit every batch at once."""
        size = max(1, min(total // 100, _LARGEST_BATCH))
        numbers = (range(start, min(start + size, total)) for start in range(0, total, size))
        if executor is None:
            yield from map(self._play_batch, numbers)
            return
        pending: deque[Future[_Batch]] = deque()
        try:
            for batch in numbers:
                pending.append(executor.submit(self._play_batch, batch))
                if len(pending) == _MOST_PENDING:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except GeneratorExit:
            if type(executor).__module__.startswith("distributed."):
                wait(pending)  # Dask prints tracebacks for work that is cancelled as it ends
            raise
        finally:
            for future in pending:
                future.cancel()

    def _play_batch(self, numbers: range) -> _Batch:
        played = []
        try:
            for number in numbers:
                played.append(self._play(number))
        except BotError as failure:
            return played, failure
        return played, None

    def _play(self, number: int) -> tuple[Outcome, Game | None]:
        players = len(self.bots)
        seating = _seating(players, number)
        seed = f"{self.seed}/{number // self.games_a_deal}"
        rngs = [Random(f"{seed}/{seat}") for seat in range(players)]
        start = state = damit.new_game(players, seed=seed, edition=self.edition)
        actions: list[damit.Action] = []
        while not damit.is_over(state):
            seat = state.to_move
            bot = self.bots[seating[seat]]
            try:
                action = bot(damit.view(state, seat, open_hands=self.open_hands), rngs[seat])
                state = damit.apply(state, action)
            except _BOT_FAILURES as error:
                name = getattr(bot, "__name__", type(bot).__name__)
                message = (
                    f"bot {seating[seat]} ({name}) failed in game {number}, in seat {seat},"
                    f" at action {len(actions)}: {_failure_in_words(error)}"
                )
                record = damit.Record(start, actions)
                raise BotError(message, seating[seat], number, record) from error
            actions.append(action)
        game = Game(number, seating, damit.Record(start, actions)) if self.keeps_games else None
        return Outcome(seating, damit.winners(state), len(actions), not state.pile), game


def _seating(players: int, number: int) -> tuple[int, ...]:
    """The bot in each seat.

    The bots move on one seat a game. Once each has had every seat, they change their order.
    Otherwise one of them would always collect the stones that the same neighbour pays.
    """
    rounds, shift = divmod(number, players)
    orders = [(0, *others) for others in permutations(range(1, players))]
    order = orders[rounds % len(orders)]
    return order[shift:] + order[:shift]


def _failure_in_words(error: BaseException) -> str:
    """What went wrong, with the file and line if it happened in the user's code."""
    if isinstance(error, SystemExit):
        words = f"it called sys.exit({'' if error.code is None else repr(error.code)})"
    else:
        words = f"{type(error).__name__}: {error}".removesuffix(": ")
    frame = _users_frame(error)
    return words if frame is None else f"{words} ({frame.filename}, line {frame.lineno})"


def _users_frame(error: BaseException) -> traceback.FrameSummary | None:
    """The last of the user's lines that ran, and not a line of a library that it called."""
    standard = _folders(sysconfig.get_path("stdlib"))
    installed = _folders(*site.getsitepackages(), site.getusersitepackages())
    ours = _folders(*damit.__path__)
    loose, packaged = [], []
    for frame in traceback.extract_tb(error.__traceback__):
        file = os.path.normcase(frame.filename)
        if file.startswith((*ours, "<frozen ", "<attrs ")):
            continue
        if file.startswith(installed):  # these folders may lie inside the standard library's
            packaged.append(frame)
        elif not file.startswith(standard):
            loose.append(frame)
    if not loose:  # the bot is itself installed, so its file is the first that damit called
        loose = [frame for frame in packaged if frame.filename == packaged[0].filename]
    return loose[-1] if loose else None


def _folders(*paths: str) -> tuple[str, ...]:
    return tuple(os.path.normcase(os.path.join(path, "")) for path in paths)
