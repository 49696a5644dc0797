"""Playing the games of a simulation. Each follows from its number alone, on any machine."""

from itertools import permutations
from random import Random
from typing import NamedTuple

import attrs

import damit

from ..bots import Bot
from ._failures import BOT_FAILURES, BotError, failure_in_words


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


class Outcome(NamedTuple):
    """What a summary needs of a game, and the whole game if it was asked for."""

    seating: tuple[int, ...]
    winners: tuple[int, ...]
    length: int
    by_river: bool
    game: Game | None


@attrs.frozen
class Match:
    """All that a worker needs to play any of the games."""

    bots: tuple[Bot, ...]
    edition: damit.Edition
    seed: str
    open_hands: bool
    games_a_deal: int
    keeps_games: bool

    def play_batch(self, numbers: range) -> list[Outcome]:
        outcomes = []
        try:
            for number in numbers:
                outcomes.append(self._play(number))
        except BotError as error:
            vars(error)[_BEFORE] = outcomes  # an error is pickled with its attributes
            raise
        return outcomes

    def _play(self, number: int) -> Outcome:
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
            except BOT_FAILURES as error:
                name = getattr(bot, "__name__", type(bot).__name__)
                message = (
                    f"bot {seating[seat]} ({name}) failed in game {number}, in seat {seat},"
                    f" at action {len(actions)}: {failure_in_words(error)}"
                )
                record = damit.Record(start, actions)
                raise BotError(message, seating[seat], number, record) from error
            actions.append(action)
        game = Game(number, seating, damit.Record(start, actions)) if self.keeps_games else None
        return Outcome(seating, damit.winners(state), len(actions), not state.pile, game)


_BEFORE = "_outcomes_before"


def outcomes_before(error: BotError) -> list[Outcome]:
    """The games that a batch had finished when a bot failed. They are taken off the error."""
    outcomes: list[Outcome] = vars(error).pop(_BEFORE, [])
    return outcomes


def _seating(players: int, number: int) -> tuple[int, ...]:
    """The bot in each seat.

    The bots move on one seat a game. Once each has had every seat, they change their order.
    Otherwise one of them would always collect the stones that the same neighbour pays.
    """
    rounds, shift = divmod(number, players)
    orders = [(0, *others) for others in permutations(range(1, players))]
    order = orders[rounds % len(orders)]
    return order[shift:] + order[:shift]
