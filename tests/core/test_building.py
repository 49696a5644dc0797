"""Building a dam."""

import pytest

from damit import Dam, Player, Stack, arrange
from tests.core.tools import edition, holding, play, verdict

HAND = "A1 A2 A2 A3 B3 C C C C C C C C E3 M3 O1 O3 P3 W3"


def test_the_stack_must_exist_and_have_a_card():
    """build.stack"""
    state = holding(HAND, built=[[3, 3, 5], [3, 5]])
    verdicts = [verdict(state, f"build {cost} A3 B3") for cost in (2, 3, 4, 5, 12)]
    assert verdicts == ["no-such-dam", "stack-empty", "no-such-dam", None, "no-such-dam"]


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("O3", None),
        ("C C", None),
        ("C C C", "cards-not-in-hand"),
        ("O2 C", "cards-not-in-hand"),
        ("O3 G", "cards-not-in-hand"),
        ("P3", "cards-not-in-hand"),
    ],
)
def test_the_cards_come_from_the_hand(cards, reason):
    """build.cards"""
    state = arrange(hands=[["P3"], ["C", "C", "O3"]], garbage=[0, 1], to_move=1)
    assert verdict(state, f"build 3 {cards}") == reason


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("A3 B3", None),
        ("A1 A3", "duplicate-species"),
        ("A2 A2", "duplicate-species"),
        ("O1 A1 C W3 O3", "duplicate-species"),
    ],
)
def test_one_tree_a_species(cards, reason):
    """build.species"""
    assert verdict(holding(HAND), f"build 3 {cards}") == reason


@pytest.mark.parametrize(
    ("build", "reason"),
    [
        ("3 C", "value-too-low"),
        ("3 C A1", None),
        ("3 C C", None),
        ("5 C C", "value-too-low"),
        ("11 C C C C C", "value-too-low"),
        ("11 C C C C C A1", None),
    ],
)
def test_collectors_are_jokers_worth_two(build, reason):
    """build.collector"""
    assert verdict(holding(HAND), f"build {build}") == reason


@pytest.mark.parametrize("seven", ["A3 B3 E3 M3 O3 P3 W3", "C C C C C C C", "A1 B3 C C C O1 W3"])
def test_seven_cards_at_most(seven):
    """build.size"""
    assert verdict(holding(HAND), f"build 3 {seven}") is None
    assert verdict(holding(HAND), f"build 3 {seven} C") == "too-many-cards"


@pytest.mark.parametrize("cost", [1, 3, 5, 7, 9, 11, 20, 21])
def test_the_value_must_reach_the_cost(cost):
    """build.value"""
    hand = [f"{species}{value}" for species in "ABEMOPW" for value in (1, 2, 3)]
    state = arrange(hands=[hand, []], edition=edition(stacks=[Stack(cost, (1,))]))
    for value in range(22):
        cards = [f"{s}{min(value - 3 * i, 3)}" for i, s in enumerate("ABEMOPW") if value > 3 * i]
        expected = None if value >= cost else "value-too-low"
        assert verdict(state, f"build {cost} {' '.join(cards)}") == expected


def test_the_top_card_is_won_and_all_the_cards_played_are_lost():
    """build.reward, build.value"""
    before = holding("A3 A3 B3 C O1 W2", built=[[11], [5]], garbage=[1, 0], row_stones=[2])
    after = play(before, "build 5 A3 B3 C O1")
    assert after.players == (
        Player(("A3", "W2"), 3, (Dam(11, 17), Dam(5, 7)), 1),
        before.players[1],
    )
    assert after.stacks == (before.stacks[0], Stack(5, (6,)), *before.stacks[2:])
    assert after.discard == ("A3", "B3", "C", "O1")
    assert (after.row, after.pile) == (before.row, before.pile)
