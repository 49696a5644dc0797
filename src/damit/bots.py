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
    Stack,
    Take,
    View,
    legal_actions,
    why_illegal,
)

__all__ = ["Bot", "heuristic_bot", "random_bot"]

Bot: TypeAlias = Callable[[View, Random], Action]
"""Given the view of the seat to move and a source of randomness, returns a legal action."""

_MOST_IN_A_DAM = 7  # build.size
_MOST_TAKES = 10  # five positions, keeping or disposing; they come before the builds
_STONE = 0.5  # in points (score.stones)


def random_bot(view: View, rng: Random) -> Action:
    """Any legal action, each as likely as the next. A large hand therefore nearly always builds."""
    actions = _legal(view, rng)
    return rng.choice(actions)


def heuristic_bot(view: View, rng: Random) -> Action:
    """Saves up for the dam that pays best, and meanwhile takes the best buy in the river."""
    takes = [action for action in _legal(view, rng)[:_MOST_TAKES] if isinstance(action, Take)]
    stacks = sorted((stack for stack in view.stacks if stack.points), key=_rate, reverse=True)
    cards = _best_cards(view.hand)
    value = _value(cards)
    # Any dam will do when time runs out, or when a large hand still cannot pay for the best.
    settle = view.pile_size <= 2 * len(view.players) or len(view.hand) > _MOST_IN_A_DAM
    for stack in stacks if settle else stacks[:1]:
        if value >= stack.cost:
            while _value(cards[:-1]) >= stack.cost:
                cards.pop()
            return Build(stack.cost, cards)
    worths = [_worth(take, view, value, _rate(stacks[0])) for take in takes]
    best = max(worths)
    return rng.choice([take for take, worth in zip(takes, worths, strict=True) if worth == best])


def _rate(stack: Stack) -> float:
    """Points for each unit of value spent. The turn of building could have taken a card worth 2."""
    return stack.points[0] / (stack.cost + 2)


def _worth(take: Take, view: View, value: int, rate: float) -> float:
    """About how many points a take brings to a hand whose best dam has this value."""
    slot = view.river[take.position]
    card, stones = slot.card, slot.stones
    if take.dispose:
        points = -rate * Card.COLLECTOR.build_value
    elif card is Card.GARBAGE:
        points = -(view.players[view.to_move].garbage + 1)  # score.garbage
    else:
        gain = _value(_best_cards((*view.hand, card))) - value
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
