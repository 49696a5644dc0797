"""Editions, as people type them (box.values)."""

import pytest

from damit import PROVISIONAL, Edition, Stack, dumps, from_data, to_data
from tests.core.tools import GONE, changed, complaint, edition

DATA = to_data(PROVISIONAL)
KEYS = "format, name, trees, collectors, garbage, stones, stacks"
SIZE = "trees: trees, collectors and garbage must come to 5 to 300 river cards, got "


def stacks(count):
    return [{"cost": cost + 1, "points": [1]} for cost in range(count)]


def test_case_and_order_do_not_matter():
    typed = dict(reversed(DATA.items())) | {
        "trees": {letter: [3, 1, 2, 2.0, 1, 3] for letter in "wpomeba"},
        "stacks": [{"points": [c - 1, c + 1, c], "cost": c} for c in (9, 3, 11, 7, 5)],
    }
    read = from_data(typed, Edition)
    assert (read, hash(read), dumps(read)) == (PROVISIONAL, hash(PROVISIONAL), dumps(PROVISIONAL))


def test_a_species_with_no_cards_is_dropped():
    box = edition(trees={"O": [3, 1], "A": []}, collectors=1, garbage=2)
    assert (box.trees, box.cards) == ({"O": (1, 3)}, ("C", "G", "G", "O1", "O3"))


@pytest.mark.parametrize(
    "changes",
    [
        {"name": "", "stones": 0, "stacks": [{"cost": 1, "points": [0]}]},
        {"name": "\U0001f9ab" * 100, "stones": 20, "stacks": [{"cost": 21, "points": [999] * 20}]},
        {"trees": {}, "collectors": 0, "garbage": 5, "stacks": stacks(9)},
        {"trees": {}, "collectors": 300, "garbage": 0},
        {"trees": {"A": [1] * 300}, "collectors": 0, "garbage": 0},
    ],
)
def test_the_limits_can_be_reached(changes):
    assert to_data(from_data(DATA | changes, Edition)) == DATA | changes


BAD_EDITIONS = [
    ({"name": "x" * 101}, "name: must have at most 100 characters, got 101"),
    ({"name": 1}, "name: expected text, got 1"),
    ({"name": "\ud800"}, "name: character 0 is a lone surrogate, not Unicode text"),
    ({"trees": []}, "trees: expected an object, got a list"),
    ({"trees/X": [1]}, "trees.X: not a species; the letters are A B E M O P W"),
    ({"trees": {1: [1]}}, "trees[1]: not a species; the letters are A B E M O P W"),
    ({"trees/a": [1]}, "trees.a: this species is repeated"),
    ({"trees/O/0": 0}, "trees.O[0]: must be from 1 to 3, got 0"),
    ({"trees/O/5": 4}, "trees.O[5]: must be from 1 to 3, got 4"),
    ({"trees": {}, "collectors": 2, "garbage": 2}, SIZE + "4"),
    ({"garbage": 247}, SIZE + "301"),
    ({"garbage": -1}, "garbage: must be from 0 to 300, got -1"),
    ({"collectors": True}, "collectors: expected an integer, got true"),
    ({"collectors": "3"}, 'collectors: expected an integer, got "3"'),
    ({"collectors": 3.5}, "collectors: expected an integer, got 3.5"),
    ({"collectors": -1}, "collectors: must be from 0 to 300, got -1"),
    ({"stones": -1}, "stones: must be from 0 to 20, got -1"),
    ({"stones": 21}, "stones: must be from 0 to 20, got 21"),
    ({"stacks": []}, "stacks: expected 1 to 9 items, got 0"),
    (
        {"stacks": stacks(10)},
        "stacks: expected 1 to 9 stacks, got 10; the cards of one cost make one stack,"
        ' as in {"cost": 3, "points": [5, 4, 3]}',
    ),
    ({"stacks/0/cost": 0}, "stacks[0].cost: must be from 1 to 21, got 0"),
    ({"stacks/0/cost": 22}, "stacks[0].cost: must be from 1 to 21, got 22"),
    ({"stacks/3/cost": 5}, "stacks[3].cost: another stack already costs 5"),
    ({"stacks/1/points": []}, "stacks[1].points: expected 1 to 20 items, got 0"),
    ({"stacks/1/points": [1] * 21}, "stacks[1].points: expected 1 to 20 items, got more"),
    ({"stacks/1/points/2": -1}, "stacks[1].points[2]: must be from 0 to 999, got -1"),
    ({"stacks/1/points/2": 1000}, "stacks[1].points[2]: must be from 0 to 999, got 1000"),
    (
        {"collectors": GONE, "colectors": 12},
        'colectors: unknown key; did you mean "collectors"?\ncollectors: this key is missing',
    ),
    ({"NAME": ""}, 'NAME: unknown key; did you mean "name"?'),
    ({"x" * 40: 1}, f"{'x' * 40}: unknown key; the keys are {KEYS}"),
    ({"x" * 41: 1}, f'["{"x" * 40}"...]: unknown key; the keys are {KEYS}'),
    ({"b\u00f3br": 1}, f'["b\u00f3br"]: unknown key; the keys are {KEYS}'),
    ({"stacks/0/a b": 1}, 'stacks[0]["a b"]: unknown key; the keys are cost, points'),
]


@pytest.mark.parametrize(("changes", "message"), BAD_EDITIONS, ids=range(len(BAD_EDITIONS)))
def test_bad_editions(changes, message):
    assert complaint(from_data, changed(DATA, changes), Edition) == message


def test_the_constructor_checks_as_loading_does():
    endless = []
    endless.append(endless)
    assert complaint(edition, stones=21, stacks=[Stack(0, endless)]).splitlines() == [
        "stones: must be from 0 to 20, got 21",
        "stacks[0].cost: must be from 1 to 21, got 0",
        "stacks[0].points[0]: expected an integer, got a list",
    ]
    assert complaint(edition, stacks=[Stack(3, 4)]) == "stacks[0].points: expected a list, got 4"
