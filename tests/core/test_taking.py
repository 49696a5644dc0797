"""Turns, and taking a card."""

import pytest

from damit import Player, Take, arrange, legal_actions, new_game
from tests.core.tools import edition, holding, play, verdict

RIVER = {"row": ["A1", "B2", "C", "G"], "pile": ["O3", "P1", "W2"]}


def row_of(state):
    return " ".join(slot.card + "." * slot.stones for slot in state.row)


def test_the_free_card_is_always_there_to_take():
    """turn.one-action"""
    assert legal_actions(arrange(edition=edition(stones=0))) == [Take(0)]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_turn_goes_round(players):
    """turn.order"""
    start = new_game(players, seed=0, first=1)
    seats = [play(start, *["take 0"] * turns).to_move for turns in range(players + 1)]
    assert seats == [*range(1, players), 0, 1]


def test_the_turn_passes_after_a_build_and_after_the_last_action():
    """turn.order"""
    assert play(holding("O3"), "build 3 O3").to_move == 1
    assert play(arrange(pile=["G"]), "take 0").to_move == 1


@pytest.mark.parametrize("stones", range(6))
def test_the_price_is_the_position(stones):
    """take.price"""
    state = arrange(stones=[stones, 8 - stones])
    expected = [None if stones >= position else "not-enough-stones" for position in range(5)]
    assert [verdict(state, f"take {position}") for position in range(5)] == expected


def test_the_stones_on_a_card_cannot_pay_for_it():
    """take.price"""
    state = arrange(stones=[1, 2], row_stones=[0, 0, 5])
    assert verdict(state, "take 2") == "not-enough-stones"


@pytest.mark.parametrize(
    ("position", "row", "stones"),
    [
        (0, "B2.. C G... O3", 6),
        (1, "A1.. C G... O3", 6),
        (2, "A1.. B2... G... O3", 3),
        (3, "A1.. B2... C. O3", 5),
        (4, "A1.. B2... C. G....", 1),
    ],
)
def test_stones_and_cards_move(position, row, stones):
    """take.price, take.stones, take.refill"""
    before = arrange(players=3, stones=[5, 1, 0], row_stones=[1, 2, 0, 3], **RIVER)
    after = play(before, f"take {position}")
    assert (row_of(after), after.players[0].stones, after.pile) == (row, stones, ("P1", "W2"))
    assert (after.players[1:], after.stacks) == (before.players[1:], before.stacks)


@pytest.mark.parametrize(("position", "hand"), [(0, "A1 A1 W1"), (2, "A1 C W1"), (4, "A1 O3 W1")])
def test_trees_and_collectors_go_to_the_hand(position, hand):
    """take.hand"""
    after = play(holding("A1 W1", **RIVER), f"take {position}")
    assert after.players[0] == Player(tuple(hand.split()), 4 - position, (), 0)


def test_a_hand_has_no_limit():
    """take.hand"""
    state = holding("C " * 295, edition=edition(trees={}, collectors=300, garbage=0))
    assert len(play(state, "take 0").players[0].hand) == 296


@pytest.mark.parametrize("hand", ["", "C"])
def test_garbage_that_is_kept_goes_to_the_scoring_pile(hand):
    """take.garbage, take.dispose"""
    before = holding(hand, garbage=[2, 0], **RIVER)
    after = play(before, "take 3")
    assert after.players[0] == Player(tuple(hand), 1, (), 3)
    assert after.discard == before.discard


@pytest.mark.parametrize("position", range(5))
def test_disposing_discards_the_garbage_and_one_collector(position):
    """take.dispose"""
    before = holding("C C O1", garbage=[1, 0], row=["G"] * 4, pile=["G", "A1"])
    after = play(before, f"take {position} dispose")
    assert after.players[0] == Player(("C", "O1"), 4 - position, (), 1)
    assert list(after.discard) == sorted([*before.discard, "C", "G"])


def test_disposing_needs_garbage_in_the_river_and_a_collector_in_hand():
    """take.dispose"""
    state = holding("C", garbage=[1, 0], **RIVER)
    verdicts = [verdict(state, f"take {position} dispose") for position in range(5)]
    assert verdicts == ["not-garbage"] * 3 + [None, "not-garbage"]
    assert verdict(arrange(hands=[["O2"], ["C"]], **RIVER), "take 3 dispose") == "no-collector"
