"""The vectors alone catch each wrong port, and the report has one group, with the true cause."""

import pytest

import damit
from damit.conformance._reports import Report
from damit.conformance._reports.text import as_text
from damit.conformance._rules_in_play import rule_texts
from damit.schemas._protocol import OPS
from tests.conformance.in_process import quick_vectors, results_of, vectors
from tests.conformance.wrong_ports import IN_PLAY, MISTAKES, OF_ENGINES, UNSEEN_EDITION
from tests.support import some_of

pytestmark = pytest.mark.once

WITHOUT_PLAY = [op for op in OPS if op != "play"]
# A play request has a deck in place of a seed, and its response has no view.
BEYOND_PLAY = {
    *(name for rule, name, *_ in MISTAKES if rule in ("box.cards", "setup.shuffle")),
    *(name for rule, name, *_ in MISTAKES if rule.startswith("view.")),
    "tree values typed in",
    "apply is a stub",
    "new_game is refused",
}


def each_of(mistakes):
    return pytest.mark.parametrize("mistake", mistakes, ids=lambda each: ": ".join(each[:2]))


def assert_told_on_one_screen(results, cause):
    assert [group.cause for group in results.wrong] == [cause]
    text = as_text(Report(results, "0", None, lambda ids: "damit check"))
    assert text.startswith(f"WRONG {cause}: ")
    assert len(text.splitlines()) <= 30 or results.unserved


def test_every_rule_has_a_wrong_port():
    assert {rule for rule, *_ in MISTAKES} == {*rule_texts(), "protocol"}


@each_of(some_of(MISTAKES, 8))
def test_a_port_without_play_is_told_its_rule(mistake):
    rule, _, *changes = mistake
    assert_told_on_one_screen(results_of(changes, quick_vectors(), WITHOUT_PLAY), rule)


@each_of(some_of([each for each in MISTAKES + IN_PLAY if each[1] not in BEYOND_PLAY], 16, start=2))
def test_a_port_with_play_alone_is_told_its_rule(mistake):
    rule, _, *changes = mistake
    assert_told_on_one_screen(results_of(changes, quick_vectors(), ["play"]), rule)


@each_of(some_of(OF_ENGINES, 2))
def test_a_mistake_of_an_engine_is_told_its_cause(mistake):
    cause, name, finding, *changes = mistake
    results = results_of(changes, vectors(None) if "moves" in name else quick_vectors())
    assert_told_on_one_screen(results, cause)
    assert finding in results.wrong[0].finding


@each_of(some_of(MISTAKES[7::9], 2))
def test_a_port_is_told_its_rule_in_an_edition_that_damit_has_never_seen(mistake):
    rule, _, *changes = mistake
    edition = damit.from_data(UNSEEN_EDITION, damit.Edition)
    assert_told_on_one_screen(results_of(changes, quick_vectors(edition), edition=edition), rule)
