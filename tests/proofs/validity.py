"""What a valid state is, as claims about one watched kind of river card and one of dam card.

A state is valid if these hold whatever is watched. They take real states as well as those made of
stand-ins, and test_validity.py compares them with the check that `loads` makes.
"""

from damit import Card, Dam

from .standins import Deck, Heap, copies_in
from .unknowns import either, implies


def card_watcher(kind):
    return lambda card: kind == card


def dam_watcher(kind):
    return lambda dam: (dam.cost == kind.cost) & (dam.points == kind.points)


def points_watcher(watches, cost):
    """A stack holds bare points, and its cost makes them dam cards."""
    return lambda points: watches(Dam(cost, points))


def river_claims(state, watches):
    """Everything but the dam cards."""
    players, row = state.players, state.row
    hands = [player.hand for player in players]
    garbage = [player.garbage for player in players]
    stones = [each.stones for each in (*row, *players)]
    places = [[slot.card for slot in row], state.pile, state.discard, *hands]
    copies = [copies_in(place, watches) for place in places]
    is_garbage = watches(Card.GARBAGE)
    in_game = sum(copies) + either(is_garbage, sum(garbage), 0)
    in_box = copies_in(state.edition.cards, watches)
    return {
        "river cards are conserved": (in_game == in_box) & (len(row) == 4),
        "stones are conserved": sum(stones) == len(players) * state.edition.stones,
        "no count is negative": all(count >= 0 for count in (*stones, *garbage, *copies)),
        "to_move is a seat": all([state.to_move >= 0, state.to_move < len(players)]),
        "no hand holds garbage": all(
            implies(is_garbage, copies_in(hand, watches) == 0) for hand in hands
        ),
        "hands and discards are sorted": all(map(_in_order, (*hands, state.discard))),
    }


def dam_claims(state, watches):
    stacks, full = state.stacks, state.edition.stacks
    won = [copies_in(player.dams, watches) for player in state.players]
    left, in_box = _copies_by_stack(stacks, watches), _copies_by_stack(full, watches)
    return {
        "dam cards are conserved": sum(won) + sum(left) == sum(in_box),
        "stacks are taken from the top": len(stacks) == len(full)
        and all(map(_remains_of, stacks, full)),
    }


def _copies_by_stack(stacks, watches):
    return [copies_in(stack.points, points_watcher(watches, stack.cost)) for stack in stacks]


def _in_order(cards):
    return cards.in_order if isinstance(cards, Heap) else cards == tuple(sorted(cards))


def _remains_of(stack, full):
    if isinstance(stack.points, Deck):
        return (stack.cost == full.cost) & (stack.points.whole is full.points)
    tails = [full.points[taken:] for taken in range(len(full.points) + 1)]
    return stack.cost == full.cost and stack.points in tails
