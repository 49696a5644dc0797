"""Runs the real command, as a porter would."""

import json
import os
import shlex
import subprocess
import sys

DAMIT = [sys.executable, "-m", "damit"]


def damit(*words, **options):
    command = [*DAMIT, *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)


def check(port, *options):
    """The finished process, with its JSON report as `report`."""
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
