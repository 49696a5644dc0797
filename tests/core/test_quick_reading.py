"""The quick readers take all that damit writes, and never differ from the careful ones."""

import itertools
import json
from collections import UserString

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import damit
from damit import Edition, InvalidDataError, Record, State, from_data, to_data
from damit._fast.reading import NotCleanError, is_tame
from damit._formats import json_text
from damit._formats.readers import CAREFUL, QUICK
from damit._model import constants
from damit.testing import editions, states
from tests.core.test_fuzzing import CLASSES, DOCUMENTS, TOKENS, paths_in
from tests.core.tools import GONE, changed

LIMITS = {value for value in vars(constants).values() if isinstance(value, int)}
NEAR_LIMITS = sorted({0, *LIMITS, *(limit + 1 for limit in LIMITS)})


def result(read, *arguments):
    """A repr tells 1 from True and 1.0, a card from its code, and the order of the species."""
    try:
        return repr(read(*arguments))
    except InvalidDataError as error:
        return error.faults


def assert_the_same(data, cls):
    assert result(from_data, data, cls) == result(CAREFUL[cls], data), data


def part_at(data, path):
    for step in path.split("/"):
        data = data[int(step) if step.isdigit() else step]
    return data


def near_misses(part):
    """What might pass for this part of a document."""
    yield from (GONE, None, -1, [[]])
    if isinstance(part, int):
        yield from (part - 1, part + 1, float(part), bool(part), str(part))
    elif isinstance(part, str):
        yield from (part.lower(), part + " ", part[:-1], UserString(part), "G", "O3")
    elif isinstance(part, list):
        yield from (part[::-1], part[1:], part + part[:1], part[:1] * len(part), [], tuple(part))
        yield "".join(map(str, part))
    elif isinstance(part, dict):
        yield from (dict(reversed(part.items())), part | {"Z": [1]}, list(part))
        yield {key.lower(): item for key, item in part.items()}


@settings(max_examples=40)
@given(states(edition=editions()), st.data())
def test_any_document_and_its_near_misses(state, data):
    record = Record(state, damit.legal_actions(state)[-2:])
    for value in (state.edition, state, damit.view(state, 0), record):
        clean, cls = to_data(value), type(value)
        assert repr(QUICK[cls](clean)) == repr(value)
        path = data.draw(st.sampled_from(list(paths_in(clean))))
        for miss in near_misses(part_at(clean, path)):
            assert_the_same(changed(clean, {path: miss}), cls)


@pytest.mark.parametrize("cls", CLASSES)
def test_every_place_with_every_near_miss(cls):
    clean = DOCUMENTS[cls]
    for path in paths_in(clean):
        if not path.startswith(("edition/", "start/")):
            for miss in near_misses(part_at(clean, path)):
                assert_the_same(changed(clean, {path: miss}), cls)


@pytest.mark.parametrize("size", NEAR_LIMITS)
def test_every_limit_of_an_edition(size):
    """An edition has no check of its whole that would catch a wrong limit in a part."""
    few = min(size, 400)
    for changes in [
        *({key: size} for key in ("stones", "stacks/4/cost", "stacks/0/points/0", "trees/A/5")),
        {"trees": {}, "collectors": size, "garbage": 0},
        {"trees": {}, "collectors": 0, "garbage": size},
        {"trees": {"O": [1] * few}, "collectors": 0, "garbage": 0},
        {"trees": {"O": [1]}, "collectors": size - 2, "garbage": 1},
        {"name": "n" * few},
        {"stacks/0/points": [1] * few},
        {"stacks": [{"cost": cost + 1, "points": [1]} for cost in range(few)]},
    ]:
        assert_the_same(changed(DOCUMENTS[Edition], changes), Edition)


def test_a_pile_that_is_too_long():
    with pytest.raises(NotCleanError):
        QUICK[State](DOCUMENTS[State] | {"pile": ["C"] * (constants.MOST_CARDS + 1)})


@pytest.mark.once
def test_a_record_that_is_too_long():
    actions = ["take 0"] * (constants.MOST_IN_A_RECORD + 1)
    assert_the_same(DOCUMENTS[Record] | {"actions": actions}, Record)


@pytest.mark.parametrize("path", ["start/pile", "start/row", "start/edition/trees/A", "actions"])
def test_an_iterator_is_left_whole_for_the_careful_reader(path):
    clean = DOCUMENTS[Record]
    data = changed(clean, {path: iter(part_at(clean, path))})
    with pytest.raises(NotCleanError):
        QUICK[Record](data)
    assert to_data(from_data(data, Record)) == clean


def test_a_value_shares_nothing_with_its_data():
    data = json.loads(json.dumps(DOCUMENTS[State]))
    state = from_data(data, State)
    for each in (data, to_data(state)):
        each["edition"]["trees"]["A"].clear()
        each["edition"]["trees"].clear()
    assert to_data(state) == DOCUMENTS[State]
    with pytest.raises(TypeError):
        state.edition.trees["A"] = ()


def test_a_tame_text_is_not_nested_too_deep():
    """Every short text of brackets, quotes and backslashes that is JSON."""

    def depth(data):
        return 1 + max(map(depth, data), default=0) if isinstance(data, list) else 0

    pieces = ["[", "]", ",", '""', '"]"', '"["', r'"\""', r'"\\"']
    tame = []
    for middle in itertools.product(pieces, repeat=5):
        text = f"[{''.join(middle)}]"
        try:
            deep = depth(json.loads(text))
        except ValueError:
            continue
        assert not is_tame(text, deep - 1), text
        if is_tame(text, deep):
            tame.append(text)
    assert tame
    assert not is_tame(r'["\"]", "\"", [], "\"[", "\""]', 1)  # escapes turn strings inside out


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*TOKENS, "[" * 31, "]" * 31, '"]"', "1" * 19, "03", "\xa0"])))
def test_quick_parsing_is_careful_parsing(tokens):
    text = "".join(tokens)
    assert result(json_text.parse_json, text) == result(json_text._parse_with_care, text)
