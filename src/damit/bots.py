"""Bots. A bot sees only its view, and takes its randomness as an argument."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from damit import Action, Build, Card, Stack, Take, View, best_dam, legal_actions

from ._model.cards import Cards
from ._model.constants import MOST_IN_A_DAM, STONES_A_POINT
from ._model.reading import at, instance, invalid
from ._rules.build import value_of
from ._rules.scoring import garbage_penalty
from ._rules.turn import why_not_move

__all__ = ["Bot", "heuristic_bot", "random_bot"]

Bot: TypeAlias = Callable[[View, Random], Action]
"""Given the view of the seat to move and a source of randomness, returns a legal action."""

# The heuristic's own guesses, which are not rules.
_USUAL_TAKE = 2  # the value that a turn would have brought, had it not been spent on building
_LAST_ROUNDS = 2  # with this few left, any dam will do


def random_bot(view: View, rng: Random) -> Action:
    """Any legal action, each as likely as the next. A large hand therefore nearly always builds.

    Args:
        view: The view of the seat to move.
        rng: The only source of randomness that the bot uses.

    Returns:
        A legal action.

    Raises:
        InvalidDataError: An argument is of the wrong type, or the view's seat may not move.

    >>> from random import Random
    >>> from damit.bots import random_bot
    >>> random_bot(damit.view(damit.new_game(2, seed=42), 0), Random(0))
    Take(3)
    """
    _check(view, rng)
    return rng.choice(legal_actions(view))


def heuristic_bot(view: View, rng: Random) -> Action:
    """Saves up for the dam that pays best, and meanwhile takes the best buy in the river.

    Args:
        view: The view of the seat to move, in any edition.
        rng: Chooses between takes that are worth the same.

    Returns:
        A legal action.

    Raises:
        InvalidDataError: An argument is of the wrong type, or the view's seat may not move.

    >>> from random import Random
    >>> from damit.bots import heuristic_bot
    >>> heuristic_bot(damit.view(damit.new_game(2, seed=42), 0), Random(0))
    Take(2)
    """
    _check(view, rng)
    stacks = sorted((stack for stack in view.stacks if stack.points), key=_rate, reverse=True)
    dam = best_dam(view.hand)
    # It settles for less when time runs out, or when a large hand still cannot pay for the best.
    settle = view.pile_size <= _LAST_ROUNDS * len(view.players) or len(view.hand) > MOST_IN_A_DAM
    for stack in stacks if settle else stacks[:1]:
        if value_of(dam) >= stack.cost:
            return Build(stack.cost, _just_enough(dam, stack.cost))
    takes = _takes(view)
    worths = [_worth(take, view, dam, _rate(stacks[0])) for take in takes]
    best = max(worths)
    return rng.choice([take for take, worth in zip(takes, worths, strict=True) if worth == best])


def _rate(stack: Stack) -> float:
    """Points for each unit of value spent."""
    return stack.points[0] / (stack.cost + _USUAL_TAKE)


def _just_enough(dam: Cards, cost: int) -> Cards:
    """The highest cards that pay the cost. Of equal cards, collectors are the last to be spent."""
    cards = tuple(sorted(dam, key=lambda card: (-card.build_value, card is Card.COLLECTOR)))
    while value_of(cards[:-1]) >= cost:
        cards = cards[:-1]
    return cards


def _takes(view: View) -> list[Take]:
    takes = []
    for action in legal_actions(view):
        if not isinstance(action, Take):
            break  # the rest are builds, and may be very many
        takes.append(action)
    return takes


def _worth(take: Take, view: View, dam: Cards, rate: float) -> float:
    """About how many points a take brings to a hand with this best dam."""
    slot = view.river[take.position]
    if take.dispose:
        points = -rate * Card.COLLECTOR.build_value
    elif slot.card is Card.GARBAGE:
        garbage = view.players[view.to_move].garbage
        points = garbage_penalty(garbage) - garbage_penalty(garbage + 1)
    else:
        gain = value_of(best_dam((*dam, slot.card))) - value_of(dam)
        points = rate * (gain + slot.card.build_value) / 2  # what waits for a later dam counts half
    return points + (slot.stones - take.position) / STONES_A_POINT


def _check(view: View, rng: Random) -> None:
    at("view", instance(View), view)
    if not isinstance(rng, Random):
        raise invalid(f"expected a random.Random, got {type(rng).__name__}", "rng")
    if reason := why_not_move(view, view.seat):
        raise invalid(f"has no legal action: {reason} ({reason.rule})", "view")
