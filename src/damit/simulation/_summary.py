"""Adding games up, in memory that does not grow with their number."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

import attrs

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


@attrs.frozen
class WinRate:
    """How often a bot or a seat won. A win that k players share counts 1/k for each.

    Attributes:
        wins: The number of wins.
        rate: The wins divided by the games.
        low: The lower end of the rate's 95% Wilson score interval, whose unit is a deal.
        high: The upper end.
    """

    wins: float
    rate: float
    low: float
    high: float


@attrs.frozen
class Summary:
    """What `simulate` found. The length of a game is its number of actions.

    Attributes:
        games: How many games were played.
        by_bot: The wins of each bot, in the order given.
        by_seat: The wins of each seat. Seat 0 starts.
        shared_wins: How many games had several winners.
        min_length: The length of the shortest game.
        mean_length: The mean length.
        max_length: The length of the longest game.
        river_endings: How many games ran out of river cards (end.river).
        dam_endings: How many games ran out of dams (end.dams).
    """

    games: int
    by_bot: tuple[WinRate, ...]
    by_seat: tuple[WinRate, ...]
    shared_wins: int
    min_length: int
    mean_length: float
    max_length: int
    river_endings: int
    dam_endings: int


class Outcome(NamedTuple):
    """What a summary needs of a game."""

    seating: tuple[int, ...]
    winners: tuple[int, ...]
    length: int
    by_river: bool


class Tally:
    """The running totals of a simulation."""

    def __init__(self, players: int, games_a_deal: int) -> None:
        self.games = 0
        self._games_a_deal = games_a_deal
        self._by_bot = [Fraction(0)] * players
        self._by_seat = [Fraction(0)] * players
        self._lengths: Counter[int] = Counter()
        self._shared_wins = self._river_endings = 0

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self._lengths[outcome.length] += 1
        self._shared_wins += len(outcome.winners) > 1
        self._river_endings += outcome.by_river
        share = Fraction(1, len(outcome.winners))  # score.shared
        for seat in outcome.winners:
            self._by_seat[seat] += share
            self._by_bot[outcome.seating[seat]] += share

    def summary(self) -> Summary:
        def rates(wins: list[Fraction]) -> tuple[WinRate, ...]:
            return tuple(win_rate(float(each), self.games, self._games_a_deal) for each in wins)

        return Summary(
            games=self.games,
            by_bot=rates(self._by_bot),
            by_seat=rates(self._by_seat),
            shared_wins=self._shared_wins,
            min_length=min(self._lengths),
            mean_length=sum(length * n for length, n in self._lengths.items()) / self.games,
            max_length=max(self._lengths),
            river_endings=self._river_endings,
            dam_endings=self.games - self._river_endings,
        )


def win_rate(wins: float, games: int, games_a_deal: int) -> WinRate:
    """The Wilson score interval, with a deal as one trial, since its games are not independent.

    For paired games it has the continuity correction of half a trial. Without that it would hold
    the rate of a strong bot less than 90% of the time, where the deal decides the game.
    """
    deals, won = games // games_a_deal, wins / games_a_deal
    correction = 0.5 if games_a_deal > 1 else 0.0

    def lowest(count: float) -> float:
        if count <= 0:
            return 0.0
        spread = _Z * sqrt(count * (deals - count) / deals + _Z * _Z / 4)
        return (count + _Z * _Z / 2 - spread) / (deals + _Z * _Z)

    return WinRate(
        wins, wins / games, lowest(won - correction), 1 - lowest(deals - won - correction)
    )
