"""Wrong arguments are named, and numpy's integers are right ones."""

import pytest

import damit
from damit import Build, Record, Take, apply, arrange, dumps, new_game, view
from tests.core.tools import complaint, edition

STATE = arrange(hands=[["O3"], []])
VIEW = view(STATE, 0)
POSITION = "state_or_view: expected a damit.State or a damit.View, got 7"
ACTION = "action: expected a Take or a Build, got "
CLASS = "cls: expected one of the classes State, View, Edition and Record"

BAD_CALLS = [
    (lambda: damit.is_over(7), POSITION),
    (lambda: damit.score(7), POSITION),
    (lambda: damit.tiebreaks(7), POSITION),
    (lambda: damit.winners(7), POSITION),
    (lambda: damit.legal_actions(7), POSITION),
    (lambda: damit.why_illegal(7, Take(0)), POSITION),
    (lambda: damit.why_illegal(STATE, 0), ACTION + "0"),
    (lambda: damit.legal_actions(STATE, minimal=0), "minimal: expected True or False, got 0"),
    (lambda: apply(STATE, "take 0"), ACTION + '"take 0"; parse_action reads notation'),
    (lambda: apply(VIEW, Take(0)), "state: expected a damit.State, got a View"),
    (lambda: apply(STATE, Take(0), seat=2), "seat: must be from 0 to 1, got 2"),
    (lambda: apply(STATE, Take(0), seat=False), "seat: expected an integer, got false"),
    (lambda: view(VIEW, 0), "state: expected a damit.State, got a View"),
    (lambda: view(STATE, -1), "seat: must be from 0 to 1, got -1"),
    (lambda: view(STATE, 0, open_hands="no"), 'open_hands: expected True or False, got "no"'),
    (lambda: damit.unseen(STATE), "view: expected a damit.View, got a State"),
    (lambda: damit.determinize(STATE, seed=0), "view: expected a damit.View, got a State"),
    (lambda: damit.determinize(VIEW, seed=None), "seed: expected text or an integer, got null"),
    (lambda: damit.replay(STATE), "record: expected a damit.Record, got a State"),
    (lambda: Record(VIEW, []), "start: expected a damit.State, got a View"),
    (lambda: Record(STATE, "take 0"), 'actions: expected a list, got "take 0"'),
    (lambda: Record(STATE, [Take(0), 1]), "actions[1]: expected text, got 1"),
    (lambda: dumps(Take(0)), "value: expected a State, View, Edition or Record, got a Take"),
    (lambda: damit.from_data({}, Take), CLASS),
    (lambda: damit.loads("{}", []), CLASS),
]


@pytest.mark.parametrize(("call", "message"), BAD_CALLS, ids=range(len(BAD_CALLS)))
def test_the_error_names_the_argument(call, message):
    assert complaint(call) == message


class Index:
    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def everything_made_with(integer, flag):
    start = new_game(integer(3), seed=integer(42), first=integer(1))
    after = apply(start, Take(integer(2), flag(False)), seat=integer(1))
    seen = view(after, integer(2), open_hands=flag(False))
    ones = [integer(1), integer(1)]
    box = edition(trees={"A": ones}, stones=integer(1), stacks=[damit.Stack(integer(1), ones)])
    chosen = damit.legal_actions(STATE, minimal=flag(True))[integer(5)]
    values = [
        after,
        seen,
        damit.determinize(seen, seed=integer(7)),
        arrange(edition=box, to_move=integer(1), stones=ones, garbage=ones, built=[ones, []]),
        Record(start, [Build(integer(3), []), chosen]),
    ]
    return values, repr(values), [dumps(value) for value in values]


def test_anything_with_an_index_is_an_integer():
    assert everything_made_with(Index, bool) == everything_made_with(int, bool)


def test_a_boolean_of_numpy_1_is_a_flag():
    assert Take(0, type("bool_", (int,), {})(1)).dispose is True


def test_numpy_values_work_as_plain_ones():
    numpy = pytest.importorskip("numpy")
    for integer in (numpy.int64, numpy.uint8):
        assert everything_made_with(integer, numpy.bool_) == everything_made_with(int, bool)
    assert new_game(2, deck=numpy.array(list(map(str, STATE.edition.cards)))).pile_size == 62
    for wrong in (numpy.float64(1), numpy.array([1, 2]), numpy.array(1.5)):
        assert complaint(Take, wrong).startswith("position: expected an integer")


@pytest.mark.parametrize(("part", "item"), [("stones", 4), ("row_stones", 0)])
def test_an_iterator_is_read_only_until_it_is_known_to_be_too_long(part, item):
    items = iter([item] * 9)
    assert "got more" in complaint(arrange, players=4, **{part: items})
    assert len(list(items)) == 4


def test_the_most_cards_that_may_be_named_are_not_too_many():
    message = complaint(Build, 3, ["C"] * 19 + [[]])
    assert message == 'cards[19]: expected a card such as "O3", got a list'
