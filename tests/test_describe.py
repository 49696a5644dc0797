"""What an action does."""

import json
import pickle
from collections import Counter

import attrs
import pytest

import damit
from damit import Build, Card, Dam, Take
from damit.render import Outcome, describe
from tests.support import RECORD

STATE = damit.arrange(
    to_move=1,
    hands=[["W3"], ["B2", "C", "O3"]],
    row=["O1", "G", "C", "P2"],
    row_stones=[0, 2, 1],
    stones=[1, 4],
    pile=["E3", "A1"],
)


@pytest.mark.parametrize(
    ("action", "sentence"),
    [
        ("take 0", "takes oak O1"),
        ("take 1", "pays 1 stone, takes garbage and gains 2 stones"),
        (
            "take 1 dispose",
            "pays 1 stone, takes garbage, disposes of it with a collector and gains 2 stones",
        ),
        ("take 2", "pays 2 stones, takes a collector and gains 1 stone"),
        ("take 4", "pays 4 stones and takes elm E3"),
        ("build 7 O3 C B2", "builds a dam of cost 7 with B2 C O3 and scores 11 points"),
    ],
)
def test_sentences(action, sentence):
    assert str(describe(STATE, damit.parse_action(action))) == f"Seat 1 {sentence}."


def test_an_outcome_is_a_frozen_value():
    build = Build(5, ["B2", "O3"])
    outcome = describe(STATE, build)
    assert outcome == Outcome(
        seat=1,
        action=build,
        card_taken=None,
        stones_paid=0,
        stones_gained=0,
        cards_discarded=(Card.B2, Card.O3),
        dam_won=Dam(5, 8),
        ends_game=False,
    )
    assert {pickle.loads(pickle.dumps(outcome))} == {outcome}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        outcome.seat = 0


def test_both_endings_are_announced():
    last_card = damit.arrange(pile=["O1"])
    built = [[3, 5, 7, 9, 11] * 2, [5, 7, 9, 11]]
    last_dam = damit.arrange(hands=[["O3"], []], built=built)
    for state, action in [(last_card, Take(0)), (last_dam, Build(3, ["O3"]))]:
        outcome = describe(damit.view(state, 0), action)
        assert outcome.ends_game
        assert str(outcome).endswith(", which ends the game.")


def test_an_outcome_accounts_for_every_change_and_a_view_gives_the_same():
    for before in (STATE, *damit.replay(RECORD)):
        for action in damit.legal_actions(before)[:12]:
            outcome, after = describe(before, action), damit.apply(before, action)
            assert describe(damit.view(before, before.to_move), action) == outcome
            was, now = before.players[outcome.seat], after.players[outcome.seat]
            assert now.stones == was.stones - outcome.stones_paid + outcome.stones_gained
            assert now.dams == was.dams + ((outcome.dam_won,) if outcome.dam_won else ())
            assert after.discard == tuple(sorted(before.discard + outcome.cards_discarded))
            had = Counter([*was.hand, *"G" * was.garbage, *filter(None, [outcome.card_taken])])
            assert had == Counter([*now.hand, *"G" * now.garbage, *outcome.cards_discarded])


@pytest.mark.parametrize(
    ("table", "action", "reason"),
    [
        (STATE, Take(0, dispose=True), "not-garbage"),
        (damit.view(STATE, 1), Build(3, ["W3"]), "cards-not-in-hand"),
        (damit.view(STATE, 0), Build(3, ["W3"]), "not-your-turn"),
        (damit.view(STATE, None), Take(0), "not-your-turn"),
        (damit.view(damit.arrange(pile=[]), 1), Take(4), "game-over"),
    ],
)
def test_an_illegal_action_is_refused(table, action, reason):
    with pytest.raises(damit.IllegalActionError) as caught:
        describe(table, action)
    assert caught.value.reason == reason == damit.why_illegal(table, action)


@pytest.mark.parametrize(
    ("table", "action", "path"),
    [
        (None, Take(0), "state_or_view"),
        (STATE, "take 0", "action"),
        (damit.view(STATE, 1), None, "action"),
    ],
)
def test_a_bad_argument_is_named(table, action, path):
    with pytest.raises(damit.InvalidDataError) as caught:
        describe(table, action)
    assert caught.value.path == path


def test_a_name_changes_the_sentence_and_no_fact():
    plain = describe(STATE, Take(0))
    for table in (STATE, damit.view(STATE, 1)):
        named = describe(table, Take(0), names=["Otter", "Heron\x1b"])
        assert str(named) == str(pickle.loads(pickle.dumps(named))) == r"Heron\x1b takes oak O1."
        assert isinstance(named, Outcome)
        assert (named, hash(named)) == (plain, hash(plain))
    assert repr(describe(STATE, Take(0), names=["Otter", " "])) == repr(plain)


def test_an_outcome_is_plain_data_too():
    data = describe(STATE, Take(1, dispose=True), names=["", "Heron"]).to_data()
    assert repr(data) == repr(json.loads(json.dumps(data)))
    assert data == {
        "seat": 1,
        "name": "Heron",
        "action": "take 1 dispose",
        "card_taken": "G",
        "stones_paid": 1,
        "stones_gained": 2,
        "cards_discarded": ["C", "G"],
        "dam_won": None,
        "ends_game": False,
        "text": "Heron pays 1 stone, takes garbage, disposes of it with a collector and gains 2"
        " stones.",
    }
