"""What several test files share."""

import json
import os
import shutil
from pathlib import Path

import pytest

import damit

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"

# Computed independently of this project.
CHECKPOINTS = json.loads((DATA / "checkpoints.json").read_text("utf-8"))
RECORD = damit.from_data(CHECKPOINTS["record"], damit.Record)
FULLEST_HAND = CHECKPOINTS["fullest_hand"]["hand"].split()


def some_of(cases, step, start=0):
    """Every nth of some slow cases, or all of them if EVERY_CASE is set."""
    return cases if os.environ.get("EVERY_CASE") else cases[start::step]


def need_node():
    """Skip a test on a machine without Node, but never in CI."""
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Node is not installed")
