"""Adding games up, in memory that does not grow with their number."""

from collections import Counter
from math import lcm, sqrt

import attrs

from .._model.constants import MOST_PLAYERS
from ._match import Outcome

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations
_SHARES = lcm(*range(1, MOST_PLAYERS + 1))  # in a win, so that any winners split it exactly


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


class Tally:
    """The running totals of a simulation. It is given the games in order."""

    def __init__(self, players: int, games_a_deal: int) -> None:
        self.games = 0
        self._games_a_deal = games_a_deal
        self._by_bot = [Wins(games_a_deal) for _ in range(players)]
        self._by_seat = [Wins(games_a_deal) for _ in range(players)]
        self._lengths: Counter[int] = Counter()
        self._shared_wins = self._river_endings = 0

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self._lengths[outcome.length] += 1
        if len(outcome.winners) > 1:
            self._shared_wins += 1
        if outcome.by_river:
            self._river_endings += 1
        for seat in outcome.winners:
            self._by_seat[seat].add(len(outcome.winners))
            self._by_bot[outcome.seating[seat]].add(len(outcome.winners))
        if self.games % self._games_a_deal == 0:
            for wins in self._by_bot + self._by_seat:
                wins.end_deal()

    def summary(self) -> Summary:
        actions = sum(length * count for length, count in self._lengths.items())
        return Summary(
            games=self.games,
            by_bot=tuple(wins.rate() for wins in self._by_bot),
            by_seat=tuple(wins.rate() for wins in self._by_seat),
            shared_wins=self._shared_wins,
            min_length=min(self._lengths),
            mean_length=actions / self.games,
            max_length=max(self._lengths),
            river_endings=self._river_endings,
            dam_endings=self.games - self._river_endings,
        )


class Wins:
    """The wins of one bot or one seat, counted by deal. Shares are integers, so sums are exact."""

    def __init__(self, games_a_deal: int) -> None:
        self._games_a_deal = games_a_deal
        self._in_this_deal = 0
        self._deals = self._shares = self._squares = 0

    def add(self, winners: int) -> None:
        """Count a win that this many players share (score.shared)."""
        self._in_this_deal += _SHARES // winners

    def end_deal(self) -> None:
        self._deals += 1
        self._shares += self._in_this_deal
        self._squares += self._in_this_deal**2
        self._in_this_deal = 0

    def rate(self) -> WinRate:
        """The Wilson score interval, with a deal as one trial.

        Wilson's formula has the term `deals * p * (1 - p)`: the sum of squared deviations, for
        trials that are won or lost whole. A paired deal is often won in part, so there the sum is
        taken from the deals themselves.
        """
        deals, in_a_deal = self._deals, _SHARES * self._games_a_deal
        wins, won = self._shares / _SHARES, self._shares / in_a_deal

        def lowest(count: float) -> float:
            if self._games_a_deal == 1:
                deviations = count * (deals - count) / deals
            else:
                deviations = (deals * self._squares - self._shares**2) / (deals * in_a_deal**2)
            spread = _Z * sqrt(deviations + _Z * _Z / 4)
            return max(count + _Z * _Z / 2 - spread, 0.0) / (deals + _Z * _Z) if count else 0.0

        games = deals * self._games_a_deal
        return WinRate(wins, wins / games, lowest(won), 1 - lowest(deals - won))
