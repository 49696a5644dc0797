"""Values that skipped their constructor or are of a subclass."""

import attrs
import msgspec
import pytest

import damit
from damit import Build, Card, Edition, Record, State, Take, View, apply, legal_actions
from tests.core.tools import complaint, holding
from tests.support import RECORD

STATE = holding("B2 C O1 O2 O3", row=["G"])


def forged(action, **fields):
    """Of a subclass whose constructor checks nothing."""
    action = as_subclass(action)
    for name, value in fields.items():
        object.__setattr__(action, name, value)
    return action


def as_subclass(value):
    """With a field of its own, as an app might add."""
    base = type(value)
    twin = object.__new__(attrs.make_class("Mine", ["note"], (base,), eq=False, frozen=True))
    for name, part in [*attrs.asdict(value, recurse=False).items(), ("note", "mine")]:
        object.__setattr__(twin, name, part)
    return twin


def test_a_decoded_build_is_judged_by_its_cards_in_any_order():
    two_oaks = msgspec.json.decode('{"cost": 5, "cards": ["O1", "B2", "O2"]}', type=Build)
    assert damit.why_illegal(STATE, two_oaks) is damit.Reason.DUPLICATE_SPECIES
    assert two_oaks not in legal_actions(STATE)
    with pytest.raises(damit.IllegalActionError, match="two oaks"):
        apply(STATE, two_oaks)

    unsorted = msgspec.json.decode('{"cost": 5, "cards": ["O3", "B2"]}', type=Build)
    build, actions = Build(5, ["B2", "O3"]), legal_actions(STATE)
    assert apply(STATE, unsorted) == apply(STATE, build)
    assert actions[actions.index(unsorted)] == build
    assert Record(STATE, [unsorted]).actions == (build,)


def test_a_decoder_cannot_make_an_action_that_the_constructor_would_refuse():
    assert msgspec.json.decode('{"position": 1, "dispose": true}', type=Take) == Take(1, True)
    with pytest.raises(msgspec.ValidationError, match="position: must be from 0 to 4, got -1"):
        msgspec.json.decode('{"position": -1, "dispose": false}', type=Take)
    with pytest.raises(msgspec.ValidationError, match="cost: must be from 1 to 99, got 0"):
        msgspec.json.decode('{"cost": 0, "cards": []}', type=Build)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (forged(Take(0), position=5), "position: must be from 0 to 4, got 5"),
        (forged(Take(0), position=True), "position: expected an integer, got true"),
        (forged(Take(0), position=1.0), "position: expected an integer, got 1.0"),
        (forged(Take(0), dispose=1), "dispose: expected True or False, got 1"),
        (forged(Build(3, ["O3"]), cost=3.0), "cost: expected an integer, got 3.0"),
        (forged(Build(3, ["O3"]), cost=0), "cost: must be from 1 to 99, got 0"),
        (forged(Build(3, ["O3"]), cards="O3"), 'cards: expected a list, got "O3"'),
        (forged(Build(3, []), cards=(3,)), 'cards[0]: expected a card such as "O3", got 3'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_action_that_its_constructor_would_refuse_is_refused(action, message):
    assert complaint(apply, STATE, action) == f"action.{message}"
    assert complaint(damit.why_illegal, STATE, action) == f"action.{message}"
    assert complaint(Record, STATE, [action]) == f"actions[0].{message}"
    assert action not in legal_actions(STATE)
    assert action not in legal_actions(holding(""))


@pytest.mark.parametrize("state", [STATE, holding("C", row=["G"])], ids=["builds", "takes only"])
@pytest.mark.parametrize("action", [Take(0, True), Take(1, True), Build(3, ["O3"]), Build(3, [])])
def test_a_subclass_of_an_action_is_that_action(state, action):
    twin, actions = as_subclass(action), legal_actions(state)
    assert (twin, action, hash(twin)) == (action, twin, hash(action))
    assert damit.why_illegal(state, twin) is damit.why_illegal(state, action)
    assert (twin in actions, actions.count(twin)) == (action in actions, actions.count(action))
    assert repr(Record(state, [twin])) == repr(Record(state, [action]))
    if action in actions:
        assert actions.index(twin) == actions.index(action)
        assert apply(state, twin) == apply(state, action)


@pytest.mark.parametrize(
    ("value", "cls"),
    [(STATE.edition, Edition), (STATE, State), (damit.view(STATE, 0), View), (RECORD, Record)],
    ids=["Edition", "State", "View", "Record"],
)
def test_a_subclass_of_a_document_is_that_document(value, cls):
    twin = as_subclass(value)
    assert (twin, value, hash(twin)) == (value, twin, hash(value))
    assert damit.dumps(twin) == damit.dumps(value)
    assert damit.loads(damit.dumps(twin), cls) == twin


def test_a_game_is_played_with_subclasses_of_its_edition_and_state():
    start = as_subclass(damit.new_game(2, seed=42, edition=as_subclass(damit.PROVISIONAL)))
    record = Record(start, map(as_subclass, RECORD.actions))
    assert legal_actions(start) == legal_actions(RECORD.start)
    assert damit.view(start, 0) == damit.view(RECORD.start, 0)
    assert damit.replay(record) == damit.replay(RECORD)
    assert damit.dumps(record) == damit.dumps(RECORD)


@pytest.mark.parametrize("card", [Card.O1, Card.COLLECTOR])
@pytest.mark.parametrize("name", ["build_value", "species"])
def test_a_card_cannot_be_changed(card, name):
    before = getattr(card, name)
    with pytest.raises(AttributeError, match=f"^the {name} of a card cannot be changed$"):
        setattr(card, name, 3)
    with pytest.raises(AttributeError, match=f"^the {name} of a card cannot be changed$"):
        delattr(card, name)
    assert getattr(card, name) == before


def test_deleting_what_a_card_lacks_is_the_usual_error():
    with pytest.raises(AttributeError, match="colour"):
        del Card.O1.colour
