"""States, views and records as data."""

import json

import attrs
import pytest

import damit
from damit import Record, State, View, arrange, dumps, from_data, loads, to_data, view
from tests.core.tools import ALL_DAMS, GONE, changed, complaint
from tests.support import RECORD

GAME = arrange(
    edition=damit.PROVISIONAL,
    players=3,
    hands=[["C", "O1"], ["W3"], []],
    garbage=[1, 0, 0],
    built=[[3], [], [5]],
    row=["A1", "B1", "E1", "M1"],
    pile=["P1", "G", "P2"],
)
STATE, VIEW = to_data(GAME), to_data(view(GAME, 0))
ENDED = to_data(view(arrange(built=[ALL_DAMS, []]), 0))


def test_a_save_and_a_load_after_every_action():
    state = RECORD.start
    for action in RECORD.actions:
        state = damit.apply(state, action)
        loaded = loads(dumps(state), State)
        assert (loaded, hash(loaded)) == (state, hash(state))
        state = loaded


@pytest.mark.parametrize(
    "value",
    [GAME, view(GAME, 2), view(GAME, None), view(GAME, 1, open_hands=True), RECORD]
    + [view(arrange(pile=pile), 0) for pile in ([], ["G"])],
    ids=range(7),
)
def test_data_is_plain_and_reads_back(value):
    assert repr(to_data(value)) == repr(json.loads(dumps(value)))
    assert loads(dumps(value), type(value)) == value


def subclassed(value):
    """An equal value, of a subclass with a field and a `str` of its own."""

    @attrs.frozen(eq=False)
    class Own(type(value)):
        note: str

        def __str__(self):
            return self.note

    return Own(**attrs.asdict(value, recurse=False), note="mine")


@pytest.mark.parametrize("value", [GAME.edition, GAME, view(GAME, 1), RECORD], ids=range(4))
def test_a_subclass_is_written_as_its_base(value):
    assert dumps(subclassed(value)) == dumps(value)


def test_so_is_a_subclass_inside_a_document():
    actions = [damit.Take(1), damit.Build(3, ["W3"])]
    start = attrs.evolve(GAME, edition=subclassed(GAME.edition))
    assert dumps(Record(subclassed(start), map(subclassed, actions))) == dumps(
        Record(GAME, actions)
    )


def test_reading_sorts_hands_and_discards_and_takes_whole_floats():
    changes = {"players/0/hand": ["o1", "C"], "discard": STATE["discard"][::-1], "to_move": 0.0}
    assert dumps(from_data(changed(STATE, changes), State)) == dumps(GAME)
    assert dumps(from_data(changed(VIEW, changes), View)) == dumps(view(GAME, 0))


