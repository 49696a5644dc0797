"""The heuristic of damit 1, against which the strength of today's is measured."""

from damit import Build, Card, Stack, Take, View, best_dam, legal_actions
from damit._model.cards import Cards
from damit._model.constants import MOST_IN_A_DAM, STONES_A_POINT
from damit._rules.build import value_of
from damit._rules.scoring import garbage_penalty

_USUAL_TAKE = 2  # the value that a turn would have brought, had it not been spent on building
_LAST_ROUNDS = 2  # with this few left, any dam will do


def first_heuristic(view, rng):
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
