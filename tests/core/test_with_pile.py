"""`with_pile` reorders the pile, and nothing else."""

from itertools import permutations

import attrs
import pytest

import damit
from damit import Card, view, with_pile
from tests.core.tools import complaint, holding

STATE = holding("O3 C", pile=["O1", "G", "C", "G"], to_move=1, built=[[3], []], row_stones=[1])


def test_every_order():
    for order in permutations(["o1", "G", "C", "G"]):
        state = with_pile(STATE, iter(order))
        assert repr(state) == repr(attrs.evolve(STATE, pile=tuple(map(Card, order))))
        assert (view(state, 0) == view(STATE, 0)) == (order[0] == "o1")


def test_an_empty_pile():
    finished = damit.arrange(pile=[])
    assert with_pile(finished, []) == finished


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (["O1", "G", "C"], "cards: there are 1 of G, but the pile has 2"),
        (["O1", "G", "C", "G", "W1"], "cards: there are 1 of W1, but the pile has 0"),
        (
            ["O1", "G", "C", "C"],
            "cards: there are 2 of C, but the pile has 1\n"
            "cards: there are 1 of G, but the pile has 2",
        ),
        ({"O1", "G", "C"}, "cards: expected a list, got a set"),
    ],
)
def test_other_cards_are_refused(cards, message):
    assert complaint(with_pile, STATE, cards) == message


def test_a_view_is_refused():
    assert complaint(with_pile, view(STATE, 0), []) == "state: expected a damit.State, got a View"
