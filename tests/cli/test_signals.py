"""However a command is stopped, its file is whole or is not there."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import damit

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

PLAY = ["play", "human", "human"]
AUTOSAVE = "damit-game-1.json"
STATUSES = {"SIGINT": 130, "SIGTERM": 130, "SIGHUP": 130, "SIGKILL": -9}

# Runs a command, and sends it a signal as soon as a function of `os` has first returned.
SIGNALLED = """
import os, signal, sys
from damit.cli import main

name, step = sys.argv.pop(1), sys.argv.pop(1)
real = getattr(os, step)

def signalling(*arguments):
    setattr(os, step, real)
    real(*arguments)
    signal.raise_signal(getattr(signal, name))

setattr(os, step, signalling)
main()
"""


def start(*arguments, hang_up=signal.SIG_DFL):
    def as_in_a_terminal():  # a test runner in the background may have these ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, hang_up)

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, *arguments], preexec_fn=as_in_a_terminal, **pipes)


def moves(name):
    return [str(action) for action in damit.loads(Path(name).read_bytes(), damit.Record).actions]


@pytest.mark.parametrize("name", STATUSES)
def test_no_signal_loses_a_move(name):
    with start("-m", "damit", *PLAY) as game:
        game.stdin.write(b"take 1\n")
        game.stdin.flush()
        assert any(line.startswith(b"  1. Seat 0") for line in game.stdout)
        game.send_signal(getattr(signal, name))
        assert game.wait(60) == STATUSES[name]
        assert (f"--resume {AUTOSAVE}".encode() in game.stderr.read()) == (name != "SIGKILL")
    assert moves(AUTOSAVE) == ["take 1"]


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_signal_in_the_middle_of_a_save_leaves_one_whole_file(step):
    Path("g.json").write_text(damit.dumps(damit.Record(damit.new_game(2, seed=1), [])))
    with start("-c", SIGNALLED, "SIGINT", step, *PLAY, "--resume=g.json") as game:
        _, errors = game.communicate(b"take 1\ntake 0\n")
    assert (game.returncode, os.listdir(), moves("g.json")) == (130, ["g.json"], ["take 1"])
    assert b"The game is saved." in errors


def test_even_a_kill_leaves_no_empty_save():
    with start("-c", SIGNALLED, "SIGKILL", "fsync", *PLAY, "--save", "g.json") as game:
        game.communicate()
    assert (game.returncode, Path("g.json").exists()) == (-9, False)


def test_under_nohup_a_hang_up_changes_nothing():
    with start("-c", SIGNALLED, "SIGHUP", "fsync", *PLAY, hang_up=signal.SIG_IGN) as game:
        game.communicate(b"take 1\n")
    assert (game.returncode, moves(AUTOSAVE)) == (0, ["take 1"])
