"""Values are frozen, hashable and picklable, and print well."""

import copy
import pickle

import attrs
import pytest

import damit
from damit import Build, Card, Dam, Fault, Reason, State, Take
from tests.core.tools import edition
from tests.support import RECORD

STATE = damit.replay(RECORD)[20]
VIEW = damit.view(STATE, 1)
VALUES = [
    STATE,
    VIEW,
    RECORD,
    edition(name="mine"),
    Take(1),
    Take(1, dispose=True),
    Build(3, ["O1", "C"]),
    STATE.row[0],
    STATE.stacks[1],
    STATE.players[1],
    VIEW.players[0],
    Dam(3, 4),
    damit.score(STATE)[0],
    Fault("seed", "missing"),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_values_are_frozen_and_survive_copying(value):
    with pytest.raises(AttributeError):
        setattr(value, attrs.fields(type(value))[0].name, None)
    pickled = [pickle.loads(pickle.dumps(value, protocol)) for protocol in (0, 2, 5)]
    for twin in (copy.copy(value), copy.deepcopy(value), *pickled):
        assert (type(twin), twin, hash(twin)) == (type(value), value, hash(value))


@pytest.mark.parametrize(
    "value", [*VALUES, Card.COLLECTOR, Reason.GAME_OVER], ids=lambda value: type(value).__name__
)
def test_a_repr_can_be_pasted_back(value):
    assert eval(repr(value), dict(vars(damit))) == value


def test_reprs_are_short():
    assert repr([Take(1), Take(2, True), Build(3, ["o1", "c"]), Card.O3]) == (
        "[Take(1), Take(2, dispose=True), Build(3, ['C', 'O1']), Card.O3]"
    )
    assert repr(STATE).startswith("State(edition=PROVISIONAL, to_move=0, ")
    assert repr(damit.arrange(edition=edition(name="x"))).startswith(
        "State(edition=Edition(name='x'"
    )


def test_the_trees_of_an_edition_are_a_frozen_mapping():
    trees = edition(trees={"O": [2, 1], "A": [3]}).trees
    assert (trees, len(trees), list(trees)) == ({"A": (3,), "O": (1, 2)}, 2, ["A", "O"])
    assert hash(trees) != hash(damit.PROVISIONAL.trees)
    with pytest.raises(TypeError):
        trees["A"] = (1,)


def test_a_state_holds_no_history():
    """So copying or applying is no slower late in a game: the same state can be made afresh."""
    late = damit.replay(RECORD)[-2]
    fresh = damit.loads(damit.dumps(late), State)
    assert set(vars(late)) == set(damit.to_data(late)) - {"format"}
    assert repr(late) == repr(fresh)
    assert len(pickle.dumps(late)) < 2 * len(pickle.dumps(RECORD.start))
    assert copy.deepcopy(late) is late


@pytest.mark.parametrize(
    ("error", "message", "parts"),
    [
        (
            damit.IllegalActionError("no", Reason.STACK_EMPTY, 3),
            "no",
            {"reason": "stack-empty", "rule": "build.stack", "index": 3},
        ),
        (
            damit.InvalidDataError(Fault("a", "bad"), Fault("", "worse")),
            "a: bad\nworse",
            {"path": "a", "faults": (Fault("a", "bad"), Fault("", "worse"))},
        ),
    ],
    ids=["illegal", "invalid"],
)
def test_errors_pickle(error, message, parts):
    for each in (error, pickle.loads(pickle.dumps(error)), type(error)(*error.args)):
        assert isinstance(each, damit.DamitError)
        assert isinstance(each, ValueError)
        assert (str(each), vars(each)) == (message, parts)


def test_the_river_is_the_row_and_the_top_of_the_pile():
    """setup.river"""
    state = damit.arrange(row=["O1", "G", "C", "W3"], row_stones=[0, 2], pile=["P2", "A1"])
    for table in (state, damit.view(state, 0)):
        assert [slot.card for slot in table.river] == ["O1", "G", "C", "W3", "P2"]
        assert [slot.stones for slot in table.river] == [0, 2, 0, 0, 0]
    finished = damit.arrange(pile=[])
    assert finished.river == finished.row


def test_a_stack_takes_a_list():
    assert {damit.Stack(3, [4, 3, 2])} == {damit.PROVISIONAL.stacks[0]}


@pytest.mark.parametrize(
    "name",
    ["__setitem__", "__delitem__", "__ior__", "clear", "pop", "popitem", "setdefault", "update"],
)
def test_the_trees_of_an_edition_are_frozen(name):
    with pytest.raises(TypeError, match=r"^the trees of an edition cannot be changed$"):
        getattr(damit.PROVISIONAL.trees, name)("O")
