"""Building a dam."""

from itertools import pairwise

from ._actions import Build
from ._cards import Card, Cards, with_cards, without_cards
from ._edition import Stack
from ._errors import Reason
from ._making import new_player
from ._state import Dam, Player

MOST_IN_A_DAM = 7  # build.size


def value_of(cards: Cards) -> int:
    """What cards are worth in a dam; a collector is worth 2 (build.collector)."""
    value = 0
    for card in cards:
        value += card.build_value
    return value


def same_species(one: Card, other: Card) -> bool:
    """A collector has no species, so any number of them go together (build.collector)."""
    return one.species is not None and one.species == other.species


def stack_costing(stacks: tuple[Stack, ...], cost: int) -> Stack | None:
    for stack in stacks:
        if stack.cost == cost:
            return stack
    return None


def why_not_build(action: Build, stacks: tuple[Stack, ...], hand: Cards) -> Reason | None:
    """Why a player with this hand may not make this build (refuse.order)."""
    cards = action.cards
    stack = stack_costing(stacks, action.cost)
    if stack is None:  # build.stack
        return Reason.NO_SUCH_DAM
    if not stack.points:
        return Reason.STACK_EMPTY
    if any(cards.count(card) > hand.count(card) for card in cards):  # build.cards
        return Reason.CARDS_NOT_IN_HAND
    # The cards are sorted, so two of a species would be neighbours.
    if any(same_species(one, other) for one, other in pairwise(cards)):  # build.species
        return Reason.DUPLICATE_SPECIES
    if len(cards) > MOST_IN_A_DAM:  # build.size
        return Reason.TOO_MANY_CARDS
    if value_of(cards) < action.cost:  # build.value
        return Reason.VALUE_TOO_LOW
    return None


def take_dam(stacks: tuple[Stack, ...], cost: int) -> tuple[Dam, tuple[Stack, ...]]:
    """The top card of the stack with this cost, and the stacks afterwards (build.reward)."""
    index = 0
    while stacks[index].cost != cost:
        index += 1
    points = stacks[index].points
    return Dam(cost, points[0]), stacks[:index] + (Stack(cost, points[1:]),) + stacks[index + 1 :]


def spend(player: Player, action: Build, dam: Dam, discard: Cards) -> tuple[Player, Cards]:
    """The player and the discards, once the cards are played and the dam won (build.reward)."""
    hand = without_cards(player.hand, action.cards)
    builder = new_player(hand, player.stones, player.dams + (dam,), player.garbage)
    return builder, with_cards(discard, action.cards)
