"""Making, writing and reading actions."""

import itertools

import pytest

from damit import Build, Card, Take, parse_action
from tests.core.tools import complaint

HOW = 'write "take 2", "take 2 dispose" or "build 7 B2 C O3"'
CARDS = "a card is C, G, or a species letter (A B E M O P W) and a value, such as O3"


@pytest.mark.parametrize(
    ("action", "written", "typed"),
    [
        (Take(0), "take 0", " TAKE\t0\r\n"),
        (Take(4, dispose=True), "take 4 dispose", "Take  4 Dispose "),
        (Build(1, []), "build 1", "BUILD 1 "),
        (Build(7, ["O3", Card.COLLECTOR, "b2"]), "build 7 B2 C O3", "build 7 o3,c ,  B2"),
        (Build(99, ["G"] * 20), "build 99" + " G" * 20, "build 99 " + "g," * 20),
    ],
    ids=range(5),
)
def test_written_and_typed_forms(action, written, typed):
    assert str(action) == written
    assert parse_action(written) == parse_action(typed) == action


def test_cards_may_come_in_any_container():
    for cards in ({"O3", "C"}, iter(["o3", "c"]), ("O3", Card("c"))):
        assert Build(5, cards).cards == (Card.COLLECTOR, Card.O3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", HOW),
        ("pass", HOW),
        ("take", HOW),
        ("build", HOW),
        ("give 1", HOW),
        ("ta\u212ae 1", HOW),
        ("take 1 2", HOW),
        ("take 1 dispose dispose", HOW),
        ("take 5", "position: must be from 0 to 4, got 5"),
        ("take -1", 'position: expected a small whole number, got "-1"'),
        ("take \u0661", 'position: expected a small whole number, got "\u0661"'),
        ("take 999999999", "position: must be from 0 to 4, got 999999999"),
        ("take 1000000000", 'position: expected a small whole number, got "1000000000"'),
        ("build O3", 'cost: expected a small whole number, got "O3"'),
        ("build 0", "cost: must be from 1 to 99, got 0"),
        ("build 100", "cost: must be from 1 to 99, got 100"),
        ("build 3 O3O1", f'cards[0]: "O3O1" is not a card; {CARDS}'),
        (
            "build 3 o4 C X1",
            f'cards[0]: "o4" is not a card; tree values are 1 to 3; '
            f'cards[2]: "X1" is not a card; {CARDS}',
        ),
    ],
    ids=range(18),
)
def test_bad_notation(text, cause):
    assert complaint(parse_action, text) == f'"{text}" is not an action: {cause}'


BAD_CALLS = [
    (Take, [-1], "position: must be from 0 to 4, got -1"),
    (Take, [5], "position: must be from 0 to 4, got 5"),
    (Take, [True], "position: expected an integer, got true"),
    (Take, [1.9], "position: expected an integer, got 1.9"),
    (Take, [1.0], "position: expected an integer, got 1.0"),
    (Take, ["1"], 'position: expected an integer, got "1"'),
    (Take, [1, 1], "dispose: expected True or False, got 1"),
    (Build, [0, []], "cost: must be from 1 to 99, got 0"),
    (Build, [3, "CC"], 'cards: expected a list, got "CC"'),
    (Build, [3, Card.O3], 'cards: expected a list, got "O3"'),
    (Build, [3, None], "cards: expected a list, got null"),
    (Build, [3, {"C": 2}], "cards: expected a list, got an object"),
    (Build, [3, ["C", 3]], 'cards[1]: expected a card such as "O3", got 3'),
    (Build, [3, ["C"] * 21 + ["unread"]], "cards: expected 0 to 20 items, got more"),
    (Build, [3, itertools.repeat("C")], "cards: expected 0 to 20 items, got more"),
    (Card, ["O0"], '"O0" is not a card; tree values are 1 to 3'),
    (Card, [""], f'"" is not a card; {CARDS}'),
    (parse_action, [b"take 0"], "expected text, got a bytes"),
    (parse_action, ["take \udc00"], "character 5 is a lone surrogate, not Unicode text"),
]


@pytest.mark.parametrize(("call", "arguments", "message"), BAD_CALLS, ids=range(len(BAD_CALLS)))
def test_what_is_not_well_formed_cannot_be_made(call, arguments, message):
    assert complaint(call, *arguments) == message


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("b\u00f3br", '"b\u00f3br"'),
        ("\x1b[2J\u202e", '"\\u001b[2J\\u202e"'),
        ("x" * 40, f'"{"x" * 40}"'),
        ("x" * 41, f'"{"x" * 40}"...'),
        (10**20 - 1, "9" * 20),
        (-(10**20), "a huge number"),
        (float("nan"), "NaN"),
        ([1], "a list"),
        ((1,), "a list"),
        (1j, "a complex"),
    ],
    ids=range(10),
)
def test_a_message_quotes_a_value_briefly_and_safely(value, shown):
    assert complaint(Take, 0, value) == f"dispose: expected True or False, got {shown}"
