"""What a seat sees, and dealing out what it does not."""

import pickle
from collections import Counter

import pytest

from damit import (
    Stack,
    arrange,
    determinize,
    dumps,
    score,
    tiebreaks,
    to_data,
    unseen,
    view,
)
from tests import oracle
from tests.core.tools import ALL_DAMS, edition

PARTS = {
    "players": 3,
    "garbage": [0, 1, 2],
    "built": [[3], [], [5]],
    "row_stones": [1],
    "to_move": 2,
}
HANDS = [["A1", "C"], ["B2", "O3"], ["W1"]]
STATE = arrange(hands=HANDS, pile=["E1", "G", "M2", "C"], **PARTS)
# Seat 0 and a spectator cannot tell this from STATE.
TWIN = arrange(hands=[["A1", "C"], ["M2", "W1"], ["C"]], pile=["E1", "O3", "B2", "G"], **PARTS)


def hands_in(seen):
    return [None if player.hand is None else list(player.hand) for player in seen.players]


@pytest.mark.parametrize("seat", [0, 1, 2, None])
@pytest.mark.parametrize("open_hands", [False, True])
def test_everyone_sees_the_table(seat, open_hands):
    """view.table"""
    seen = view(STATE, seat, open_hands=open_hands)
    assert to_data(seen) == oracle.view(to_data(STATE), seat, open_hands)
    assert (seen.pile_top, seen.pile_size, hasattr(seen, "pile")) == ("E1", 4, False)
    assert score(seen) == score(STATE)
    assert view(determinize(seen, seed=0), seat, open_hands=open_hands) == seen


def test_a_seat_sees_its_own_hand_and_a_spectator_none():
    """view.hands"""
    assert hands_in(view(STATE, 1)) == [None, HANDS[1], None]
    assert hands_in(view(STATE, None)) == [None, None, None]
    assert (view(STATE, 1).hand, view(arrange(), 1).hand) == (("B2", "O3"), ())
    assert view(STATE, None).hand == view(STATE, None, open_hands=True).hand == ()
    assert tiebreaks(view(STATE, 1)) == (None, 5, None)


@pytest.mark.parametrize("seat", [1, None])
def test_all_hands_show_when_open_or_at_the_end(seat):
    """view.hands"""
    assert hands_in(view(STATE, seat, open_hands=True)) == HANDS
    for ending in ({"pile": []}, {"built": [ALL_DAMS, [], []]}):
        assert hands_in(view(arrange(players=3, hands=HANDS, **ending), seat)) == HANDS


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("form", [lambda seen: seen, hash, repr, pickle.dumps, dumps, unseen])
def test_a_view_does_not_depend_on_secrets(seat, form):
    """view.table, view.hands"""
    assert form(view(STATE, seat)) == form(view(TWIN, seat))
    assert form(view(STATE, 1)) != form(view(TWIN, 1))


def test_unseen_cards():
    assert unseen(view(STATE, 0)) == ("B2", "C", "G", "M2", "O3", "W1")
    assert unseen(view(STATE, None, open_hands=True)) == ("C", "G", "M2")
    assert unseen(view(arrange(pile=[]), None)) == ()


def test_a_finished_river_determinizes_to_itself():
    state = arrange(hands=HANDS[:2], pile=[])
    assert determinize(view(state, 0), seed=0) == state


def test_determinize_gives_the_same_state_in_every_release():
    state = determinize(view(STATE, None), seed=42)
    assert [" ".join(player.hand) for player in state.players] == ["M2 W1", "A1 C", "B2"]
    assert " ".join(state.pile) == "E1 O3 G C"
    assert determinize(view(TWIN, None), seed="42") == state


def test_determinize_deals_physical_cards_uniformly():
    """The hand gets A1 twice as often as B1; each order of the rest is as likely as another."""
    box = edition(trees={"A": [1, 1], "B": [1]}, collectors=5, garbage=1, stacks=[Stack(1, (1,))])
    seen = view(
        arrange(edition=box, hands=[[], ["B1"]], row=["C"] * 4, pile=["C", "A1", "A1", "G"]), 0
    )
    deals = Counter(determinize(seen, seed=seed).pile for seed in range(900))
    assert len(deals) == 9
    assert sum((count - 100) ** 2 / 100 for count in deals.values()) < 26.1  # chi-square, p = 0.001
