"""The sequence of legal actions, against all that the specification does not refuse."""

import pickle
import random
from collections.abc import Sequence
from itertools import product

import attrs
import pytest

import damit
from damit import Build, Stack, Take, arrange, legal_actions, parse_action, to_data, view
from tests import oracle
from tests.core.tools import edition, holding
from tests.support import FULLEST_HAND

DEAR = edition(collectors=200, stacks=[Stack(cost, (1,)) for cost in (1, 2, 4, 14, 15, 20, 21)])
POSITIONS = {
    "takes": holding("C", row=["G", "A1", "G"]),
    "exact": holding("O3"),
    "copies": holding("A1 A1 A3 C C O2 O2", row=["G"], stones=[1, 7]),
    "gaps": holding("A3 B1 B2 E3 W2 W3", built=[[3, 3, 3], [7, 7, 7]]),
    "ones": holding("A1 B1 C E1 M1 O1 P1 W1", built=[[3, 3, 3], [5, 5, 5]]),
    "threes": holding("A3 B3 E3 M3 O3 P3 W3", edition=DEAR, built=[[1], [4]]),
    "collectors": holding("A1 O3 " + "C " * 40, edition=DEAR),
    "seat 2": arrange(players=3, to_move=2, hands=[["C"], [], ["A1", "B2", "E3", "M1"]]),
}
MIXED = POSITIONS["copies"]


def listing(state, minimal=False):
    texts = oracle.legal_actions(to_data(state))
    kept = [text for text in texts if not minimal or "take" in text or oracle.is_minimal(text)]
    return [parse_action(text) for text in kept]


@pytest.mark.parametrize("minimal", [False, True])
@pytest.mark.parametrize("state", POSITIONS.values(), ids=POSITIONS)
def test_the_order_and_the_members(state, minimal):
    expected = listing(state, minimal)
    actions = legal_actions(state, minimal=minimal)
    assert isinstance(actions, Sequence)
    assert (len(actions), list(actions)) == (len(expected), expected)
    assert len(legal_actions(view(state, state.to_move), minimal=minimal)) == len(expected)
    assert [action for action in listing(state) if action in actions] == expected


@pytest.mark.parametrize("minimal", [False, True])
@pytest.mark.parametrize(
    "state", [*POSITIONS.values(), holding("O3", pile=[])], ids=[*POSITIONS, "over"]
)
def test_only_the_seat_to_move_has_actions(state, minimal):
    for seat in (*range(len(state.players)), None):
        expected = listing(state, minimal) if seat == state.to_move else []
        assert legal_actions(view(state, seat), minimal=minimal) == expected


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("name", ["takes", "exact", "copies"])
def test_it_survives_pickle(name, protocol):
    actions = pickle.loads(pickle.dumps(legal_actions(POSITIONS[name]), protocol))
    assert list(actions) == listing(POSITIONS[name])


@pytest.mark.parametrize("minimal", [False, True])
@pytest.mark.parametrize("name", ["takes", "exact", "copies"])
def test_it_behaves_as_a_list_does(name, minimal):
    state = POSITIONS[name]
    actions, expected = legal_actions(view(state, 0), minimal=minimal), listing(state, minimal)
    size = len(expected)
    assert [actions[index] for index in range(-size, size)] == expected * 2
    assert list(reversed(actions)) == expected[::-1]
    assert [actions.index(action) for action in expected] == list(range(size))
    assert {actions.count(action) for action in expected} == {1}
    assert random.Random(1).choice(actions) == random.Random(1).choice(expected)
    for part in product([None, 2, -3], [None, 4, -1, 999], [None, 3, -2]):
        assert list(actions[slice(*part)]) == expected[slice(*part)]
    for index in (size, -size - 1, 10**30):
        with pytest.raises(IndexError):
            actions[index]
    for index in (1.0, "1", None):
        with pytest.raises(TypeError):
            actions[index]
    for stranger in (Take(1, dispose=True), Build(3, ["W3"]), "take 0", None, []):
        assert (stranger in actions, actions.count(stranger)) == (False, 0)


def test_index_looks_only_between_start_and_stop():
    actions = legal_actions(MIXED)
    assert actions.index(actions[5], 5, 6) == actions.index(actions[5], -len(actions), -1) == 5
    for value, *bounds in [(actions[5], 6), (actions[5], 0, 5), (Take(4),), ("take 0",)]:
        with pytest.raises(ValueError, match=r"^.+\S is not among these actions$"):
            actions.index(value, *bounds)
    with pytest.raises(IndexError, match=rf"^there are {len(actions)} legal actions$"):
        actions[len(actions)]


@pytest.mark.parametrize("name", ["takes", "copies"])
def test_it_compares_and_hashes_by_its_actions(name):
    actions, expected = legal_actions(POSITIONS[name]), listing(POSITIONS[name])
    for same in (expected, tuple(expected), legal_actions(view(POSITIONS[name], 0))):
        assert (actions == same, same == actions, actions != same) == (True, True, False)
    for other in (expected[:-1], expected[::-1], set(expected), None):
        assert (actions == other, actions != other) == (False, True)
    assert hash(actions) == hash(tuple(expected))


def test_takes_for_every_river_and_purse():
    box = edition(trees={"A": [1] * 5}, collectors=1, garbage=5)
    for river, stones, hand in product(product(["A1", "G"], repeat=5), range(9), ([], ["C"])):
        state = arrange(
            edition=box,
            row=river[:4],
            pile=river[4:],
            stones=[stones, 8 - stones],
            hands=[hand, []],
        )
        assert list(legal_actions(state)) == listing(state)


def test_the_fullest_hand_is_indexed_and_searched():
    actions = legal_actions(arrange(hands=[FULLEST_HAND, []]))
    indices = sorted(random.Random(0).sample(range(len(actions)), 10))
    assert [actions.index(actions[index]) for index in indices] == indices
    assert actions[-1] == Build(11, ["M3", "O3", "P3", "W3"])


def test_the_repr_counts_all_and_shows_twelve():
    def shown(hand, **parts):
        return repr(legal_actions(holding(hand, **{"stones": [0, 8]} | parts)))

    assert shown("", pile=[]) == "<0 legal actions>"
    assert shown("") == "<1 legal action: take 0>"
    assert shown("O3") == "<2 legal actions: take 0, build 3 O3>"
    for stones, size, tail in [(0, 12, ">"), (1, 13, ", ...>")]:
        state = holding("A3 B3 E3", stones=[stones, 8 - stones], built=[[7, 7, 7], [9, 9, 9]])
        first = ", ".join(map(str, listing(state)[:12]))
        assert repr(legal_actions(state)) == f"<{size} legal actions: {first}{tail}"
    assert shown(" ".join(FULLEST_HAND)).startswith("<202,943 legal actions: take 0, build 3 A1 ")


def test_a_hand_of_hundreds_of_collectors_stays_small():
    """build.size"""
    edition = attrs.evolve(damit.PROVISIONAL, collectors=240)
    actions = damit.legal_actions(damit.arrange(hands=[["A1"] + ["C"] * 240, []], edition=edition))
    assert actions == damit.legal_actions(damit.arrange(hands=[["A1"] + ["C"] * 7, []]))
    assert len(pickle.dumps(actions)) < 20_000


def test_its_class_makes_an_equal_sequence_from_a_list():
    """pydantic copies a sequence so."""
    actions = legal_actions(MIXED)
    copy = type(actions)(list(actions))
    assert copy == actions
    assert [copy.index(action) for action in actions] == list(range(len(actions)))
    assert Build(3, []) not in copy
