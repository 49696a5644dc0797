"""Counts the builds of a hand, and finds the nth, without listing them.

This is a speed trick, and a port needs none of it. The plain definition, which the tests compare
it with, is: the builds that `why_not_build` accepts, sorted by their cards.

The cards of a hand become a chain of yes-or-no choices, in ASCII order. Playing a tree jumps past
its species; leaving out a collector jumps past the other collectors, which are interchangeable.
Each way through the chain is then one set of cards with no species twice.

Each choice carries a *tally*: how many ways lead from there to the end, by the number of cards
played and their value. A tally is a table packed into one integer, a row for each number of cards
and a cell for each value. Playing a card is then a shift, and joining two tallies an addition.
"""

from itertools import accumulate

from ._building import MOST_IN_A_DAM
from ._cards import COLLECTOR, Card, Cards
from ._edition import HIGHEST_COST

_CELL = 16  # bits: the fullest hand has 45,056 sets of up to seven cards
_ROW = _CELL * (HIGHEST_COST + 1)
_SUM = (1 << _CELL) - 1  # cells % _SUM is the sum of the cells, as casting out nines sums digits
_PLAY = [_ROW + value * _CELL for value in range(4)]  # the shift for one card of each value
_ROWS = list(accumulate(1 << size * _ROW for size in range(MOST_IN_A_DAM + 1)))
# _WORTH[room][need] selects the cells of at most `room` cards that are worth `need` or more.
_WORTH = [
    [rows * max((1 << _ROW) - (1 << need * _CELL), 0) for need in range(HIGHEST_COST + 4)]
    for rows in _ROWS
]

# A choice is (card, next if played, next if left out, tally, and two more for minimal builds).
# Those two count the ways with no card worth 1, and with none worth 1 or 2.
Choice = tuple[Card, "Choice", "Choice", int, int, int]
_END: Choice = (None, None, None, 1, 1, 1)  # type: ignore[assignment]


def choices(hand: Cards, minimal: bool) -> Choice:
    """The first choice of the chain for a sorted hand."""
    first = past_species = _END
    species: str | None = ""
    without_ones = only_threes = 0
    collectors = 0
    for card in hand[::-1]:
        if card.species != species:
            species, past_species = card.species, first
        if card is COLLECTOR:
            collectors += 1
            if collectors > MOST_IN_A_DAM:
                continue  # more allow nothing new, and would make the tallies huge
            played, left = first, past_species
        elif card is first[0]:
            continue  # a second copy of a tree allows nothing new
        else:
            played, left = past_species, first
        value = card.build_value
        shift = _PLAY[value]
        if minimal:
            without_ones = left[4] + (played[4] << shift) * (value > 1)
            only_threes = left[5] + (played[5] << shift) * (value > 2)
        first = (card, played, left, left[3] + (played[3] << shift), without_ones, only_threes)
    return first


def count_all(choice: Choice, need: int, room: int = MOST_IN_A_DAM, lowest: int = 3) -> int:
    """The ways on from a choice that play at most `room` cards, worth `need` or more."""
    return (choice[3] & _WORTH[room][need if need > 0 else 0]) % _SUM


def count_minimal(choice: Choice, need: int, room: int = MOST_IN_A_DAM, lowest: int = 3) -> int:
    """Those of `count_all` that end in a minimal build, if the lowest value so far is `lowest`.

    A build is minimal if it overpays by less than each of its cards is worth.
    """
    worth = _WORTH[room]
    ways = 0
    for value, tally in enumerate(choice[3:][:lowest], start=need):
        if value >= 0:
            ways += (tally & (worth[value] ^ worth[value + 1])) % _SUM
    return ways


def nth_build(choice: Choice, cost: int, minimal: bool, index: int) -> Cards:
    """The cards of build number `index` among those of this cost."""
    count = count_minimal if minimal else count_all
    cards: Cards = ()
    need, room, lowest = cost, MOST_IN_A_DAM, 3
    while index or need > 0:
        card, played, left, _, _, _ = choice
        value = card.build_value
        lower = value if value < lowest else lowest
        with_card = count(played, need - value, room - 1, lower)
        enough = need <= 0  # then the cards so far are a build, and sort before any longer one
        if index - enough < with_card:
            index -= enough
            cards += (card,)
            choice, need, room, lowest = played, need - value, room - 1, lower
        else:
            index -= with_card
            choice = left
    return cards
