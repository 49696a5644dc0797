"""The theorems that `State` accepts exactly the specification's valid states."""

from functools import partial

import attrs

import damit

from . import plumbing, spec, translation  # noqa: F401 (the summaries register themselves)
from .evaluator.facts import know, new_index
from .evaluator.terms import le, lt, unknown
from .evaluator.values import Copies, Obj, Seq, Stretch, sequence
from .stating import already_proved, assume, theorem
from .unknowns import MAKERS, card, count


@attrs.frozen
class Parts:
    """The arguments of `State`. They have the right types, and nothing else is known of them."""

    edition: damit.Edition
    to_move: int
    row: tuple
    pile: tuple
    stacks: tuple
    discard: tuple
    players: tuple


def _up_to(name, items):
    return sequence([Copies(lt(n, unknown(name)), item) for n, item in enumerate(items)])


def _stack(number):
    """Its points end at the same index as the edition's, so that facts about both can meet."""
    name, index = f"stack{number}", new_index()
    start, stop = unknown(f"{name}.start"), count(f"{name}.size")
    know(le(start, stop))
    points = Seq([Stretch(start, stop, index, unknown(f"{name}.given", index), name)])
    return Obj(damit.Stack, {"cost": unknown(f"{name}.given_cost"), "points": points})


def _parts(unknowns, seats=None):
    def player(seat):
        fields = {name: unknown(f"{name}{seat}") for name in ("stones", "garbage")}
        hand = unknowns.any_number_of(f"hand{seat}", card)
        return Obj(damit.Player, fields | {"hand": hand, "dams": unknowns.dams(seat)})

    row = [{"card": card(f"row{n}"), "stones": unknown(f"row{n}.stones")} for n in range(5)]
    fields = {
        "edition": unknowns.edition,
        "to_move": unknown("to_move"),
        "row": _up_to("slots", [Obj(damit.Slot, slot) for slot in row]),
        "pile": unknowns.any_number_of("pile", card),
        "stacks": _up_to("given_stacks", map(_stack, range(unknowns.stack_count + 1))),
        "discard": unknowns.any_number_of("discard", card),
        "players": tuple(map(player, range(seats or unknowns.seats))),
    }
    return Obj(Parts, fields)


FIELDS = tuple(attrs.fields_dict(Parts))
PARTS = {
    "parts of a state": _parts,
    "one player's state": partial(_parts, seats=1),
    "five players' state": partial(_parts, seats=5),
}
MAKERS.update(PARTS)


def heap(cards):
    """Sorted. No valid state has too many cards in a heap, so one such heap stands for all."""
    found = translation.heap(cards, spec.MOST_CARDS)
    return ("C",) * (spec.MOST_CARDS + 1) if found is translation.BAD else found


def tidied(parts):
    model = translation.table(parts, translation.codes(parts.pile), damit.Player)
    players = [
        attrs.evolve(x, hand=heap(y.hand))
        for x, y in zip(model.players, parts.players, strict=True)
    ]
    return attrs.evolve(model, discard=heap(parts.discard), players=tuple(players))


def recall_what_equal_heaps_share(these, those):
    """They have one size, and what holds of each item of one holds of each of the other."""

    def in_range(dams):
        return all(1 <= c <= spec.HIGHEST_COST and 0 <= n <= spec.MOST_POINTS for c, n in dams)

    if spec.same_dams(these, those):
        already_proved(len(these) == len(those) and in_range(these) == in_range(those))


def meaning(parts):
    model = tidied(parts)
    assume(spec.is_valid_edition(model.edition))
    return model


def made_of(parts):
    return damit.State(**{name: getattr(parts, name) for name in FIELDS})


@theorem("State", parts=["parts of a state"], shortcut=True)
def a_valid_state_is_accepted_and_tidied(parts):
    model = meaning(parts)
    assume(spec.is_valid(model))
    assert len(sorted(model.pile)) == len(model.pile)  # tells the solver that its counts add up
    recall_what_equal_heaps_share(spec.dams_won(model), spec.dams_gone(model))
    assert translation.state(made_of(parts)) == model


@theorem("State", parts=PARTS, shortcut=True)
def an_invalid_state_is_refused(parts):
    model = meaning(parts)
    try:
        made_of(parts)
    except damit.InvalidDataError:
        return
    assert spec.is_valid(model)
