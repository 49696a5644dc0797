"""The command's three answers, on copies of the package with a function replaced."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import damit
from tests.support import ROOT

pytestmark = pytest.mark.once

WRONG = """
right = is_over
def is_over(state_or_view):
    return right(state_or_view) or state_or_view.row[2].stones == 13
"""
NOT_MODELLED = """
right = Take.__init__
def __init__(self, position, dispose=False):
    right(self, position, dispose)
    id(self)
Take.__init__ = __init__
"""


def python(folder, *arguments):
    env = os.environ | {"PYTHONPATH": str(folder)}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def prove(folder, function, addition):
    shutil.copytree(Path(damit.__file__).parent, folder / "damit")
    with (folder / "damit/__init__.py").open("a") as file:
        file.write(addition)
    return python(folder, "-m", "tests.proofs", "--quick", "--jobs=1", function)


def test_a_counterexample_can_be_pasted(tmp_path):
    said = prove(tmp_path, "is_over", WRONG)
    assert said.returncode == 1
    assert "stones=13" in said.stdout
    assert python(tmp_path, "-c", said.stdout).stderr.endswith("AssertionError\n")
    assert python(tmp_path / "nothing", "-c", said.stdout).returncode == 0


def test_what_is_not_modelled_is_not_proved(tmp_path):
    said = prove(tmp_path, "Take", NOT_MODELLED)
    assert said.returncode == 2
    assert re.search(r"does not model a call of id \(.*__init__\.py:\d+\)", said.stdout)


def test_a_limit_that_the_specification_lacks_is_not_proved(tmp_path):
    said = prove(tmp_path, "Take", "from ._model import constants\nconstants.MOST_STACKS = 10")
    assert said.returncode == 2
    assert "MOST_STACKS" in said.stderr


def test_a_name_that_no_theorem_is_about_is_refused(tmp_path):
    said = python(tmp_path, "-m", "tests.proofs", "dumps")
    assert said.returncode == 2
    assert "nothing is proved of dumps" in said.stderr
