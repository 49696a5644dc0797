"""All the legal actions, in their order.

First come the takes, by position, keeping before disposing. Then come the builds, by cost, and
within a cost by their sorted cards, as words sort in a dictionary.

One recursion on the first card of a sorted hand gives the builds of a cost in that order: the card
by itself, then the longer builds that begin with it, then the builds that have no such card. The
three functions at the end count them, find one, and list them. The caches only save time.
"""

from collections.abc import Iterator
from functools import lru_cache

from .._model.actions import TAKES, Take
from .._model.cards import COLLECTOR, GARBAGE, Card, Cards
from .._model.constants import HIGHEST_TREE_VALUE, MOST_IN_A_DAM
from .._model.state import Table
from .build import value_of
from .take import card_at

Goal = tuple[int, int, int]
"""What is asked of the cards still to be played: (need, room, lowest).

They must be worth `need` or more, and there is `room` for so many. A minimal build overpays by less
than its lowest card is worth. `lowest` is that card's value so far, or 0 if any build will do.
"""


def legal_takes(table: Table) -> tuple[Take, ...]:
    """The takes of the player to move, in a game that is not over (take.price, take.dispose)."""
    player = table.players[table.to_move]
    has_collector = COLLECTOR in (player.hand or ())
    takes = []
    for keep, dispose in TAKES[: player.stones + 1]:
        takes.append(keep)
        if has_collector and card_at(table, keep.position) == GARBAGE:
            takes.append(dispose)
    return tuple(takes)


def costs_in_reach(table: Table, hand: Cards) -> tuple[int, ...]:
    """The costs of the stacks that have a card, as far as the whole hand could pay."""
    worth, costs = value_of(hand), []
    for stack in table.stacks:
        if stack.cost <= worth and stack.points:
            costs.append(stack.cost)
    return tuple(costs)


def is_minimal(cards: Cards, cost: int) -> bool:
    """Whether the cards fall below the cost when any one of them is left out."""
    return all(value_of(cards) - card.build_value < cost for card in cards)


def goal_of(cost: int, minimal: bool) -> Goal:
    """The goal before any card is played (build.value, build.size)."""
    return cost, MOST_IN_A_DAM, HIGHEST_TREE_VALUE if minimal else 0


def play(goal: Goal, card: Card) -> tuple[int, Goal]:
    """1 if this card completes a build and otherwise 0, and the goal for any cards after it."""
    need, room, lowest = goal
    need -= card.build_value
    if card.build_value < lowest:
        lowest = card.build_value
    if need > 0:
        return 0, (need, room - 1, lowest)
    if lowest == 0:
        return 1, (0, room - 1, 0)
    return int(-need < lowest), (0, 0, 0)  # with one more card, no build would be minimal


@lru_cache(maxsize=1024)
def split(hand: Cards) -> tuple[Card, Cards, Cards, int]:
    """The first card, those that may follow it, the hand without its like, and the hand's worth."""
    card = hand[0]
    others = tuple([each for each in hand if each != card])
    if card.species is None:
        after = hand[1:]  # build.collector
    else:
        after = tuple([each for each in others if each.species != card.species])  # build.species
    return card, after, others, value_of(hand)


@lru_cache(maxsize=4096)
def count_builds(hand: Cards, goal: Goal) -> int:
    """How many builds from this hand meet the goal."""
    need, room, _ = goal
    if not hand or room == 0:
        return 0
    card, after, others, worth = split(hand)
    if worth < need:
        return 0
    alone, rest = play(goal, card)
    return alone + count_builds(after, rest) + count_builds(others, goal)


def nth_build(hand: Cards, goal: Goal, index: int) -> Cards:
    """The cards of one of those builds. The index is from 0, and below their count."""
    card, after, others, _ = split(hand)
    alone, rest = play(goal, card)
    if index < alone:
        return (card,)
    longer = count_builds(after, rest)
    if index < alone + longer:
        return (card, *nth_build(after, rest, index - alone))
    return nth_build(others, goal, index - alone - longer)


def every_build(hand: Cards, goal: Goal) -> Iterator[Cards]:
    """The cards of each of those builds."""
    if count_builds(hand, goal) == 0:
        return
    card, after, others, _ = split(hand)
    alone, rest = play(goal, card)
    if alone:
        yield (card,)
    for more in every_build(after, rest):
        yield (card, *more)
    yield from every_build(others, goal)
