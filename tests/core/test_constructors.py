"""No public route gives a state or a view that `loads` would refuse."""

import attrs
import msgspec
import pytest

import damit
from damit import Card, Dam, Edition, Player, Record, Slot, Stack, State, View, legal_actions
from tests.core.tools import changed, complaint, edition, holding

STATE = holding("B2 C O1 O3", row=["G"], built=[[3], []], pile=["W1", "A1", "G"])
SEEN = damit.view(STATE, 0)


def untidy(table):
    """Its fields with lists for tuples, codes for cards, and the heaps backwards."""

    def codes(cards):
        return None if cards is None else [card.lower() for card in cards]

    parts = attrs.asdict(table, recurse=False) | {
        "row": [Slot(slot.card.lower(), slot.stones) for slot in table.row],
        "stacks": iter([Stack(stack.cost, list(stack.points)) for stack in table.stacks]),
        "discard": codes(table.discard[::-1]),
        "players": [
            attrs.evolve(each, hand=codes(each.hand and each.hand[::-1]), dams=list(each.dams))
            for each in table.players
        ],
    }
    return parts | ({"pile": codes(table.pile)} if "pile" in parts else {"pile_top": "w1"})


@pytest.mark.parametrize("table", [STATE, SEEN], ids=["State", "View"])
def test_the_arguments_are_tidied(table):
    for made in (type(table)(*untidy(table).values()), attrs.evolve(table, **untidy(table))):
        assert (made, hash(made), repr(made)) == (table, hash(table), repr(table))
        assert legal_actions(made) == legal_actions(table)
        assert damit.Take(0, dispose=True) in list(legal_actions(made))


@pytest.mark.parametrize("table", [STATE, SEEN], ids=["State", "View"])
@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"to_move": 7}, "to_move: must be from 0 to 3, got 7"),
        ({"to_move": 2}, "to_move: must be from 0 to 1, got 2"),
        ({"edition": damit.PROVISIONAL}, "stacks[0].points: must be what remains of [4, 3, 2] "),
        ({"edition": "provisional-2"}, 'edition: expected a damit.Edition, got "provisional-2"'),
        ({"row": STATE.row[1:]}, "row: expected 4 items, got 3"),
        ({"row": [Slot("G", 1), *STATE.row[1:]]}, "the players and the row have 9 stones, but "),
        ({"row": [Slot("G", -1), *STATE.row[1:]]}, "row[0].stones: must be from 0 to 80, got -1"),
        ({"row": [Dam(3, 5), *STATE.row[1:]]}, "row[0]: expected an object, got a Dam"),
        ({"discard": [*STATE.discard, "W3"]}, "there are 3 of W3, but the edition has 2"),
        ({"to_move": True, "discard": "C"}, "to_move: expected an integer, got true\ndiscard: "),
    ],
)
def test_evolve_refuses_what_is_invalid(table, changes, message):
    assert complaint(attrs.evolve, table, **changes).startswith(message)


def test_a_view_must_be_one_of_some_state():
    assert complaint(attrs.evolve, SEEN, seat=1).startswith("players[1].hand: a view shows its own")


def test_a_subclass_with_a_constructor_of_its_own_is_checked_too():
    mine = attrs.make_class("Mine", ["note"], (State,), frozen=True)
    parts = attrs.asdict(STATE, recurse=False) | {"note": "mine"}
    assert mine(**parts).note == "mine"
    assert complaint(mine, **parts | {"to_move": 2}) == "to_move: must be from 0 to 1, got 2"


@pytest.mark.parametrize("value", [STATE, SEEN, STATE.edition], ids=["State", "View", "Edition"])
def test_a_decoder_that_skips_the_constructor_is_checked_too(value):
    data = damit.to_data(value)
    assert hash(msgspec.convert(data, type(value))) == hash(value)
    with pytest.raises(msgspec.ValidationError, match="must be from 0 to"):
        msgspec.convert(changed(data, {"stones": 21, "to_move": 2}), type(value))


def test_a_state_may_be_changed_in_any_way_that_leaves_it_valid():
    players = [Player([], 8, [], 0), attrs.evolve(STATE.players[0], stones=0)]
    swapped = attrs.evolve(STATE, to_move=1, players=players)
    assert damit.loads(damit.dumps(swapped), State) == swapped
    assert damit.loads(damit.dumps(damit.view(swapped, 1)), View).hand[0] is Card.B2


def test_a_record_starts_with_no_actions():
    assert Record(STATE) == Record(STATE, [])


def test_null_is_a_species_that_is_left_out():
    oaks = edition(trees={"O": [1, 2]})
    data = changed(damit.to_data(oaks), {"trees/A": None, "trees/W": None})
    assert damit.from_data(data, Edition) == oaks
