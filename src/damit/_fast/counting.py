"""Counts the builds of a hand, and finds the nth, without listing them.

The plain definition is `_rules.listing`, and the proofs compare the two.

The usable cards of a hand become a chain of yes-or-no choices, in ASCII order. Playing a tree jumps
past its species; leaving out a collector jumps past the other collectors, which are alike. Each way
through the chain is then one set of cards with no species twice.

Each choice carries a *tally*: how many ways lead from there to the end, by the number of cards
played and their value. A tally is a grid packed into one integer, with a row for each number of
cards and a cell for each value. Playing a card is a shift, and joining two tallies an addition.
Most hands would fit into one dam. Then the number of cards is no matter, and one row holds all.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from .._model.cards import COLLECTOR, SPECIES, Card, Cards
from .._model.constants import HIGHEST_COST, HIGHEST_TREE_VALUE, MOST_IN_A_DAM

_VALUES = range(HIGHEST_TREE_VALUE + 1)
_MOST_SETS: int = len(_VALUES) ** len(SPECIES) * (MOST_IN_A_DAM + 1)
_MOST_WORTH = max(MOST_IN_A_DAM * HIGHEST_TREE_VALUE, HIGHEST_COST)

_CELL = (_MOST_SETS + 1).bit_length()  # in bits
_ROW = _CELL * (_MOST_WORTH + 1)
_SUM = (1 << _CELL) - 1  # cells % _SUM is the sum of the cells, as casting out nines sums digits
# _WORTH[room][need] selects the cells of at most `room` cards that are worth `need` or more.
_WORTH = tuple(
    tuple(
        rows * max((1 << _ROW) - (1 << need * _CELL), 0)
        for need in range(_MOST_WORTH + len(_VALUES))
    )
    for rows in accumulate(1 << size * _ROW for size in range(MOST_IN_A_DAM + 1))
)

# A choice is (card, next if played, next if left out, tally, and two more for minimal builds).
# Those two count the ways with no card worth 1, and with none worth 1 or 2.
Choice = tuple[Card, "Choice", "Choice", int, int, int]
_END: Choice = (None, None, None, 1, 1, 1)  # type: ignore[assignment]


def usable(hand: Cards) -> Cards:
    """What matters of a sorted hand: each tree once, and a dam's worth of collectors."""
    for card in hand:
        if hand.count(card) > (MOST_IN_A_DAM if card is COLLECTOR else 1):
            more = [COLLECTOR] * (min(hand.count(COLLECTOR), MOST_IN_A_DAM) - 1)
            return tuple(sorted(sorted(set(hand)) + more))
    return hand


def choices(cards: Sequence[Card], minimal: bool) -> Choice:
    """The first choice of the chain for some usable cards."""
    first = past_species = _END
    species: str | None = ""
    without_ones = only_threes = 0
    row = _ROW if len(cards) > MOST_IN_A_DAM else 0
    for card in reversed(cards):
        if card.species != species:
            species, past_species = card.species, first
        if species is None:
            played, left = first, past_species
        else:
            played, left = past_species, first
        value = card.build_value
        shift = row + value * _CELL
        if minimal:
            without_ones = left[4] + (played[4] << shift if value > 1 else 0)
            only_threes = left[5] + (played[5] << shift if value > 2 else 0)
        first = (card, played, left, left[3] + (played[3] << shift), without_ones, only_threes)
    return first


def count_builds(
    choice: Choice, need: int, minimal: bool, room: int = MOST_IN_A_DAM, lowest: int = _VALUES[-1]
) -> int:
    """The ways on from a choice that play at most `room` cards, worth `need` or more.

    A build is minimal if it overpays by less than each of its cards is worth. `lowest` is the
    lowest value played so far.
    """
    worth = _WORTH[room]
    if not minimal:
        return (choice[3] & worth[need if need > 0 else 0]) % _SUM
    ways = 0
    for value, tally in enumerate(choice[3:][:lowest], start=need):
        if value >= 0:
            ways += (tally & (worth[value] ^ worth[value + 1])) % _SUM
    return ways


def nth_build(choice: Choice, cost: int, minimal: bool, index: int) -> Cards:
    """The cards of build number `index` among those of this cost."""
    cards: Cards = ()
    need, room, lowest = cost, MOST_IN_A_DAM, HIGHEST_TREE_VALUE
    while index or need > 0:
        card, played, left, _, _, _ = choice
        value = card.build_value
        lower = value if value < lowest else lowest
        with_card = count_builds(played, need - value, minimal, room - 1, lower)
        # If the cards so far are enough they are a build, which sorts before any longer one.
        longer = index - 1 if need <= 0 else index
        if longer < with_card:
            index = longer
            cards += (card,)
            choice, need, room, lowest = played, need - value, room - 1, lower
        else:
            index -= with_card
            choice = left
    return cards


def every_build(first: Choice, cost: int, minimal: bool) -> Iterator[Cards]:
    """The cards of all the builds of this cost, in order, each found from the one before."""
    pending: list[tuple[Choice, Cards, int, int]] = [(first, (), cost, HIGHEST_TREE_VALUE)]
    while pending:
        choice, cards, need, lowest = pending.pop()
        while choice is not _END:
            card, played, left, _, _, _ = choice
            if left is not _END:
                pending.append((left, cards, need, lowest))
            value = card.build_value
            cards += (card,)
            need -= value
            lowest = value if value < lowest else lowest
            if need <= 0:
                if not minimal or -need < lowest:
                    yield cards
                if minimal:
                    break
            if len(cards) == MOST_IN_A_DAM:
                break
            choice = played
