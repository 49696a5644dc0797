"""A small part of `python -m tests.exhaustive`."""

import pytest

from tests.core.invariants import EVERY_EVENT
from tests.exhaustive.games import explore, orders, small
from tests.exhaustive.hands import try_sets


def test_every_order_comes_once():
    assert ["".join(order) for order in orders("ABB")] == ["ABB", "BAB", "BBA"]


@pytest.mark.parametrize(
    ("players", "cards", "stones", "decks"),
    [(2, "A3 C C C C G G", 1, 105), (3, "C C C C C C G G", 1, 28), (4, "C C C C C C C C G", 1, 9)],
)
def test_every_game_of_a_tiny_edition(players, cards, stones, decks):
    met = explore(small(cards, stones, {2: (1,)}), players)
    assert met["deck orders"] == decks
    assert set(met) >= EVERY_EVENT


@pytest.mark.parametrize("cost", [3, 5, 7, 9, 11])
def test_every_set_of_three_species(cost):
    met = try_sets(cost, "AOW")
    assert met["sets tried"] == 4**3 * 9
    assert met["sets tried"] == met["builds"] + met["too-many-cards"] + met["value-too-low"]
