"""Short ways to write positions, documents and expected errors."""

import copy

import attrs
import pytest

import damit

GONE = object()
ALL_DAMS = [3, 5, 7, 9, 11] * 3


def edition(**changes):
    return attrs.evolve(damit.PROVISIONAL, **changes)


def holding(hand, **parts):
    """A game of two, in which seat 0 is to move and holds these cards."""
    return damit.arrange(hands=[hand.split(), []], **parts)


def play(state, *actions):
    for action in actions:
        state = damit.apply(state, damit.parse_action(action))
    return state


def verdict(state, text):
    """The reason to refuse an action, or None, once all three ways to ask have agreed."""
    action = damit.parse_action(text)
    reason = damit.why_illegal(state, action)
    assert (action in damit.legal_actions(state)) == (reason is None)
    assert refusal_of(state, action) is reason
    return reason


def refusal_of(state, action, **seat):
    try:
        damit.apply(state, action, **seat)
    except damit.IllegalActionError as error:
        return error.reason
    return None


def complaint(call, *args, **kwargs):
    """The message of the `InvalidDataError` that a call must raise."""
    with pytest.raises(damit.InvalidDataError) as caught:
        call(*args, **kwargs)
    assert caught.value.path == caught.value.faults[0].path
    assert isinstance(caught.value.path, str)
    return str(caught.value)


def changed(document, changes):
    """A copy with new values at some paths, such as `players/0/hand`. `GONE` removes one."""
    document = copy.deepcopy(document)
    for path, value in changes.items():
        *steps, last = [int(step) if step.isdigit() else step for step in path.split("/")]
        parent = document
        for step in steps:
            parent = parent[step]
        if value is GONE:
            del parent[last]
        else:
            parent[last] = value
    return document
