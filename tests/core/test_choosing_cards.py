"""`addable`, `best_dam` and `cheapest_dam`, against the builds that the specification allows."""

from itertools import combinations

import pytest

import damit
from damit import Card, Stack, addable, best_dam, cheapest_dam
from tests import oracle
from tests.core.tools import complaint, edition, holding

ANY_DAM = edition(stacks=[Stack(1, (1,))])


def worth(cards):
    return sum(Card(card).build_value for card in cards)


def dams_of(hand):
    actions = oracle.legal_actions(damit.to_data(holding(hand, edition=ANY_DAM)))
    return {(), *(tuple(text.split()[2:]) for text in actions if text.startswith("build"))}


@pytest.mark.parametrize(
    "hand", ["", "A1 A1 A3 C C O2", "A1 B1 B3 C C C C C C C C", "A1 B2 C C E1 M3 O1 P2 W3"]
)
def test_every_choice_from_a_hand(hand):
    dams, cards = dams_of(hand), hand.split()
    for chosen in dams:
        more = [card for card in Card if tuple(sorted((*chosen, card))) in dams]
        assert addable(cards, chosen) == tuple(more)
        best = best_dam(cards, chosen)
        assert best in dams
        assert chosen in combinations(best, len(chosen))
        containing = (dam for dam in dams if all(dam.count(c) >= chosen.count(c) for c in chosen))
        assert worth(best) == max(map(worth, containing))


@pytest.mark.parametrize(
    "hand", ["", "A1 A1 A3 C C O2", "A2 B1 B3 C C C C C C C C", "A1 B2 C C E1 M3 O1 P2 W3"]
)
def test_the_cheapest_dam_for_every_cost(hand):
    dams = dams_of(hand)
    for cost in (*range(1, 23), 99):
        ranked = sorted((worth(x), x.count("C"), x) for x in dams if worth(x) >= cost)
        assert cheapest_dam(hand.split(), cost) == (ranked[0][2] if ranked else ())


def test_the_cheapest_dam_spares_value_then_collectors_and_then_goes_by_order():
    assert cheapest_dam(["C", "O3"], 2) == ("C",)
    assert cheapest_dam(["C", "O1", "W1"], 2) == ("O1", "W1")
    assert repr(cheapest_dam({"w2", "o2"}, 2)) == "(Card.O2,)"


@pytest.mark.parametrize(
    ("hand", "cost", "message"),
    [
        (["O1", "G"], 1, "hand: a hand never holds garbage (take.garbage)"),
        (["O1"], 0, "cost: must be from 1 to 99, got 0"),
        (["O1"], "3", 'cost: expected an integer, got "3"'),
    ],
)
def test_the_cheapest_dam_checks_its_arguments(hand, cost, message):
    assert complaint(cheapest_dam, hand, cost) == message


def test_nothing_is_chosen_by_default():
    assert addable(["O1", "C", "C"]) == ("C", "O1")


def test_among_equal_cards_trees_go_in_first_in_ascii_order():
    assert best_dam(["C"] * 7 + ["W2", "A1"]) == ("C",) * 6 + ("W2",)
    assert best_dam(["C"] * 6 + ["W1", "B1"]) == ("B1",) + ("C",) * 6


def test_codes_in_any_case_order_and_container_give_cards():
    assert repr(addable({"o1", "c", "b2"}, iter(["O1"]))) == "(Card.B2, Card.COLLECTOR)"
    assert repr(best_dam(iter(["o1", "c"]), {"O1"})) == "(Card.COLLECTOR, Card.O1)"


@pytest.mark.parametrize("function", [addable, best_dam])
@pytest.mark.parametrize(
    ("hand", "chosen", "message"),
    [
        (["O1", "G"], [], "hand: a hand never holds garbage (take.garbage)"),
        ("O1", [], 'hand: expected a list, got "O1"'),
        (["O1"], ["O4"], 'chosen[0]: "O4" is not a card; tree values are 1 to 3'),
        (["C"], ["C", "C"], "chosen: the hand is short of C (build.cards)"),
        (["O1", "O3"], ["O1", "O3"], "chosen: two oaks (build.species)"),
        (["C"] * 8, ["C"] * 8, "chosen: 8 cards, and a dam has at most 7 (build.size)"),
    ],
)
def test_the_error_names_the_argument_and_the_rule(function, hand, chosen, message):
    assert complaint(function, hand, chosen) == message
