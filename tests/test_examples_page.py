"""The worked examples are shipped vectors, cover every rule, and can be found from each."""

import re
import sys

import pytest

from damit import Reason
from damit.schemas._protocol import RULES
from tests.conformance.running import damit
from tests.support import ROOT, need_node
from tests.tools.examples.page import examples, page

TEXT = (ROOT / "docs/examples.md").read_text("utf-8")
EXAMPLES = examples()
PORT = ROOT / "docs/examples/js"


def test_the_page_is_fresh():
    assert page() == TEXT, "run: nox -s vectors"


def test_every_example_is_on_the_page_and_every_rule_has_one():
    assert sorted(re.findall(r"^case +(\S+)", TEXT, re.M)) == sorted(case.id for case in EXAMPLES)
    assert {case.id.split("/")[1] for case in EXAMPLES} == {*RULES, "whole-game"}


def test_every_refusal_is_shown_beside_an_action_that_its_rule_allows():
    answers = {(case.rules[0], case.response.get("illegal")) for case in EXAMPLES}
    for reason in set(Reason) - {Reason.NOT_YOUR_TURN}:  # no request names the seat that acts
        assert (reason.rule, reason) in answers
        assert reason == Reason.GAME_OVER or (reason.rule, None) in answers


def test_each_rule_links_to_its_examples():
    links = re.findall(r"\(examples\.md#([\w-]+)\)", (ROOT / "docs/rules.md").read_text("utf-8"))
    assert sorted(links) == sorted(rule.replace(".", "") for rule in RULES)


@pytest.mark.once
def test_only_takes_the_id_of_an_example_and_runs_its_twin_too():
    serve = [sys.executable, "-m", "damit", "serve"]
    run = damit("check", "--only", "example/take.price/one-short", "--", *serve)
    assert (run.returncode, "2 vectors" in run.stdout) == (0, True), run.stdout


@pytest.mark.once
def test_a_failure_links_to_the_examples_of_its_rule(tmp_path):
    need_node()
    (tmp_path / "port.mjs").write_bytes((PORT / "port.mjs").read_bytes())
    rules = (
        (PORT / "rules.mjs").read_bytes().replace(b"COLLECTOR_VALUE = 2", b"COLLECTOR_VALUE = 3")
    )
    (tmp_path / "rules.mjs").write_bytes(rules)
    run = damit("check", "--only", "example/*", "--", "node", tmp_path / "port.mjs")
    assert run.returncode == 1
    assert run.stdout.startswith("WRONG build.collector")
    assert "docs/examples.md#buildcollector\n" in run.stdout
    assert "\n## build.collector\n" in TEXT
