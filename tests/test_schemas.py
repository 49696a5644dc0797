"""The JSON Schemas of the documents. Those of the protocol are tested with the vectors."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from jsonschema import Draft202012Validator

import damit
from damit.schemas import NAMES, schema
from damit.testing import actions, editions, states
from tests.core.tools import GONE, changed, complaint
from tests.support import DATA

DOCUMENTS = ("edition", "state", "view", "record")
VALIDATORS = {name: Draft202012Validator(schema(name)) for name in DOCUMENTS}


def sample(name):
    return json.loads((DATA / "formats" / f"{name}-1.json").read_text("utf-8"))


@pytest.mark.parametrize("name", NAMES)
def test_a_schema_stands_alone_and_describes_each_part(name):
    whole = schema(name)
    Draft202012Validator.check_schema(whole)
    used = {part.partition('"')[0] for part in json.dumps(whole).split('"#/$defs/')[1:]}
    assert used == set(whole["$defs"])
    assert all(part["description"] for part in [whole, *whole["$defs"].values()])


def test_the_parts_of_a_state():
    assert list(schema("state")["$defs"]) == [
        *("Card", "Dam", "Edition", "FullStack", "Player", "Slot", "Stack", "Trees")
    ]


@settings(max_examples=8)
@given(states(edition=editions()), actions())
def test_what_damit_writes_fits(state, action):
    values = [state.edition, state, damit.view(state, 0), damit.Record(state, [action])]
    for name, value in zip(DOCUMENTS, values, strict=True):
        VALIDATORS[name].validate(damit.to_data(value))


STACK = {"cost": 1, "points": [0]}


@pytest.mark.parametrize(
    ("name", "path", "fits", "does_not"),
    [
        ("edition", "stacks", [STACK] * 9, [STACK] * 10),
        ("edition", "stacks", [STACK], []),
        ("edition", "stacks/0/points", [999] * 20, [999] * 21),
        ("edition", "stacks/0/points", [0], []),
        ("edition", "stacks/0/points/0", 999, 1000),
        ("edition", "stacks/0/cost", 21, 22),
        ("edition", "trees", {"O": [3]}, {"X": [3]}),
        ("edition", "trees/O", GONE, [4]),
        ("edition", "name", "n" * 100, "n" * 101),
        ("state", "stacks", [STACK] * 9, [STACK] * 10),
        ("state", "stacks/0/points", [], [1] * 21),
        ("state", "row/0/stones", 80, 81),
        ("state", "players/0/hand", ["C"] * 300, None),
        ("state", "format", "damit-state/1", "damit-view/1"),
        ("view", "players/0/hand", None, GONE),
        ("view", "pile_top", None, "o3"),
        ("view", "seat", 3, 4),
        ("record", "actions/0", "take 4 dispose", "take 5"),
        ("record", "actions/0", "build 99" + " C" * 20, "build 99" + " C" * 21),
        ("record", "actions/0", "build 1", "build 100"),
    ],
)
def test_each_limit_is_kept(name, path, fits, does_not):
    assert VALIDATORS[name].is_valid(changed(sample(name), {path: fits}))
    assert not VALIDATORS[name].is_valid(changed(sample(name), {path: does_not}))


def test_a_caller_may_change_its_copy():
    first = schema("state")
    wanted = json.dumps(first)
    first["properties"]["pile"]["items"].clear()
    assert json.dumps(schema("state")) == wanted


@pytest.mark.parametrize("name", ["State", "card", None, ["state"]])
def test_another_name_is_refused(name):
    assert complaint(schema, name).startswith("name: expected one of edition, state, view, record")


def test_the_schemas_need_neither_the_checker_nor_a_file():
    """A frozen program has damit's code, and none of its data."""
    program = f"""
import sys
sys.modules["damit.conformance"] = None
from damit.schemas import schema
sys.addaudithook(lambda event, arguments: event == "open" and sys.exit(arguments[0]))
print(len([schema(name) for name in {NAMES}]))
"""
    assert int(subprocess.check_output([sys.executable, "-c", program])) == len(NAMES)


def test_the_schemas_need_no_extra():
    program = """
import sys
sys.modules.update(dict.fromkeys(["click", "hypothesis", "numpy", "pydantic", "rich"]))
from damit.schemas import NAMES, schema
print(len([schema(name) for name in NAMES]))
"""
    assert int(subprocess.check_output([sys.executable, "-c", program])) == len(NAMES)
