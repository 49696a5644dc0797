"""Runs the command in this process, which makes its vectors once. The ports are real processes."""

import contextlib
import json
import os
import shlex
import subprocess
import sys
from functools import cache
from unittest.mock import patch

from click.testing import CliRunner

from damit.cli._app import app
from damit.conformance._vectors import vectors_for

DAMIT = [sys.executable, "-m", "damit"]
_cached = cache(vectors_for)


def vectors(edition=None, *, thorough=False):
    return _cached(edition, thorough=thorough)


def damit(*words, cwd="."):
    with patch("damit.cli._check.vectors_for", vectors), contextlib.chdir(cwd):
        run = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    return subprocess.CompletedProcess(words, run.exit_code, run.stdout, run.stderr)


def check(port, *options):
    """The finished run, with its JSON report as `report`."""
    file = port.with_suffix(".json")
    run = damit("check", "--json", file, *options, "--", sys.executable, port)
    run.report = json.loads(file.read_text("utf-8"))
    assert run.report["exit_code"] == run.returncode
    return run


def rerun(line):
    """Run a printed `rerun` line, split as this platform would split it."""
    arguments = line.removeprefix("damit ")
    if os.name != "nt":
        return damit(*shlex.split(arguments))
    command = f"{subprocess.list2cmdline(DAMIT)} {arguments}"
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
