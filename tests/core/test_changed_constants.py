"""A rule's number is stated once: change it in a copy of the package, and the rest follows."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

import damit
from tests.support import CHECKPOINTS

PROGRAM = """
import json
import damit

state = damit.arrange(hands=[["A1", "A3", "B2", "O1", "W3"] + ["C"] * 9, []])
for minimal in (False, True):
    actions = damit.legal_actions(state, minimal=minimal)
    assert list(actions) == [actions[index] for index in range(len(actions))]
    assert all(action in actions and not damit.why_illegal(state, action) for action in actions)

actions, verdicts = damit.legal_actions(state), {}
for cost in (3, 5, 7, 9, 11):
    for count in range(10):
        build = damit.Build(cost, ["C"] * count)
        verdicts[str(build)] = damit.why_illegal(state, build)
        assert (build in actions) == (build in list(actions)) == (verdicts[str(build)] is None)

hoard = [card for card in damit.PROVISIONAL.cards if card != "G"]
fullest = damit.legal_actions(damit.arrange(hands=[hoard, []], stones=[0, 8]))
takes = sum(isinstance(action, damit.Take) for action in fullest[:10])
print(json.dumps([verdicts, len(fullest) - takes, damit.best_dam(["C"] * 9)]))
"""


def builds_of_the_fullest_hand(most, collector):
    """Of the default edition, whose 7 species and 12 collectors all fit in a dam of 19."""
    trees = Counter((7 - each.count(0), sum(each)) for each in product(range(4), repeat=7))
    return sum(
        ways
        for (size, value), ways in trees.items()
        for count, cost in product(range(min(most - size, 12) + 1), (3, 5, 7, 9, 11))
        if value + count * collector >= cost
    )


def verdict(cost, count, most, collector):
    if count > most:
        return "too-many-cards"
    return "value-too-low" if count * collector < cost else None


def test_the_independent_count():
    assert builds_of_the_fullest_hand(7, 2) == CHECKPOINTS["fullest_hand"]["builds"]
    assert builds_of_the_fullest_hand(19, 2) == 1_042_607


@pytest.mark.once
@pytest.mark.parametrize(("most", "collector"), [(8, 2), (7, 3), (8, 3), (19, 2)])
def test_the_size_of_a_dam_and_the_value_of_a_collector(most, collector, tmp_path):
    shutil.copytree(
        Path(damit.__file__).parent,
        tmp_path / "damit",
        ignore=shutil.ignore_patterns("__pycache__", "conformance"),
    )
    constants = tmp_path / "damit" / "_model" / "constants.py"
    source = constants.read_text("utf-8")
    for name, value in [("MOST_IN_A_DAM", most), ("COLLECTOR_VALUE", collector)]:
        source = re.sub(rf"(?m)^{name} = \d+", f"{name} = {value}", source)
    constants.write_text(source, "utf-8")

    done = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    verdicts, builds, best = json.loads(done.stdout)
    assert verdicts == {
        " ".join([f"build {cost}"] + ["C"] * count): verdict(cost, count, most, collector)
        for cost, count in product((3, 5, 7, 9, 11), range(10))
    }
    assert builds == builds_of_the_fullest_hand(most, collector)
    assert best == ["C"] * min(most, 9)
