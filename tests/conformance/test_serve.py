"""damit serve answers every line, and goes on."""

import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import damit
from damit.conformance._answers import respond
from tests.conformance import running
from tests.support import CHECKPOINTS, FULLEST_HAND

START = CHECKPOINTS["record"]["start"]
DEAL = {"edition": START["edition"], "players": 2, "first": 0}
DECK = [slot["card"] for slot in START["row"]] + START["pile"]
HOARD = damit.to_data(damit.arrange(hands=[FULLEST_HAND, []]))


def line(op, **fields):
    return json.dumps({"id": 7, "op": op, **fields}).encode()


@pytest.mark.parametrize(
    ("request_line", "id", "cause"),
    [
        (b"", None, "the document is empty"),
        (b"\xff{}", None, "not UTF-8"),
        (b"[]", None, "expected an object"),
        (b"[" * 5000, None, "nested more than 32 deep"),
        (b'{"id": true, "op": "hello"}', None, "id: expected an integer"),
        (b'{"op": "hello", "protocol": 1}', None, "id: this key is missing"),
        (line("dance"), 7, "op: expected one of hello, new_game"),
        (line("hello", protocol="1"), 7, "protocol: expected an integer"),
        (line("apply", state=START, action="take 9"), 7, 'action: "take 9" is not an action'),
        (line("score", state=START | {"pile": ["O4"]}), 7, 'state.pile[0]: "O4" is not a card'),
        (line("view", state=START, seat=2, open_hands=False), 7, "seat: must be from 0 to 1"),
        (line("new_game", edition=START["edition"], players=2, first=0), 7, "exactly one of"),
        (
            line("new_game", edition=START["edition"], players=2, first=0, seed=1),
            7,
            "seed: expected text",
        ),
        (line("play", **DEAL, actions=[]), 7, "deck: this key is missing"),
        (line("play", **DEAL, deck=DECK[1:], actions=[]), 7, "deck: there are 1 of A1"),
        (line("play", **DEAL, deck=DECK, actions=["take 0", "pass"]), 7, 'actions[1]: "pass" is'),
        (line("trace", **DEAL, deck=DECK, actions=["take 0"] * 501), 7, "expected 0 to 500 items"),
        (line("trace", **DEAL, deck=DECK, actions=["take 0"] * 62), 7, "; at most 20,000"),
        (line("legal_actions", state=HOARD), 7, "202,947 actions; at most 20,000"),
        (line("perft", state=HOARD, depth=2), 7, "depth: this needs more than 50,000 positions"),
        (line("perft", state=START, depth=501), 7, "depth: must be from 0 to 500"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_gets_an_error_with_its_cause(request_line, id, cause):
    response = respond(request_line)
    assert response.keys() == {"id", "error"}
    assert response["id"] == id
    assert cause in response["error"]


def test_perft_reaches_the_deepest_checkpoint_and_counts_a_hoard():
    nodes = CHECKPOINTS["perft"]["nodes_from_depth_1"]
    assert respond(line("perft", state=START, depth=8))["nodes"] == nodes[7]
    assert respond(line("perft", state=HOARD, depth=1))["nodes"] == 202_947


def test_play_goes_on_after_a_refusal_and_answers_for_the_state_reached():
    response = respond(line("play", **DEAL, deck=DECK, actions=["take 2", "build 3", "take 1"]))
    state = START
    for action in ("take 2", "take 1"):
        state = respond(line("apply", state=state, action=action))["state"]
    reached = respond(line("legal_actions", state=state)) | respond(line("score", state=state))
    assert response == {"refusals": [None, "value-too-low", None], "state": state} | reached


def test_each_step_of_a_trace_is_what_play_reaches():
    actions = ["take 2", "build 3", "take 1"]
    steps = respond(line("trace", **DEAL, deck=DECK, actions=actions))["steps"]
    assert [step.pop("refusal") for step in steps] == [None, None, "value-too-low", None]
    for size, step in enumerate(steps):
        played = respond(line("play", **DEAL, deck=DECK, actions=actions[:size]))
        assert played == step | {"id": 7, "refusals": played["refusals"]}


@pytest.mark.parametrize("empty", [b"{}", b"null"])
def test_an_empty_list_may_be_written_as_lua_or_go_does(empty):
    request = line("score", state=START)
    assert "scores" in respond(request)
    assert respond(request.replace(b"[]", empty)) == respond(request)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


@given(st.sampled_from(["id", "op", "state", "seat", "open_hands", "extra"]), JSON)
def test_any_value_in_a_request_gets_a_response(key, value):
    request = {"id": 7, "op": "view", "state": START, "seat": 0, "open_hands": False}
    response = respond(json.dumps(request | {key: value}).encode())
    assert response.keys() in ({"id", "view"}, {"id", "error"})


def test_the_server_goes_on_after_bad_lines():
    hello = line("hello", protocol=1)
    lines = [b"\xef\xbb\xbf" + hello + b"\r", b"x" * 3_000_000, b"", hello]
    run = subprocess.run([*running.DAMIT, "serve"], input=b"\n".join(lines), capture_output=True)
    responses = [json.loads(each) for each in run.stdout.splitlines()]
    assert [each.get("name") or each["error"] for each in responses] == [
        "damit",
        "the document is over 1 MiB",
        "line 1, column 1: the document is empty",
        "damit",
    ]
    assert (run.returncode, run.stderr) == (0, b"")
