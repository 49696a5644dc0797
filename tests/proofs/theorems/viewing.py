"""A view does not depend on what its seat cannot see (view.table, view.hands)."""

import attrs

from damit import _views, view

from ..lemmas import Fault, proved, replaced, returning
from ..standins import Deck, Opaque, Secret
from ..states import player_with, state_with
from ..unknowns import integer, one_of

_CLAIM = "the two views are the same"


@proved(
    Fault(_CLAIM, "_views.py", "each == viewer", "each == state.to_move"),
    Fault(_CLAIM, "_views.py", "each == viewer", "each == (viewer or 0)"),
    Fault(_CLAIM, "_views.py", "discard=state.discard", "discard=state.pile"),
)
def states_that_differ_in_secrets_look_the_same():
    size, top = integer(0), (Opaque(),)
    one = state_with(
        lambda: player_with(hand=Secret(integer(0))), pile=Deck(Opaque(), Opaque(), size, top)
    )
    seat = one_of([None, *range(len(one.players))])
    over, open_hands = one_of([False, True]), one_of([False, True])
    other = attrs.evolve(
        one,
        pile=Deck(Opaque(), Opaque(), size, top),
        players=tuple(
            player
            if over or open_hands or each == seat
            else attrs.evolve(player, hand=Secret(player.hand.size))
            for each, player in enumerate(one.players)
        ),
    )
    # ending.the_end: is_over depends only on sizes, which the two states share.
    with replaced(_views, is_over=returning(over)):
        views = [view(state, seat, open_hands=open_hands) for state in (one, other)]
    return {_CLAIM: _same(*views)}


def _same(one, other):
    """Field by field, so that a field added to a view is compared too."""
    if isinstance(one, Opaque) or isinstance(other, Opaque):
        return one is other
    if attrs.has(type(one)):
        names = attrs.fields_dict(type(one))
        return all(_same(getattr(one, name), getattr(other, name)) for name in names)
    if isinstance(one, tuple):
        return len(one) == len(other) and all(map(_same, one, other))
    return one == other
