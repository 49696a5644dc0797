"""The end of the game, the scores and the winners."""

import pytest

from damit import (
    Score,
    arrange,
    is_over,
    legal_actions,
    new_game,
    score,
    tiebreaks,
    view,
    winners,
)
from tests.core.tools import ALL_DAMS, holding, play, verdict

FINISHED = {
    "river": holding("O3", pile=[]),
    "dams": holding("O3", built=[ALL_DAMS, []]),
    "both": holding("O3", built=[ALL_DAMS, []], pile=[]),
}


def test_the_62nd_take_ends_the_game():
    """end.river"""
    state = play(new_game(3, seed=1), *["take 0"] * 61)
    assert not is_over(state)
    assert not is_over(view(state, None))
    for last in ("take 0", "take 4"):
        end = play(state, last)
        assert is_over(end)
        assert (len(end.row), end.pile, end.pile_top) == (4, (), None)


def test_a_build_does_not_use_up_the_river():
    """end.river"""
    assert not is_over(play(holding("O3", pile=["G"]), "build 3 O3"))


@pytest.mark.parametrize("last", range(5))
def test_the_last_dam_card_ends_the_game(last):
    """end.dams"""
    state = holding("A3 B3 E3 M3", built=[[], ALL_DAMS[:last] + ALL_DAMS[last + 1 :]])
    assert not is_over(state)
    assert is_over(play(state, f"build {ALL_DAMS[last]} A3 B3 E3 M3"))


@pytest.mark.parametrize("state", FINISHED.values(), ids=FINISHED)
def test_a_finished_game_allows_nothing_but_can_be_looked_at(state):
    """end.at-once"""
    assert verdict(state, "take 0") == verdict(state, "build 3 O3") == "game-over"
    for table in (state, view(state, 0), view(state, 1), view(state, None)):
        assert is_over(table)
        assert legal_actions(table) == []
        assert (score(table), tiebreaks(table), winners(table)) == (score(state), (3, 0), (0,))


def test_dam_cards_score_their_points():
    """score.dams"""
    state = arrange(players=3, built=[[3, 11], [3, 3], []])
    assert [each.dam_points for each in score(state)] == [22, 7, 0]


@pytest.mark.parametrize(("stones", "points"), [(0, 0), (1, 0), (2, 1), (3, 1), (4, 2), (8, 4)])
def test_two_stones_held_score_one(stones, points):
    """score.stones"""
    state = arrange(stones=[stones, 0], row_stones=[8 - stones])
    assert score(state) == (Score(0, points, 0, points), Score(0, 0, 0, 0))


def test_the_penalty_is_triangular_and_a_total_may_be_negative():
    """score.garbage"""
    penalties = [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55, 66, 78]
    scores = [score(arrange(garbage=[cards, 0], built=[[3], []]))[0] for cards in range(13)]
    assert scores == [Score(5, 2, penalty, 7 - penalty) for penalty in penalties]
    assert repr(scores[4]) == "Score(dam_points=5, stone_points=2, penalty=10, total=-3)"


def test_nobody_has_won_before_the_end():
    """score.winner"""
    assert winners(arrange(built=[[11], []], pile=["G"])) == ()


def test_one_point_outweighs_any_hand():
    """score.winner"""
    hands = [["A3", "B3", "E3"], []]
    assert winners(arrange(built=[[], [3]], garbage=[0, 2], hands=hands, pile=[])) == (1,)
    assert winners(arrange(garbage=[6, 5], hands=hands, pile=[])) == (1,)


def test_the_tiebreak_counts_every_tree_and_no_collector():
    """score.tiebreak"""
    state = arrange(hands=[["C", "C", "C", "P3"], ["O1", "O1", "O2"]], pile=[])
    assert (tiebreaks(state), winners(state)) == ((3, 4), (1,))


@pytest.mark.parametrize(
    ("garbage", "hands", "expected"),
    [
        ([0, 0], ["", ""], (0, 1)),
        ([0, 0], ["A2", "B1 E1 C"], (0, 1)),
        ([0, 0], ["A2", "B1"], (0,)),
        ([0, 0, 0], ["A1", "B1", "E1"], (0, 1, 2)),
        ([0, 0, 0], ["A2", "B1", "E2"], (0, 2)),
        ([1, 0, 0], ["A3", "B1", "E2"], (2,)),
        ([1, 0, 0], ["A3", "B1", "E1"], (1, 2)),
        ([2, 2, 2, 2], ["A1", "B1", "E1", "M1"], (0, 1, 2, 3)),
        ([0, 0, 0, 0], ["A1", "B2", "E2", "M2"], (1, 2, 3)),
        ([0, 0, 0, 0], ["A1", "B1", "E1", "M2"], (3,)),
        ([0, 1, 0, 0], ["A2", "B2", "E1", "M2"], (0, 3)),
    ],
)
def test_level_players(garbage, hands, expected):
    """score.winner, score.tiebreak, score.shared"""
    state = arrange(players=len(hands), garbage=garbage, hands=map(str.split, hands), pile=[])
    assert winners(state) == expected
