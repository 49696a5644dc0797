"""Two ways to run the command."""

import subprocess
import sys

from click.testing import CliRunner

from damit.cli._app import app

DAMIT = [sys.executable, "-m", "damit"]


def invoke(*words, **options):
    """In this process, which is quicker."""
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False, **options)


def run(*words, **options):
    """In a process of its own, with real streams."""
    command = [*DAMIT, *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
