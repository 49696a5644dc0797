"""Arbitrary cards, editions and states, made of stand-ins."""

from itertools import pairwise

from damit._edition import MOST_STACKS

from damit import Dam, Edition, Player, Slot, Stack, State

from .standins import KINDS, AnyCard, Deck, Heap, Opaque
from .unknowns import assume, either, integer, one_of
from .validity import card_watcher, dam_claims, dam_watcher, points_watcher, river_claims

PLAYERS = range(2, 5)
STACKS = range(1, MOST_STACKS + 1)


def any_card():
    return AnyCard(integer(0, len(KINDS) - 1))


def watch_any_card():
    return card_watcher(any_card())


def watch_any_dam():
    return dam_watcher(Dam(integer(), integer()))


def any_deck(watches, top, whole=None):
    """Of any size, even none."""
    size, copies = integer(0), integer()
    on_top = [either((size > place) & watches(item), 1, 0) for place, item in enumerate(top)]
    assume(copies >= sum(on_top))
    return Deck(watches, copies, size, top, whole)


def any_costs():
    """One for each stack, ascending as in every edition."""
    costs = [integer() for _ in range(one_of(STACKS))]
    assume(all(low < high for low, high in pairwise(costs)))
    return costs


def any_full_stacks(watches):
    return tuple(
        Stack(cost, Deck(points_watcher(watches, cost), integer(0), integer(1), top=()))
        for cost in any_costs()
    )


def edition_with(**known):
    """An edition, without its constructor's checks. Reading a field that is not given raises."""
    edition = object.__new__(Edition)
    for name, value in known.items():
        object.__setattr__(edition, name, value)
    return edition


def state_with(any_player, **known):
    """Any number of players and any seat to move. The parts that are not given are opaque."""
    seats = range(one_of(PLAYERS))
    parts = {name: Opaque() for name in ("edition", "row", "pile", "stacks", "discard")} | known
    return State(to_move=one_of(seats), players=tuple(any_player() for _ in seats), **parts)


def player_with(**known):
    return Player(**{name: Opaque() for name in ("hand", "stones", "dams", "garbage")} | known)


def any_river_state(watches):
    """Any state of which `river_claims` hold. Its stacks are opaque."""
    state = state_with(
        lambda: Player(Heap(watches, integer()), integer(), Heap(_nothing, 0), integer()),
        edition=edition_with(cards=Heap(watches, integer()), stones=integer()),
        row=tuple(Slot(any_card(), integer()) for _ in range(4)),
        pile=any_deck(watches, top=(any_card(),)),
        discard=Heap(watches, integer()),
    )
    assume(all(river_claims(state, watches).values()))
    return state


def any_dam_state(watches):
    """Any state of which `dam_claims` hold. Its river cards and stones are opaque."""
    full = any_full_stacks(watches)
    state = state_with(
        lambda: player_with(dams=Heap(watches, integer(0))),
        edition=edition_with(stacks=full),
        stacks=tuple(
            Stack(each.cost, any_deck(each.points.watches, (integer(),), whole=each.points))
            for each in full
        ),
    )
    assume(all(dam_claims(state, watches).values()))
    return state


def _nothing(item):
    return False
