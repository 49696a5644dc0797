"""What an accepted take does to a valid state."""

from damit import Take, _rules, apply, why_illegal

from ..lemmas import Fault, proved, replaced, returning
from ..standins import heaps_pass_through
from ..states import any_river_state, watch_any_card
from ..unknowns import assume, one_of
from ..validity import river_claims

TAKES = [Take(position, dispose) for position in range(5) for dispose in (False, True)]


def only_the_mover_changes(before, after):
    pairs = enumerate(zip(before.players, after.players, strict=True))
    return all(old is new for seat, (old, new) in pairs if seat != before.to_move)


@proved(
    Fault("river cards are conserved", "_taking.py", "(COLLECTOR, GARBAGE))", "(COLLECTOR,))"),
    Fault("stones are conserved", "_taking.py", " + taken.stones", ""),
    Fault("no count is negative", "_taking.py", "if stones < action", "if stones + 1 < action"),
    Fault("to_move is a seat", "_rules.py", "(mover + 1) % len(players)", "mover + 1"),
    Fault("no hand holds garbage", "_taking.py", "elif taken.card == GARBAGE", "elif False"),
    Fault("hands and discards are sorted", "_cards.py", "sorted(heap + more)", "heap + more"),
    Fault("no dam card moves", "_taking.py", "stones, player.dams,", "stones, (),"),
    Fault("no other player changes", "_rules.py", "[mover], discard = rec", "[0], discard = rec"),
    Fault("one pile card is used up", "_rules.py", "pile = pile[1:]", "pile = pile[0:]"),
)
def a_take_keeps_a_state_valid():
    watches = watch_any_card()
    before, take = any_river_state(watches), one_of(TAKES)
    # judging.apply_obeys_why_illegal: the game is not over. ending.the_end: so there is a pile.
    assume(before.pile.size > 0)
    with replaced(_rules, is_over=returning(False)), heaps_pass_through():
        if why_illegal(before, take):
            return {}
        with replaced(_rules, why_illegal=returning(None)):
            after = apply(before, take)
    pairs = zip(before.players, after.players, strict=True)
    return river_claims(after, watches) | {
        "no dam card moves": after.edition is before.edition
        and after.stacks is before.stacks
        and all(old.dams is new.dams for old, new in pairs),
        "no other player changes": only_the_mover_changes(before, after),
        "one pile card is used up": after.pile.size == before.pile.size - 1,
    }
