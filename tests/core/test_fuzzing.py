"""Whatever is read, the result is a valid value or an `InvalidDataError`."""

import itertools
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import damit
from damit import Card, Edition, InvalidDataError, Record, State, View, to_data
from damit.testing import actions
from tests import oracle
from tests.core.test_documents import GAME
from tests.core.tools import GONE, changed

CLASSES = [Edition, State, View, Record]
DOCUMENTS = {
    Edition: to_data(GAME.edition),
    State: to_data(GAME),
    View: to_data(damit.view(GAME, 1)),
    Record: to_data(Record(GAME, ["take 1 dispose", "build 3 W3"])),
}
ANY_TEXT = st.text(st.characters() | st.sampled_from("\ud800\udfff\0\ufeff"))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ANY_TEXT | st.sampled_from(Card),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(ANY_TEXT, inner, max_size=4),
    max_leaves=5,
)
TOKENS = [*'[]{}",:\\ \n-.e0', "null", "true", "NaN", "//", '"format"', "\\ud800", "9" * 5000]
NEVER_RIGHT = [-1, 0.5, 1e300, 10**5000, float("nan"), float("inf"), 1j, "\ud800", b"C", {1}, State]
ODD_VALUES = [*NEVER_RIGHT, GONE, None, True, 0, 1.0, "", "G", [], [None], [[]], (), {}, {None: 1}]


def read(call, source, cls):
    """The value, once it has proved valid, or None if it is refused."""
    try:
        value = call(source, cls)
    except InvalidDataError as error:
        message = str(error)
    else:
        assert damit.loads(damit.dumps(value), cls) == value
        if cls is not Edition:
            state = value.start if cls is Record else value
            state = damit.determinize(state, seed=0) if cls is View else state
            assert oracle.is_valid(to_data(state))
        return value
    assert all(line and line.isprintable() for line in message.split("\n"))
    return None


def paths_in(data, path=""):
    """Every place in a document; of a long list, only the first items."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(min(len(data), 2)):
            yield f"{path}{key}"
            yield from paths_in(data[key], f"{path}{key}/")


@settings(max_examples=300)
@given(
    st.binary() | ANY_TEXT | st.lists(st.sampled_from(TOKENS)).map("".join) | JSON.map(json.dumps),
    st.sampled_from(CLASSES),
)
def test_raw_input_is_refused(source, cls):
    assert read(damit.loads, source, cls) is None


@settings(max_examples=300)
@given(st.data(), st.sampled_from(CLASSES), st.sampled_from(["utf-8", "utf-16", "utf-32"]))
def test_a_text_with_a_few_bytes_changed(data, cls, encoding):
    text = bytearray(json.dumps(DOCUMENTS[cls]).encode(encoding))
    start, length = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 4))
    patch = st.binary(max_size=2) | st.sampled_from(TOKENS).map(str.encode)
    text[start : start + length] = data.draw(patch)
    assert isinstance(read(damit.loads, text, cls), cls | None)


@settings(max_examples=300)
@given(st.data(), st.sampled_from(CLASSES), JSON)
def test_a_document_with_one_value_changed(data, cls, value):
    path = data.draw(st.sampled_from(list(paths_in(DOCUMENTS[cls]))))
    document = changed(DOCUMENTS[cls], {path: value})
    assert read(damit.loads, json.dumps(document), cls) == read(damit.from_data, document, cls)


@pytest.mark.parametrize("cls", CLASSES)
def test_every_place_with_every_odd_value(cls):
    """A document within a document has had its own turn."""
    paths = [path for path in paths_in(DOCUMENTS[cls]) if not re.match("(edition|start)/", path)]
    for path, value in itertools.product(paths, ODD_VALUES):
        result = read(damit.from_data, changed(DOCUMENTS[cls], {path: value}), cls)
        assert result is None or value not in NEVER_RIGHT, path


NOTATION = re.compile(r"take [0-4]( dispose)?|build [1-9]\d?( ([ABEMOPW][123]|C|G)){0,20}")
WORDS = [
    "take",
    "BUILD",
    "dispose",
    "0",
    "4",
    "5",
    "-1",
    "\u00b2",
    "9" * 5000,
    "o3",
    "C",
    "O4",
    ",",
]


@settings(max_examples=500)
@given(
    ANY_TEXT
    | st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join)
    | st.builds(
        lambda text, at, patch: text[:at] + patch[:1] + text[at + 1 :],
        actions().map(str),
        st.integers(0, 15),
        ANY_TEXT | st.sampled_from(WORDS),
    )
)
def test_notation(text):
    try:
        action = damit.parse_action(text)
    except InvalidDataError as error:
        message = str(error)
    else:
        assert NOTATION.fullmatch(str(action))
        assert damit.parse_action(str(action)) == action
        return
    assert message.isprintable()
    assert not NOTATION.fullmatch(text)