NOT_GONE = "no card of cost 3 and 3 points is gone from a stack"
NOT_HELD = "the card of {} points is gone from the stack, but no player has it"
BAD_TABLES = [
    ({"format": GONE}, "format: this key is missing"),
    ({"edition/stones": 21}, "edition.stones: must be from 0 to 20, got 21"),
    ({"edition/format": 1}, 'edition.format: expected "damit-edition/1", got 1'),
    ({"to_move": 3}, "to_move: must be from 0 to 2, got 3"),
    ({"to_move": -1}, "to_move: must be from 0 to 3, got -1"),
    ({"row/3": GONE}, "row: expected 4 items, got 3"),
    ({"row/0/stones": -1}, "row[0].stones: must be from 0 to 80, got -1"),
    ({"row/0/stones": 1}, "the players and the row have 13 stones, but the game has 12"),
    ({"players/1/stones": 3}, "the players and the row have 11 stones, but the game has 12"),
    ({"players": []}, "players: expected 2 to 4 items, got 0"),
    ({"players/1": None}, "players[1]: expected an object, got null"),
    ({"players/0/hand/0": "O4"}, 'players[0].hand[0]: "O4" is not a card; tree values are 1 to 3'),
    ({"players/0/garbage": -1}, "players[0].garbage: must be from 0 to 300, got -1"),
    ({"stacks/4": GONE}, "stacks: must have the edition's costs, in order: [3, 5, 7, 9, 11]"),
    (
        {"stacks/0/points": [4, 2]},
        "stacks[0].points: must be what remains of [4, 3, 2] after taking from the top",
    ),
    (
        {"stacks/2/points": [9, 8, 7, 6]},
        "stacks[2].points: must be what remains of [8, 7, 6] after taking from the top",
    ),
    ({"players/2/dams": []}, "stacks[1].points: " + NOT_HELD.format(6)),
    (
        {"players/0/dams/0/points": 3},
        f"players[0].dams[0]: {NOT_GONE}\nstacks[0].points: {NOT_HELD.format(4)}",
    ),
]
BAD_STATES = [
    ({"pile/2": GONE}, "there are 1 of P2, but the edition has 2"),
    ({"players/2/garbage": 1}, "there are 13 of G, but the edition has 12"),
    ({"players/2/hand": None}, "players[2].hand: expected a list, got null"),
    (
        {"players/2/hand": ["G"], "players/0/garbage": 0},
        "players[2].hand: a hand never holds garbage (take.garbage)",
    ),
    ({"format": "damit-view/1", "row": 1}, 'format: expected "damit-state/1", got "damit-view/1"'),
    ({"format": "damit-state"}, 'format: expected "damit-state/1", got "damit-state"'),
    ({"format": "damit-state/1."}, 'format: expected "damit-state/1", got "damit-state/1."'),
    (
        {"format": "damit-state/2"},
        'format: expected "damit-state/1", got "damit-state/2"; a newer damit may read it',
    ),
]
NO_TOP = "pile_top: must be null if the pile is empty, and only then"
BAD_VIEWS = [
    ({"seat": 1}, "players[1].hand: a view shows its own seat's hand\n"
     "players[2].hand: a view that shows another seat's hand shows them all"),
    ({"seat": 3, "players/0/hand": None}, "seat: must be from 0 to 2, got 3"),
    ({"players/0/hand_size": 3}, "players[0].hand_size: the hand has 2 cards"),
    ({"pile_top": None, "players/2/hand_size": 1}, NO_TOP),
    ({"pile_size": 4}, "pile_size: the pile and hands hide 4 cards, but 3 are not shown"),
    ({"pile_size": 2}, "pile_size: the pile and hands hide 2 cards, but 3 are not shown"),
    ({"pile_top": "A1", "players/2/hand_size": 1}, "there are 3 of A1, but the edition has 2"),
    ({"pile_size": 1, "players/2/hand_size": 2},
     "pile_size: too small for the 1 unseen garbage cards, which no hand holds"),
]  # fmt: skip
BAD_DOCUMENTS = [
    *((STATE, State, *case) for case in BAD_TABLES + BAD_STATES),
    *((VIEW, View, *case) for case in BAD_TABLES + BAD_VIEWS),
    (ENDED, View, {"players/1/hand": None},
     "players[1].hand: all hands show once the game is over"),
    (to_data(RECORD), Record, {"start/pile": 1}, "start.pile: expected a list, got 1"),
    (to_data(RECORD), Record, {"start/pile/0": GONE},
     "start: there are 11 of C, but the edition has 12"),
    (to_data(RECORD), Record, {"actions/3": None}, "actions[3]: expected text, got null"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("data", "cls", "changes", "message"), BAD_DOCUMENTS, ids=range(len(BAD_DOCUMENTS))
)
def test_bad_documents(data, cls, changes, message):
    """box.cards, box.dams, take.garbage, view.hands"""
    assert complaint(from_data, changed(data, changes), cls) == message


def test_the_pile_of_a_view_may_hide_nothing_but_garbage():
    seen = from_data(changed(VIEW, {"pile_size": 2, "players/2/hand_size": 1}), View)
    assert damit.determinize(seen, seed=0).pile == ("P1", "G")


def test_every_fault_is_reported_in_the_order_of_the_document():
    data = changed(STATE, {"to_move": "0", "row/1/card": 1, "row/2/stones": None, "pile": GONE})
    with pytest.raises(damit.InvalidDataError) as caught:
        from_data(data, State)
    paths = ["to_move", "row[1].card", "row[2].stones", "pile"]
    assert (caught.value.path, [fault.path for fault in caught.value.faults]) == (paths[0], paths)


def test_reading_stops_at_a_thousand_faults():
    class Unread(str):
        def encode(self):
            pytest.fail("reading went on")

    message = complaint(Record, GAME, [None] * 1000 + [Unread()])
    assert len(message.splitlines()) == 1000
    assert len(complaint(arrange, players=4, hands=[[None] * 300] * 4).splitlines()) == 1000
    unknown_keys = dict.fromkeys(map(str, range(999)))  # and every right key is missing
    assert len(complaint(damit.from_data, unknown_keys, Record).splitlines()) == 1000


def test_replay_says_which_action_is_illegal():
    with pytest.raises(damit.IllegalActionError) as caught:
        damit.replay(Record(GAME, [damit.Take(0), "BUILD 5 w3", "take 0"]))
    error = caught.value
    assert (error.index, error.reason, error.rule) == (1, "value-too-low", "build.value")
    assert str(error) == (
        "actions[1]: cannot build 5 with W3: the values add up to only 3 (build.value)"
    )
