"""Bots. A bot sees only its view, and takes its randomness as an argument."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from damit import (
    Action,
    Build,
    Card,
    Fault,
    InvalidDataError,
    Take,
    View,
    legal_actions,
    why_illegal,
)

__all__ = ["Bot", "heuristic_bot", "random_bot"]

Bot: TypeAlias = Callable[[View, Random], Action]
"""Given the view of the seat to move and a source of randomness, returns a legal action."""

_MOST_IN_A_DAM = 7  # build.size
_STONE = 0.5  # in points (score.stones)


def random_bot(view: View, rng: Random) -> Action:
    """Any legal action, each as likely as the next. A large hand therefore nearly always builds."""
    return rng.choice(_legal(view, rng))


def heuristic_bot(view: View, rng: Random) -> Action:
    """Saves up for the dam with the most points, and meanwhile takes the best buy in the river."""
    takes = [action for action in _legal(view, rng)[:10] if isinstance(action, Take)]
    stacks = [stack for stack in view.stacks if stack.points]
    stacks.sort(key=lambda stack: (-stack.points[0], stack.cost))
    cards = _best_cards(view.hand)
    last_turns = view.pile_size <= 2 * len(view.players)
    for stack in stacks if last_turns else stacks[:1]:
        if _value(cards) >= stack.cost:
            while _value(cards[:-1]) >= stack.cost:
                cards.pop()
            return Build(stack.cost, cards)
    rate = stacks[0].points[0] / stacks[0].cost
    worths = [_worth(take, view, rate) for take in takes]
    best = max(worths)
    return rng.choice([take for take, worth in zip(takes, worths, strict=True) if worth == best])


def _worth(take: Take, view: View, rate: float) -> float:
    """About how many points a take brings, if a card's value turns into points at this rate."""
    river = [(slot.card, slot.stones) for slot in view.row] + [(view.pile_top, 0)]
    card, stones = river[take.position]
    assert card is not None  # the pile is empty only when the game is over
    if take.dispose:
        points = -rate * Card.COLLECTOR.build_value
    elif card is Card.GARBAGE:
        points = -(view.players[view.to_move].garbage + 1)  # score.garbage
    else:
        gain = _value(_best_cards((*view.hand, card))) - _value(_best_cards(view.hand))
        points = rate * (gain + card.build_value) / 2  # what must wait for a later dam counts half
    return points + _STONE * (stones - take.position)


def _best_cards(hand: Sequence[Card]) -> list[Card]:
    """The most valuable dam in a hand, highest card first, and trees before collectors."""
    trees = {card.species: card for card in sorted(hand) if card.species}  # build.species
    cards = [*trees.values()] + [Card.COLLECTOR] * hand.count(Card.COLLECTOR)
    return sorted(cards, key=lambda card: -card.build_value)[:_MOST_IN_A_DAM]


def _value(cards: Sequence[Card]) -> int:
    return sum(card.build_value for card in cards)


def _legal(view: View, rng: Random) -> Sequence[Action]:
    if not isinstance(view, View):
        raise InvalidDataError(Fault("view", f"expected a damit.View, got {type(view).__name__}"))
    if not isinstance(rng, Random):
        raise InvalidDataError(Fault("rng", f"expected a random.Random, got {type(rng).__name__}"))
    if reason := why_illegal(view, Take(0)):  # position 0 is free (turn.one-action)
        raise InvalidDataError(Fault("view", f"has no legal action: {reason} ({reason.rule})"))
    return legal_actions(view)
