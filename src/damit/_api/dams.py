"""Choosing the cards for a dam, as a picker or a bot does. The rules say what goes together."""

from collections.abc import Iterable
from typing import SupportsIndex

from .._model.cards import COLLECTOR, GARBAGE, Card, Cards, sorted_cards
from .._model.constants import HIGHEST_COST_NAMED, MOST_IN_A_DAM
from .._model.reading import at, integer, invalid
from .._rules.build import value_of, why_not_play
from .._rules.listing import every_build, goal_of
from .refusals import wrong_cards

_read_heap = sorted_cards()
_USABLE = [card for card in Card if card.species] + [COLLECTOR] * MOST_IN_A_DAM
_BEST_FIRST = tuple(sorted(_USABLE, key=lambda card: -card.build_value))


def addable(hand: Iterable[Card | str], chosen: Iterable[Card | str] = ()) -> tuple[Card, ...]:
    """The kinds of card that may join those chosen so far for a dam.

    Args:
        hand: The whole hand, with the chosen cards in it. It need not be its owner's turn.
        chosen: The cards picked so far.

    Returns:
        Each kind once, sorted.

    Raises:
        InvalidDataError: `chosen` is not from the hand or cannot be in one dam, or the hand holds
            something other than trees and collectors.

    >>> damit.addable(["O1", "O3", "B2", "C", "C"], ["O3", "C"])
    (Card.B2, Card.COLLECTOR)
    """
    held, dam = _read(hand, chosen)
    return tuple([card for card in sorted(set(held)) if why_not_play(held, (*dam, card)) is None])


def best_dam(hand: Iterable[Card | str], chosen: Iterable[Card | str] = ()) -> tuple[Card, ...]:
    """The most valuable cards that a hand can put into one dam.

    Args:
        hand: The whole hand, with the chosen cards in it. It need not be its owner's turn.
        chosen: Cards that must be in the dam.

    Returns:
        The cards, sorted. Where the size of a dam leaves a choice between cards of one value, trees
        go in before collectors, in ASCII order.

    Raises:
        InvalidDataError: `chosen` is not from the hand or cannot be in one dam, or the hand holds
            something other than trees and collectors.

    >>> damit.best_dam(["O1", "O3", "B2", "C"]), damit.best_dam(["O1", "O3", "B2"], ["O1"])
    ((Card.B2, Card.COLLECTOR, Card.O3), (Card.B2, Card.O1))
    """
    held, dam = _read(hand, chosen)
    for card in _BEST_FIRST:
        if card in held and why_not_play(held, (*dam, card)) is None:
            dam += (card,)
    return tuple(sorted(dam))


def cheapest_dam(hand: Iterable[Card | str], cost: SupportsIndex) -> tuple[Card, ...]:
    """The least valuable cards that can go from a hand into one dam and pay a cost.

    Args:
        hand: The whole hand. It need not be its owner's turn.
        cost: The value to reach, from 1 to 99.

    Returns:
        The cards, sorted; none if the hand cannot pay. Among cards of the same value, those with
        the fewest collectors are chosen, and then the first in the order of `legal_actions`.

    Raises:
        InvalidDataError: The cost is outside those limits, or the hand holds something other than
            trees and collectors.

    >>> damit.cheapest_dam(["B2", "C", "O1", "O3"], 5), damit.cheapest_dam(["O1", "O3"], 4)
    ((Card.B2, Card.O3), ())
    """
    held, _ = _read(hand, ())
    goal = goal_of(at("cost", integer(1, HIGHEST_COST_NAMED), cost), minimal=True)
    builds = every_build(held, goal)  # one that is not minimal is cheaper without its spare card
    return min(builds, key=lambda cards: (value_of(cards), cards.count(COLLECTOR)), default=())


def _read(hand: object, chosen: object) -> tuple[Cards, Cards]:
    held, dam = at("hand", _read_heap, hand), at("chosen", _read_heap, chosen)
    if GARBAGE in held:
        raise invalid("a hand never holds garbage (take.garbage)", "hand")
    reason = why_not_play(held, dam)
    if reason is not None:
        raise invalid(f"{wrong_cards(held, dam, reason)} ({reason.rule})", "chosen")
    return held, dam
