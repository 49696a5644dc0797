"""The classes and the parameters are those that the theorems take them to be."""

import inspect

import damit
from damit import Card, Reason
from damit._fast.listing import Takes, TakesAndBuilds

from .. import spec, translation
from ..stating import enumeration

# The theorems pass every argument, so these are their names and what leaving one out means.


class Signatures:
    def new_game(players, *, seed=None, deck=None, first=0, edition=damit.PROVISIONAL): ...
    def apply(state, action, *, seat=...): ...
    def why_illegal(state_or_view, action): ...
    def legal_actions(state_or_view, *, minimal=False): ...
    def is_over(state_or_view): ...
    def score(state_or_view): ...
    def tiebreaks(state_or_view): ...
    def winners(state_or_view): ...
    def view(state, seat, *, open_hands=False): ...
    def with_pile(state, cards): ...
    def addable(hand, chosen): ...
    def best_dam(hand, chosen=()): ...
    def Take(self, position, dispose=False): ...
    def Build(self, cost, cards): ...


def _signature(function):
    code, keywords = function.__code__, function.__kwdefaults__ or {}
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    defaults = [*map(id, function.__defaults__ or ())], {x: id(y) for x, y in keywords.items()}
    stars = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    return names, code.co_argcount, code.co_posonlyargcount, stars, defaults


_SIGNED = [name for name in vars(Signatures) if not name.startswith("_")]


def _public_functions(long):
    return [(name,) for name in _SIGNED]


@enumeration(*_SIGNED, cases=_public_functions)
def the_parameters_are_as_documented(name):
    public = getattr(damit, name)
    function = public.__init__ if isinstance(public, type) else public
    assert _signature(function) == _signature(getattr(Signatures, name))


# The theorems look at these fields. Any other could hold what nobody has checked, such as a secret.
FIELDS = {
    damit.Take: "position dispose",
    damit.Build: "cost cards",
    damit.Edition: "name trees collectors garbage stones stacks",
    damit.Stack: "cost points",
    damit.Slot: "card stones",
    damit.Dam: "cost points",
    damit.Player: "hand stones dams garbage",
    damit.PlayerView: "hand hand_size stones dams garbage",
    damit.Score: "dam_points stone_points penalty total",
    damit.State: "edition to_move row pile stacks discard players",
    damit.View: "edition seat to_move row pile_top pile_size stacks discard players",
    Takes: "",
    TakesAndBuilds: "takes hand costs minimal first counts size",
}


def _once(long):
    return [()]


@enumeration(*_SIGNED, "State", "View", cases=_once)
def the_values_have_no_other_fields():
    assert len(FIELDS) == 13
    for cls, fields in FIELDS.items():
        slots = [
            x for base in cls.__mro__ for x in vars(base).values() if inspect.ismemberdescriptor(x)
        ]
        assert sorted(slot.__name__ for slot in slots) == sorted(fields.split()), cls
        assert all(getattr(cls, slot.__name__) is slot for slot in slots), cls
        assert cls.__dictoffset__ == 0, cls


@enumeration(*_SIGNED, cases=_once)
def the_cards_and_reasons_have_their_names():
    names = {"C": "COLLECTOR", "G": "GARBAGE"}
    assert list(Card.__members__) == [names.get(kind, kind) for kind in spec.KINDS]
    for kind in spec.KINDS:
        card = getattr(Card, names.get(kind, kind))
        assert card is Card(kind) and card == card.value == translation.code(card) == kind
        assert card.species == (None if kind in names else kind[0])
        assert translation.whole(card.build_value) == spec.VALUE[kind]
    assert len(Reason.__members__) == 11
    for name in Reason.__members__:
        reason = getattr(Reason, name)
        assert reason == reason.value == str(reason) == name.lower().replace("_", "-")


@enumeration(*_SIGNED, cases=_once)
def the_errors_are_of_two_kinds():
    for error in (damit.IllegalActionError, damit.InvalidDataError):
        assert error.__bases__ == (damit.DamitError, ValueError)


@enumeration(*_SIGNED, cases=_once)
def the_built_in_editions_are_the_specified():
    for box, wanted in zip((damit.PROVISIONAL, damit.PROVISIONAL_2), spec.BUILT_IN, strict=True):
        assert type(box) is damit.Edition and spec.is_valid_edition(wanted)
        assert translation.edition(box) == wanted and list(box.trees) == list(spec.SPECIES)
        for values in box.trees.values():
            assert translation.exactly(tuple, values) == (1, 1, 2, 2, 3, 3)
            assert {*map(type, values)} == {int}
