"""Responses are compared kindly where languages differ, and strictly elsewhere."""

import pytest

from damit.conformance._differences import differences


def state(**fields):
    return {"state": fields}


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        ({"nodes": 3}, {"nodes": 3.0, "took": "1 ms"}),
        ({"winners": []}, {"winners": {}}),
        ({"actions": []}, {"actions": {}}),
        ({"actions": [], "winners": []}, {"actions": None, "winners": None}),
        (state(trees={}, players=[{"hand": []}]), state(trees=None, players=[{"hand": None}])),
        ({"view": {"discard": [], "dams": []}}, {"view": {"discard": None}}),
        ({"actions": ["take 0", "build 3 C O1"]}, {"actions": ["build 3 O1 C", "take 0"]}),
        (state(trees={}), state(trees=[])),
        (state(discard=["C", "G"]), state(discard=["G", "C"], seed="42")),
        (state(players=[{"hand": ["A1", "C"]}]), state(players=[{"hand": ["C", "A1"]}])),
        (state(to_move=0), state(to_move=0) | {"illegal": None}),
        (state(to_move=0), state(to_move=0) | {"illegal": ""}),
        ({"illegal": "game-over"}, {"illegal": "game-over", "state": None}),
        ({"refusals": [None, None, "game-over"]}, {"refusals": [False, "", "game-over"]}),
        ({"refusals": []}, {"refusals": {}}),
        ({"view": {"seat": None}}, {"view": {}, "note": 1}),
        ({"view": {"seat": 0}}, {"view": {"seat": 0, "pile": None}}),
    ],
)
def test_these_are_the_same(expected, got):
    assert differences(expected, got) == []


@pytest.mark.parametrize(
    ("expected", "got", "said"),
    [
        ({"nodes": 1}, {"nodes": True}, "nodes: expected 1, got true"),
        ({"over": False}, {"over": 0}, "over: expected false, got 0"),
        ({"nodes": 0}, {}, "nodes: expected 0, but it is missing or null"),
        ({"nodes": 3}, {"nodes": "3"}, 'nodes: expected 3, got "3"'),
        ({"winners": [1]}, {"winners": [True]}, "winners: expected [1], got [true]"),
        ({"winners": [0]}, {}, "winners: expected [0], but it is missing or null"),
        ({"view": {"hand": []}}, {"view": {}}, "view.hand: expected [], but it is missing or null"),
        ({"steps": [{}]}, {"steps": []}, "the number of steps: expected 1, got 0"),
        ({"steps": [{}]}, {"steps": [0]}, 'steps: expected "a list of objects", got [0]'),
        (
            {"steps": [{"over": False}] * 3},
            {"steps": [{"over": False}, {}, {}]},
            "step 1: over: expected false, but it is missing or null",
        ),
        ({"actions": ["take 0"]}, {"actions": ["take 0"] * 2}, 'listed more than once: "take 0"'),
        ({"actions": ["take 0"]}, {"actions": []}, 'legal, but not listed: "take 0"'),
        ({"actions": []}, {"actions": [[0]]}, 'listed, but not legal: "[0]"'),
        ({"refusals": [None]}, {"refusals": []}, "refusals: expected [null], got []"),
        (
            {"refusals": [None] * 3},
            {"refusals": [None, "x", "y"]},
            'refusals[1]: expected no refusal, got the refusal "x"',
        ),
        (
            {"actions": [], "over": True},
            {"actions": [], "over": False},
            "over: expected true, got false",
        ),
        (state(pile=["C", "G"]), state(pile=["G", "C"]), "state.pile: expected [C G], got [G C]"),
        (state(pile=["C"] * 13), state(pile=["C"] * 12), "state.pile[12:]: expected [C], got []"),
        (state(), state() | {"illegal": "x"}, 'expected no refusal, got the refusal "x"'),
        ({"view": {"hand": None}}, {"view": {"hand": {}}}, "view.hand: expected null, got {}"),
        ({"view": {"a": [{}]}}, {"view": {"a": [{"b": 0}]}}, "view.a[0].b: expected null, got 0"),
    ],
)
def test_these_differ(expected, got, said):
    assert list(map(str, differences(expected, got))) == [said]
