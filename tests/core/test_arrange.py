"""Making a position from its parts."""

import pytest

from damit import PROVISIONAL, Dam, Stack, arrange, new_game, to_data
from tests import oracle
from tests.core.tools import complaint, edition


def test_with_nothing_named_the_cards_lie_in_ascii_order():
    assert arrange() == new_game(2, deck=PROVISIONAL.cards)


def test_the_parts_go_by_seat_and_the_rest_fills_the_river():
    state = arrange(
        players=3,
        to_move=2,
        hands=[["c", "A1"], [], ["A2"]],
        garbage=[0, 12, 0],
        built=[[5, 3], [], [5]],
        row=["W3"],
        row_stones=[0, 1],
    )
    assert [
        (player.hand, player.stones, player.dams, player.garbage) for player in state.players
    ] == [
        (("A1", "C"), 4, (Dam(5, 8), Dam(3, 5)), 0),
        ((), 4, (), 12),
        (("A2",), 3, (Dam(5, 7),), 0),
    ]
    row = [("W3", 0), ("A1", 1), ("A2", 0), ("A3", 0)]
    assert [(slot.card, slot.stones) for slot in state.row] == row
    assert (state.to_move, state.pile[:2], state.discard) == (2, ("A3", "B1"), ())
    assert oracle.is_valid(to_data(state))


def test_a_given_pile_is_the_whole_pile():
    state = arrange(row=[], pile=["W3", "A1"], row_stones=[], stones=[8, 0])
    assert [slot.card for slot in state.row] == ["A1", "A2", "A2", "A3"]
    assert (state.pile, len(state.discard)) == (("W3", "A1"), 60)
    assert oracle.is_valid(to_data(state))


def test_the_limits_can_be_reached():
    stacks = [Stack(cost, (1,) * 20) for cost in range(1, 10)]
    box = edition(trees={}, collectors=0, garbage=300, stacks=stacks)
    state = arrange(edition=box, garbage=[296, 0], built=[[*range(1, 10)] * 20, []], row_stones=[8])
    assert (len(state.players[0].dams), state.players[0].stones, state.pile) == (180, 0, ())


NO_DAM = "no dam card that costs {} is left in the stacks"
BAD_PARTS = [
    ({"players": 5}, "players: must be from 2 to 4, got 5"),
    ({"to_move": 2}, "to_move: must be from 0 to 1, got 2"),
    ({"to_move": 9}, "to_move: must be from 0 to 1, got 9"),
    ({"edition": 1}, "edition: expected a damit.Edition, got 1"),
    ({"hands": [[]]}, "hands: expected an item for each seat, as players=2, got 1"),
    ({"hands": [[], "C"]}, 'hands[1]: expected a list, got "C"'),
    ({"hands": [[], ["G"]]}, "hands[1]: a hand never holds garbage (take.garbage)"),
    ({"hands": [["O1"], ["O1", "O1"]]}, "hands[1]: this needs more O1 than the edition has"),
    ({"garbage": [7, 6]}, "garbage[1]: this needs more G than the edition has"),
    ({"garbage": [-1, 0]}, "garbage[0]: must be from 0 to 300, got -1"),
    ({"row": ["A1"] * 3}, "row: this needs more A1 than the edition has"),
    ({"row": ["C"] * 5}, "row: expected 0 to 4 items, got more"),
    ({"pile": ["A1"] * 3}, "pile: this needs more A1 than the edition has"),
    ({"pile": "C"}, 'pile: expected a list, got "C"'),
    ({"pile": PROVISIONAL.cards[3:]}, "row: only 3 cards are left for a row of 4"),
    ({"row_stones": [5, 4]}, "row_stones: these add up to 9, but the game has 8"),
    ({"row_stones": [0] * 5}, "row_stones: expected 0 to 4 items, got more"),
    ({"stones": [8, 0, 0]}, "stones: expected an item for each seat, as players=2, got 3"),
    ({"hands": [["O3"], [], []]}, "hands: expected an item for each seat, as players=2, got 3"),
    ({"built": [[]] * 4}, "built: expected an item for each seat, as players=2, got 4"),
    ({"garbage": [0] * 5}, "garbage: expected an item for each seat, as players=2, got more"),
    ({"stones": [9, 0]}, "stones[0]: must be from 0 to 8, got 9"),
    (
        {"stones": [4, 4], "row_stones": [1]},
        "stones: these add up to 8, but 7 of the game's 8 are not on the row",
    ),
    ({"built": [[], [3, 4]]}, "built[1][1]: " + NO_DAM.format(4)),
    ({"built": [[3, 3, 3], [3]]}, "built[1][0]: " + NO_DAM.format(3)),
    ({"built": [3, []]}, "built[0]: expected a list, got 3"),
]


@pytest.mark.parametrize(("parts", "message"), BAD_PARTS, ids=range(len(BAD_PARTS)))
def test_bad_parts(parts, message):
    assert complaint(arrange, **parts) == message
