"""The vectors alone catch each wrong port, and the report names its rule first."""

import pytest

from damit.conformance._rules_in_play import rule_texts
from tests.conformance.running import check
from tests.conformance.wrong_ports import MISTAKES, write_port


def test_every_rule_has_a_wrong_port():
    assert {rule for rule, *_ in MISTAKES} == {*rule_texts(), "protocol"}


@pytest.mark.once
@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: ": ".join(mistake[:2]))
def test_a_wrong_port_is_told_its_rule_on_one_screen(mistake, tmp_path):
    rule, _, *changes = mistake
    run = check(write_port(tmp_path / "port.py", *changes), "--games=0")
    assert run.returncode == 1
    assert [group["rule"] for group in run.report["wrong"]] == [rule]
    assert run.stdout.startswith(f"WRONG {rule}: ")
    assert len(run.stdout.splitlines()) <= 30
