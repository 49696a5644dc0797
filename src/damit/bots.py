"""Bots. A bot sees only its view, and takes its randomness as an argument."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from damit import Action, Build, Card, Stack, View, best_dam, legal_actions

from ._model.cards import Cards, without_cards
from ._model.constants import MOST_IN_A_DAM, STONES_A_POINT
from ._model.reading import at, instance, invalid
from ._rules.build import value_of
from ._rules.listing import legal_takes
from ._rules.turn import why_not_move

__all__ = ["Bot", "heuristic_bot", "random_bot"]

Bot: TypeAlias = Callable[[View, Random], Action]
"""Given the view of the seat to move and a source of randomness, returns a legal action."""

# The heuristic's own guesses, which are not rules.
_USUAL_TAKE = 2  # the value that a turn would have brought, had it not been spent on building
_SAVING, _SPENDING = 1.15, 0.95  # how it rates its cards before, and once, it can pay for its goal
_LAST_ROUNDS = 1.6  # over these, cards lose their worth, and stones keep only their points
_GARBAGE_A_ROUND = 0.1  # what it will keep later, at a point more for each card that it keeps now
_CHOICE, _HALF = 12, 4  # the points that a free choice of cards is worth, and the stones for half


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
    """Puts a price in points on cards, stones and garbage, and makes the action that gains most.

    Args:
        view: The view of the seat to move, in any edition.
        rng: Chooses between actions that are worth the same.

    Returns:
        A legal action.

    Raises:
        InvalidDataError: An argument is of the wrong type, or the view's seat may not move.

    >>> from random import Random
    >>> from damit.bots import heuristic_bot
    >>> heuristic_bot(damit.view(damit.new_game(2, seed=42), 0), Random(0))
    Take(1)
    """
    _check(view, rng)
    me, dam, river = view.players[view.to_move], best_dam(view.hand), view.river
    rounds = (view.pile_size - 1) / len(view.players)
    future = min(rounds / _LAST_ROUNDS, 1)
    stacks = [stack for stack in view.stacks if stack.points]
    in_reach = [stack for stack in stacks if stack.cost <= value_of(dam)]
    settle = in_reach and len(view.hand) > MOST_IN_A_DAM  # it may never pay for the others
    goal = max(in_reach if settle else stacks, key=_rate)
    rate = future * _rate(goal) * (_SPENDING if goal in in_reach else _SAVING)

    worths: dict[Action, float] = {}  # about how many points each brings
    for take in legal_takes(view):
        slot = river[take.position]
        stones = me.stones - take.position + slot.stones
        worths[take] = _purse(stones, future) - _purse(me.stones, future)
        if take.dispose:
            worths[take] -= rate * Card.COLLECTOR.build_value
        elif slot.card is Card.GARBAGE:
            worths[take] -= me.garbage + 1 + _GARBAGE_A_ROUND * rounds  # score.garbage
        else:
            worths[take] += rate * slot.card.build_value
    for stack in in_reach:
        cards = _just_enough(dam, stack.cost)
        worths[Build(stack.cost, cards)] = stack.points[0] - rate * value_of(cards)
    best = max(worths.values())
    return rng.choice([action for action, worth in worths.items() if worth == best])


def _rate(stack: Stack) -> float:
    """Points for each unit of value spent."""
    return stack.points[0] / (stack.cost + _USUAL_TAKE)


def _purse(stones: int, future: float) -> float:
    """Stones score, and buy a choice of cards. The first few buy the most."""
    return stones / STONES_A_POINT + future * _CHOICE * stones / (stones + _HALF)


def _just_enough(dam: Cards, cost: int) -> Cards:
    """The dam without the cards that it can spare. Collectors, then high cards, are saved first."""
    for card in sorted(dam, key=lambda card: (card is not Card.COLLECTOR, -card.build_value)):
        if value_of(dam) - card.build_value >= cost:
            dam = without_cards(dam, (card,))
    return dam


def _check(view: View, rng: Random) -> None:
    at("view", instance(View), view)
    if not isinstance(rng, Random):
        raise invalid(f"expected a random.Random, got {type(rng).__name__}", "rng")
    if reason := why_not_move(view, view.seat):
        raise invalid(f"has no legal action: {reason} ({reason.rule})", "view")
