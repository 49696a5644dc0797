"""Runs the real command, as a porter would."""

import json
import subprocess
import sys

DAMIT = [sys.executable, "-m", "damit"]


def damit(*words, **options):
    command = [*DAMIT, *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def check(port, *options):
    """The finished process, with its JSON report as `report`."""
    file = port.with_suffix(".json")
    run = damit("check", "--json", file, *options, "--", sys.executable, "-S", port)
    run.report = json.loads(file.read_text())
    assert run.report["exit_code"] == run.returncode
    return run
