"""Values that were computed independently of this project."""

import pytest

import damit
from damit import Build, State, View, apply, from_data, legal_actions, new_game, to_data
from tests.support import CHECKPOINTS, FULLEST_HAND, RECORD


def test_the_default_edition():
    assert to_data(damit.PROVISIONAL) == CHECKPOINTS["edition"]
    assert from_data(CHECKPOINTS["edition"], damit.Edition) == damit.PROVISIONAL


@pytest.mark.parametrize(("seed", "deck"), CHECKPOINTS["decks"].items(), ids=range(3))
def test_decks(seed, deck):
    """setup.shuffle"""
    assert new_game(2, seed=seed) == new_game(2, deck=deck.split())


@pytest.mark.parametrize("depth", [4, 8], ids=["shallow", "deep"])
def test_perft(depth):
    perft = CHECKPOINTS["perft"]
    states = [new_game(perft["players"], seed=perft["seed"], first=perft["first"])]
    nodes = []
    for _ in range(depth - 1):
        states = [apply(state, action) for state in states for action in legal_actions(state)]
        nodes.append(len(states))
    nodes.append(sum(len(legal_actions(state)) for state in states))
    assert nodes == perft["nodes_from_depth_1"][:depth]


@pytest.mark.parametrize(("minimal", "key"), [(False, "builds"), (True, "minimal_builds")])
def test_the_fullest_hand(minimal, key):
    state = damit.arrange(hands=[FULLEST_HAND, []], stones=[0, 8])
    actions = legal_actions(state, minimal=minimal)
    assert isinstance(actions[1], Build)
    assert len(actions) - 1 == CHECKPOINTS["fullest_hand"][key]


def test_the_recorded_game():
    assert to_data(RECORD) == CHECKPOINTS["record"]
    states = damit.replay(RECORD)
    assert (states[0], len(states)) == (RECORD.start, len(RECORD.actions) + 1)
    for value, cls, key in [
        (states[20], State, "state_after_20_actions"),
        (damit.view(states[20], 1), View, "view_of_seat_1_after_20_actions"),
    ]:
        assert to_data(value) == CHECKPOINTS[key]
        assert from_data(CHECKPOINTS[key], cls) == value
    expected, end = CHECKPOINTS["score_at_the_end"], states[-1]
    assert damit.is_over(end) is expected["over"]
    assert list(damit.score(end)) == [damit.Score(**each) for each in expected["scores"]]
    assert list(damit.tiebreaks(end)) == expected["tiebreaks"]
    assert list(damit.winners(end)) == expected["winners"]
