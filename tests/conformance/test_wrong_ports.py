"""The vectors alone catch each wrong port, and the report has one group, with the true cause."""

import pytest

import damit
from damit.schemas._protocol import LIVE_OPS, OPS, RULES
from tests.conformance.in_process import quick_vectors, results_of, text_of, vectors
from tests.conformance.wrong_ports import (
    BETWEEN_MOVES,
    IN_PLAY,
    MISTAKES,
    NO_DAMS,
    OF_ENGINES,
    OVER,
    UNSEEN_EDITION,
    WINNERS,
    changed_source,
)
from tests.support import some_of

pytestmark = pytest.mark.once

UNSEEN = damit.from_data(UNSEEN_EDITION, damit.Edition)
LOADING_OPS = [op for op in OPS if op not in LIVE_OPS]
# A play request has a deck in place of a seed, and its response has no view.
BEYOND_PLAY = {
    *(name for rule, name, *_ in MISTAKES if rule in ("box.cards", "setup.shuffle")),
    *(name for rule, name, *_ in MISTAKES if rule.startswith("view.")),
    "tree values typed in",
    "apply is a stub",
    "new_game is refused",
}
SHOWN_BY_PLAY = [each for each in MISTAKES + IN_PLAY if each[1] not in BEYOND_PLAY]


def each_of(mistakes):
    return pytest.mark.parametrize("mistake", mistakes, ids=lambda each: ": ".join(each[:2]))


def assert_told_on_one_screen(results, cause):
    assert [group.cause for group in results.wrong] == [cause]
    text = text_of(results)
    assert text.startswith(f"WRONG {cause}: ")
    assert len(text.splitlines()) <= 30 or results.unserved


def test_every_rule_has_a_wrong_port():
    assert {rule for rule, *_ in MISTAKES} == {*RULES, "protocol", "move-list"}


def test_every_mistake_fits_the_text_that_it_changes():
    for _, _, *changes in MISTAKES + IN_PLAY + BETWEEN_MOVES + [each[1:] for each in OF_ENGINES]:
        assert changed_source(*changes) != changed_source()


@each_of(some_of(MISTAKES, 8))
def test_a_port_that_only_loads_states_is_told_its_rule(mistake):
    rule, _, *changes = mistake
    assert_told_on_one_screen(results_of(changes, quick_vectors(), LOADING_OPS), rule)


@pytest.mark.parametrize("op", LIVE_OPS)
@each_of(some_of(SHOWN_BY_PLAY, 16, start=2))
def test_a_port_with_one_live_op_is_told_its_rule(mistake, op):
    rule, name, *changes = mistake
    results = results_of(changes, quick_vectors(), [op])
    if (name, op) == ("a table that stops at ten cards", "trace"):  # it repeats the last penalty
        assert results.wrong[0].rivals == [rule]
        rule = "stale"
    assert_told_on_one_screen(results, rule)


@each_of(some_of(OF_ENGINES, 2))
def test_a_mistake_of_an_engine_is_told_its_cause(mistake):
    cause, name, finding, *changes = mistake
    results = results_of(changes, vectors(None) if "moves" in name else quick_vectors())
    assert_told_on_one_screen(results, cause)
    assert finding in results.wrong[0].finding


@each_of(some_of(MISTAKES[7::9], 2))
def test_a_port_is_told_its_rule_in_an_edition_that_damit_has_never_seen(mistake):
    rule, _, *changes = mistake
    assert_told_on_one_screen(results_of(changes, quick_vectors(UNSEEN), edition=UNSEEN), rule)


@pytest.mark.parametrize("op", LIVE_OPS)
@pytest.mark.parametrize(
    ("rule", "changes"),
    [
        ("end.river", (OVER, f"return state.pile[0] is None or {NO_DAMS}")),
        ("score.shared", (WINNERS, f"[None, {WINNERS}][max(len({WINNERS}), 1)]")),
    ],
)
def test_a_port_that_breaks_down_at_the_end_is_shown_the_last_move(rule, changes, op):
    names = ("-last-take-", "-last-dam-", "-01-among-01-of-2", "-0-among-", "-exactly")
    games = [case for case in quick_vectors() if any(name in case.id for name in names)]
    results = results_of(changes, games, [op])
    assert (results.wrong, [group.cause for group in results.unserved]) == ([], [rule])
    assert "on a pile of 1\n" in text_of(results)


@each_of(BETWEEN_MOVES)
def test_a_mistake_between_moves_is_told_its_cause_from_a_few_traces(mistake):
    cause, _, *changes = mistake
    names = ("-round-of-", "emptied-by", "trace-last-dam-from-seat-0-of-2", "trace-2-builders")
    cases = [
        c for c in quick_vectors() if "/provisional-2/" in c.id and any(n in c.id for n in names)
    ]
    assert_told_on_one_screen(results_of(changes, cases, ["trace"]), cause)


def test_a_wrong_count_of_right_steps_points_at_copying():
    [changes] = [each[3:] for each in OF_ENGINES if "shallowly" in each[1]]
    cases = [case for case in quick_vectors() if case.op == "perft"][:6]
    assert_told_on_one_screen(results_of(changes, cases), "copying")
