"""What an accepted build does to a valid state.

Each lemma assumes only what `judging` proves of every accepted build. One follows the river cards
and the other the dam cards, and each leaves the other's half opaque.
"""

from damit._making import new_build

from damit import _building, _rules, apply

from ..lemmas import Fault, proved, replaced, returning
from ..standins import Opaque, copies_in, heaps_pass_through
from ..states import any_card, any_dam_state, any_river_state, watch_any_card, watch_any_dam
from ..unknowns import assume, integer, one_of
from ..validity import dam_claims, river_claims
from .taking import only_the_mover_changes


@proved(
    Fault("river cards are conserved", "_building.py", "discard, action.cards)", "discard, ())"),
    Fault("stones are conserved", "_building.py", "hand, player.stones,", "hand, 0,"),
    Fault("no count is negative", "_building.py", "player.garbage)", "player.garbage - 1)"),
    Fault("to_move is a seat", "_rules.py", "(mover + 1) % len(players)", "mover - 1"),
    Fault("no hand holds garbage", "_building.py", "new_player(hand,", "new_player(discard,"),
    Fault("hands and discards are sorted", "_cards.py", "sorted(heap + more)", "heap + more"),
    Fault("no other player changes", "_rules.py", "[mover], discard = sp", "[0], discard = sp"),
    Fault("the pile and edition stay", "_rules.py", "        dam, ", "        pile = (); dam, "),
)
def a_build_keeps_the_river_cards_valid():
    watches = watch_any_card()
    before = any_river_state(watches)
    cards = tuple(any_card() for _ in range(one_of(range(8))))
    assume(copies_in(cards, watches) <= before.players[before.to_move].hand.copies)
    any_dam_taken = returning((Opaque(), Opaque()))
    with (
        replaced(_rules, why_illegal=returning(None), take_dam=any_dam_taken),
        heaps_pass_through(),
    ):
        after = apply(before, new_build(Opaque(), cards))
    return river_claims(after, watches) | {
        "no other player changes": only_the_mover_changes(before, after),
        "the pile and edition stay": after.pile is before.pile and after.edition is before.edition,
    }


@proved(
    Fault("dam cards are conserved", "_building.py", "Dam(cost, points[0])", "Dam(cost, cost)"),
    Fault("stacks are taken from the top", "_building.py", "points[1:])", "stacks[0].points)"),
    Fault("one dam card is used up", "_building.py", "points[1:]", "points[0:]"),
)
def a_build_keeps_the_dam_cards_valid():
    watches = watch_any_dam()
    before, cost = any_dam_state(watches), integer()
    assume(any((stack.cost == cost) & (stack.points.size > 0) for stack in before.stacks))
    any_cards = returning(Opaque())
    with (
        replaced(_rules, why_illegal=returning(None)),
        replaced(_building, with_cards=any_cards, without_cards=any_cards),
    ):
        after = apply(before, new_build(cost, Opaque()))
    return dam_claims(after, watches) | {
        "one dam card is used up": _dams_left(after) == _dams_left(before) - 1
    }


def _dams_left(state):
    return sum(stack.points.size for stack in state.stacks)
