"""Which reason an illegal action gets, and in what words."""

import pytest

from damit import (
    IllegalActionError,
    Reason,
    Stack,
    Take,
    apply,
    arrange,
    legal_actions,
    parse_action,
    view,
    why_illegal,
)
from tests.core.tools import edition, holding, play, refusal_of, verdict

RICH = holding(
    "A1 A1 B1 B2 C C C C C C C C O1 O3 P3",
    row=["W1", "G", "E2"],
    stones=[1, 7],
    edition=edition(stacks=[Stack(cost, (1,)) for cost in (3, 7, 21)]),
    built=[[], [3]],
)
POOR = arrange(row=["G", "W1"], stones=[8, 0], to_move=1)
OVER = arrange(pile=[], stones=[0, 8])
EIGHT = "C C C C C C C C"

# Each action has as many of the later faults as it can have.
REFUSALS = [
    (OVER, "take 4 dispose", "game-over", "the game is over (end.at-once)"),
    (OVER, "build 4 G", "game-over", "the game is over (end.at-once)"),
    (POOR, "take 1 dispose", "not-enough-stones",
     "it costs 1 stone and the player has 0 (take.price)"),
    (RICH, "take 2", "not-enough-stones", "it costs 2 stones and the player has 1 (take.price)"),
    (arrange(), "take 2 dispose", "not-garbage", "A2 is not garbage (take.dispose)"),
    (POOR, "take 0 dispose", "no-collector", "the hand has no collector (take.dispose)"),
    (RICH, f"build 99 {EIGHT} W1 W1", "no-such-dam", "the stacks cost 3, 7, 21 (build.stack)"),
    (RICH, f"build 3 {EIGHT} W1 W1", "stack-empty", "that stack is empty (build.stack)"),
    (RICH, "build 3", "stack-empty", "that stack is empty (build.stack)"),
    (RICH, f"build 21 {EIGHT} G O1 O1", "cards-not-in-hand",
     "the hand is short of G O1 (build.cards)"),
    (RICH, f"build 21 A1 A1 {EIGHT}", "duplicate-species", "two acacias (build.species)"),
    (RICH, "build 7 A1 B1 B2", "duplicate-species", "two birches (build.species)"),
    (RICH, "build 7 O1 O3 P3", "duplicate-species", "two oaks (build.species)"),
    (RICH, f"build 21 {EIGHT}", "too-many-cards", "8 cards, and a dam has at most 7 (build.size)"),
    (RICH, "build 7 O3 P3", "value-too-low", "the values add up to only 6 (build.value)"),
]  # fmt: skip


def error_of(state, text, **seat):
    with pytest.raises(IllegalActionError) as caught:
        apply(state, parse_action(text), **seat)
    return caught.value


@pytest.mark.parametrize(("state", "action", "reason", "why"), REFUSALS, ids=range(len(REFUSALS)))
def test_the_first_reason_is_given(state, action, reason, why):
    """refuse.order"""
    error = error_of(state, action)
    assert str(error).partition(": ")[2] == why
    assert why.endswith(f"({error.rule})")
    assert error.index is None
    assert verdict(state, action) is Reason(reason)
    assert why_illegal(view(state, state.to_move), parse_action(action)) is Reason(reason)


@pytest.mark.parametrize(
    ("action", "tried"),
    [
        ("take 1", "take 1"),
        ("take 1 dispose", "take 1 and dispose of it"),
        ("build 7 p3 o1", "build 7 with O1 P3"),
        ("build 7", "build 7 with no cards"),
    ],
)
def test_the_message_says_what_was_tried(action, tried):
    expected = f"cannot {tried}: it is seat 1's turn (turn.order)"
    assert str(error_of(POOR, action, seat=0)) == expected


@pytest.mark.parametrize("seat", [0, 2, None])
def test_only_the_seat_to_move_may_act(seat):
    """turn.order, refuse.order"""
    state = arrange(players=3, to_move=1)
    assert apply(state, Take(0), seat=1) == play(state, "take 0")
    assert legal_actions(view(state, seat, open_hands=True)) == []
    for action in (Take(0), Take(0, dispose=True), parse_action("build 4")):
        assert refusal_of(state, action, seat=seat) is Reason.NOT_YOUR_TURN
        assert why_illegal(view(state, seat), action) is Reason.NOT_YOUR_TURN


@pytest.mark.parametrize("seat", [0, 1, None])
def test_game_over_comes_before_not_your_turn(seat):
    """refuse.order"""
    assert refusal_of(OVER, Take(0), seat=seat) is Reason.GAME_OVER
    assert why_illegal(view(OVER, seat), Take(0)) is Reason.GAME_OVER
