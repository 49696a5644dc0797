"""States that differ in one part only, one after another, for a port with a cache that omits it."""

from collections.abc import Iterator
from contextlib import suppress

import attrs

import damit
from damit import Edition, Slot, State

from ..._model.cards import COLLECTOR, GARBAGE
from ..._rules.seats import next_seat
from .rigging import RiggedGame, best_first
from .scene import OutOfReachError, Scene, looking

_DEPTH = 3  # of perft: enough for the order of the pile to matter


def scenes(edition: Edition) -> Iterator[Scene]:
    game = RiggedGame(edition)
    with suppress(OutOfReachError):
        game.gather([*best_first(edition.cards)[:1], COLLECTOR])
    for part, state in _twins(game.state).items():
        requests = looking(state, "legal_actions", "score")
        requests["apply"] = {"state": state, "action": damit.Take(0)}
        requests["view"] = {"state": state, "seat": 0, "open_hands": False}
        requests["perft"] = {"state": state, "depth": _DEPTH}
        yield Scene(
            f"turn.one-action/twin {part}", "it differs from its twins in one part", requests
        )


def _twins(state: State) -> dict[str, State]:
    mover, rival = state.players
    top, below = state.pile[:1], sorted(state.pile[1:], key=lambda card: card != GARBAGE)
    twins = {
        "first": state,
        "garbage next": damit.with_pile(state, [*top, *below]),
        "garbage last": damit.with_pile(state, [*top, *below[::-1]]),
        "garbage on top": damit.with_pile(state, [*below, *top]),
        "row": attrs.evolve(state, row=state.row[::-1]),
        "mover": attrs.evolve(state, to_move=next_seat(state)),
        "seats": attrs.evolve(state, players=(rival, mover)),
        "short pile": attrs.evolve(
            state, pile=top, discard=tuple(sorted(state.discard + state.pile[1:]))
        ),
    }
    first = Slot(state.row[0].card, state.row[0].stones + mover.stones)
    poor = attrs.evolve(mover, stones=0)
    twins["stones"] = attrs.evolve(state, row=(first, *state.row[1:]), players=(poor, rival))
    return twins
