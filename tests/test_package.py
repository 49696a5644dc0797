"""damit as users get it: built, installed with pip, and used outside the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT
from tests.test_released import PUBLIC_MODULES

pytestmark = pytest.mark.once

SHIPPED = ["src", "pyproject.toml", "README.md", "LICENSE", ".gitignore"]
README_GAME = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[0]


def run(*command, cwd, status=0):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def as_wheel(source):
    run(sys.executable, "-m", "build", cwd=source)  # from the source archive, as an index would
    [wheel] = (source / "dist").glob("*.whl")
    return wheel


def as_git_url(source):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in ("init", "add .", "-c commit.gpgsign=false commit -m test"):
        run(*git, *words.split(), cwd=source)
    return "damit @ git+" + source.as_uri().replace("file://", "file://localhost")


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_installed_with_no_extra_it_plays_the_readme_game(package, tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    for name in SHIPPED:
        (shutil.copytree if name == "src" else shutil.copy)(ROOT / name, source / name)
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "pip", "install", package(source), cwd=tmp_path)

    installed = re.findall(
        r"^(\w+)==", run(scripts / "pip", "list", "--format=freeze", cwd=tmp_path), re.M
    )
    assert set(installed) - {"pip", "setuptools"} == {"attrs", "damit"}
    assert re.match(r"Winners: \(\d", run(scripts / "python", "-c", README_GAME, cwd=tmp_path))
    [hint] = run(scripts / "damit", "play", cwd=tmp_path, status=2).splitlines()
    assert 'pip install ".[cli]"' in hint


def test_a_program_that_uses_the_whole_api_runs_and_passes_strict_mypy(tmp_path):
    program = shutil.copy(ROOT / "tests/typing/api.py", tmp_path)
    words = set(re.findall(r"\w+", (tmp_path / "api.py").read_text()))
    assert {name for module in PUBLIC_MODULES for name in module.__all__} <= words
    run(sys.executable, program, cwd=tmp_path)
    run(sys.executable, "-m", "mypy", "--strict", program, cwd=tmp_path)
