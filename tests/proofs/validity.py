"""The theorems that `State` accepts exactly the specification's valid states."""

import attrs

import damit
from damit._model.cards import read_card, read_cards

from . import plumbing, spec, translation  # noqa: F401 (the summaries register themselves)
from .evaluator.facts import know, new_index
from .evaluator.terms import le, lt, unknown
from .evaluator.values import Copies, Obj, Seq, Stretch, pieces, sequence
from .stating import already_proved, assume, theorem, tried
from .theorems import READING_HEAPS, refuses_its_arguments
from .unknowns import MAKERS, card, count, some_stacks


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
    return unknown(f"{name}.given_cost"), points


def _slots(number):
    names = [f"row{n}" for n in range(number)]
    return tuple(
        Obj(damit.Slot, {"card": card(x), "stones": unknown(f"{x}.stones")}) for x in names
    )


def _parts(unknowns):
    """With as many players, slots and stacks as there should be."""

    def player(seat):
        fields = {name: unknown(f"{name}{seat}") for name in ("stones", "garbage")}
        hand = unknowns.any_number_of(f"hand{seat}", card)
        return Obj(damit.Player, fields | {"hand": hand, "dams": unknowns.dams(seat)})

    fields = {
        "edition": unknowns.edition,
        "to_move": unknown("to_move"),
        "row": _slots(4),
        "pile": unknowns.any_number_of("pile", card),
        "stacks": some_stacks(map(_stack, range(unknowns.stack_count))),
        "discard": unknowns.any_number_of("discard", card),
        "players": tuple(map(player, range(unknowns.seats))),
    }
    return Obj(Parts, fields)


def _misshapen(unknowns):
    """With from no slots and stacks to one too many."""
    fields = _parts(unknowns).fields
    stacks = [
        part.item for part in pieces(some_stacks(map(_stack, range(unknowns.stack_count + 1))))
    ]
    return Obj(
        Parts, fields | {"row": _up_to("slots", _slots(5)), "stacks": _up_to("given", stacks)}
    )


FIELDS = tuple(attrs.fields_dict(Parts))
MAKERS.update({"parts of a state": _parts, "misshapen": _misshapen})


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


def recall_that_the_dams_won_are_the_editions(model):
    """So they keep to its limits. This is trusted: the solver cannot compare such lists."""
    won = spec.dams_won(model)
    already_proved(len(won) <= spec.MOST_STACKS * spec.MOST_IN_A_STACK)
    already_proved(all(1 <= x <= spec.HIGHEST_COST and 0 <= n <= spec.MOST_POINTS for x, n in won))


def meaning(parts):
    model = tidied(parts)
    assume(spec.is_valid_edition(model.edition))
    return model


def made_of(parts):
    return damit.State(**{name: getattr(parts, name) for name in FIELDS})


@theorem("State", parts=["parts of a state"], shortcut=True, stepwise=True)
def a_valid_state_is_accepted_and_tidied(parts):
    model = meaning(parts)
    assume(spec.is_valid(model))
    for kind in spec.KINDS:  # steps for the solver
        assert model.pile.count(kind) <= model.edition.cards.count(kind)
    assert len(sorted(model.pile)) == len(model.pile) <= spec.MOST_CARDS
    recall_that_the_dams_won_are_the_editions(model)
    assert translation.state(made_of(parts)) == model


@theorem("State", parts=["parts of a state"], shortcut=True, stepwise=True)
def an_invalid_state_is_refused(parts):
    model = meaning(parts)
    try:
        made_of(parts)
    except damit.InvalidDataError:
        return
    for kind in spec.KINDS:  # steps for the solver
        assert spec.river_cards(model).count(kind) == model.edition.cards.count(kind)
    assert spec.same_dams(spec.dams_won(model), spec.dams_gone(model))
    assert spec.is_valid(model)


@theorem("State", parts=["misshapen"], shortcut=True)
def a_state_of_the_wrong_shape_is_refused(parts):
    for seats in (0, 1, 5):
        players = (parts.players * 3)[:seats]
        assert refuses_its_arguments(lambda x=players: made_of(attrs.evolve(parts, players=x)))
    assume(len(parts.row) != 4 or len(parts.stacks) != len(parts.edition.stacks))
    assume(spec.is_valid_edition(translation.edition(parts.edition)))
    assert refuses_its_arguments(lambda: made_of(parts))


@theorem(*READING_HEAPS)
def cards_are_read_as_they_are(any_cards):
    assert all(read_card(each) is each for each in damit.Card)
    if len(any_cards) > spec.MOST_CARDS:
        assert refuses_its_arguments(lambda: read_cards(any_cards))
    else:
        assert translation.codes(read_cards(any_cards)) == translation.codes(any_cards)


def _nearly(value):
    """Each value that differs from this one by one small change."""
    if type(value) is int:
        yield from (value - 1, value + 1)
    elif type(value) is damit.Card:
        yield from (damit.Card.GARBAGE, damit.Card.W3)
    elif type(value) is tuple:
        yield from (value[1:], value[:-1], value + value[-1:], value[::-1])
        for place, item in enumerate(value[:5]):
            yield from ((*value[:place], x, *value[place + 1 :]) for x in _nearly(item))
    elif not isinstance(value, damit.Edition):
        for name, field in attrs.asdict(value, recurse=False).items():
            yield from (attrs.evolve(value, **{name: x}) for x in _nearly(field))


def _samples():
    for seats in (2, 3, 4):
        state = damit.new_game(seats, seed=seats, first=seats - 1)
        while not damit.is_over(state):
            if state.pile_size % 20 == 1:
                parts = Parts(**{name: getattr(state, name) for name in FIELDS})
                yield from ((each,) for each in (parts, *_nearly(parts)))
            state = damit.apply(state, damit.legal_actions(state)[-1])


@tried("State", samples=_samples)
def state_accepts_the_valid_samples_alone(parts):
    """The solver is slow to find a wrong state that is accepted. This finds the plain ones."""
    if spec.is_valid(model := tidied(parts)):
        assert translation.state(made_of(parts)) == model
    else:
        assert refuses_its_arguments(lambda: made_of(parts))
