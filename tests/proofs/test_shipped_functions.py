"""The evaluator agrees with CPython on the shipped functions; the unknowns cover real values."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import damit
from damit import Build, Stack, Take, testing

from . import spec, translation
from .comparing import Evaluated
from .evaluator.values import subclass_of
from .examples import raw
from .unknowns import Unknowns

pytestmark = pytest.mark.once

SMALL = damit.Edition(
    name="small",
    trees={"A": [1, 3], "O": [2, 2, 3]},
    collectors=4,
    garbage=3,
    stones=2,
    stacks=[Stack(2, (5, 3, 3)), Stack(5, (7,))],
)
STATES = testing.states(players=3, edition=SMALL)
ODD = st.sampled_from([-1, 5, 100, True, None, "0", 1.0])
SEATS = st.sampled_from([0, 1, 2, None, ...]) | ODD
CARDS = st.lists(st.sampled_from([*SMALL.cards, "o2", "X", None]), max_size=3)


def actions(state, cls):
    well_formed = testing.actions(state).filter(lambda action: type(action) is cls)
    unchecked = st.just(subclass_of(cls))
    if cls is Take:
        return well_formed | st.builds(raw, unchecked, position=ODD, dispose=st.booleans())
    return well_formed | st.builds(raw, unchecked, cost=st.integers(0, 5), cards=CARDS)


def play(state, action, seat):
    try:
        return damit.apply(state, action, seat=seat)
    except damit.IllegalActionError as error:
        return error.reason
    except damit.InvalidDataError:
        return "bad"


def look(state, seat):
    try:
        seen = damit.view(state, seat)
    except damit.InvalidDataError:
        return "bad"
    return seen, damit.is_over(seen), damit.score(seen), damit.tiebreaks(seen), damit.winners(seen)


def deal(edition, any_cards):
    try:
        return damit.new_game(3, deck=any_cards, edition=edition)
    except damit.InvalidDataError:
        return "bad"


def is_valid(state):
    return spec.is_valid(translation.state(state))


def and_more(*makers):
    return STATES.flatmap(lambda x: st.tuples(st.just(x), *[make(x) for make in makers]))


DECKS = st.permutations(SMALL.cards).map(tuple)
CALLS = {
    "take": (play, "state any_take seat", and_more(lambda x: actions(x, Take), lambda _: SEATS)),
    "build": (
        play,
        "state any_build seat",
        and_more(lambda x: actions(x, Build), lambda _: st.just(...)),
    ),
    "look": (look, "state seat", and_more(lambda _: SEATS)),
    "deal": (
        deal,
        "edition any_cards",
        st.tuples(st.just(SMALL), DECKS | DECKS.map(lambda x: x[1:])),
    ),
    "valid": (is_valid, "state", and_more()),
}


@pytest.mark.parametrize("name", CALLS)
def test_the_evaluator_allows_what_cpython_does(name):
    function, unknowns, arguments = CALLS[name]
    evaluated = Evaluated(function, lambda: list(map(Unknowns(3, 2).make, unknowns.split())))

    @settings(max_examples=15)
    @given(arguments)
    def compare(values):
        assert evaluated.agrees(*values) is True

    compare()


def test_the_comparison_can_fail():
    evaluated = Evaluated(look, lambda: list(map(Unknowns(3, 2).make, ["state", "seat"])))
    evaluated.function = lambda state, seat: look(state, 1)
    assert evaluated.agrees(damit.new_game(3, seed=1, edition=SMALL), 0) is False


@given(testing.states(edition=testing.editions()))
def test_what_the_library_calls_valid_is_valid_for_the_proofs(state):
    assert is_valid(state)


STATE = damit.arrange(hands=[["A1", "C"], []], built=[[3], []], stones=[8, 0])
FIRST, SECOND = STATE.players
BROKEN = {
    "a card is lost": {"pile": STATE.pile[1:]},
    "a stone too many": {"row": (damit.Slot(STATE.row[0].card, 1), *STATE.row[1:])},
    "a debt": {"players": (attrs.evolve(FIRST, stones=9), attrs.evolve(SECOND, stones=-1))},
    "no such seat": {"to_move": 2},
    "a dam twice": {"players": (FIRST, attrs.evolve(SECOND, dams=FIRST.dams))},
    "from the bottom": {
        "players": (attrs.evolve(FIRST, dams=(damit.Dam(3, 2),)), SECOND),
        "stacks": (Stack(3, (4, 3)), *STATE.stacks[1:]),
    },
}


@pytest.mark.parametrize("fault", BROKEN)
def test_what_the_library_refuses_is_not_valid_for_the_proofs(fault):
    assert not is_valid(raw(damit.State, **vars(STATE) | BROKEN[fault]))
    with pytest.raises(damit.InvalidDataError):
        attrs.evolve(STATE, **BROKEN[fault])
