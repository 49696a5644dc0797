"""The prompt of `damit play` at a real terminal, and hiding a hand on each kind of console."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import rich.console

import damit
from damit.cli import _terminal

UP, LEFT = "\x1b[A", "\x1b[D"
WIPE = "\x1b[H\x1b[2J\x1b[3J"


@contextmanager
def playing(*arguments):
    """Gives a function that types some keys, and returns what shows up to the text awaited."""
    pytest.importorskip("readline")
    keyboard, terminal = os.openpty()
    game = subprocess.Popen(
        [sys.executable, "-m", "damit", "play", "--seed=42", "--save=g.json", *arguments],
        env={**os.environ, "TERM": "xterm", "COLUMNS": "80", "INPUTRC": os.devnull},
        **dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
    )

    def press(keys, awaited):
        os.write(keyboard, keys.encode())
        shown = b""
        while awaited.encode() not in shown:
            assert select.select([keyboard], [], [], 60)[0], shown
            shown += os.read(keyboard, 4096)
        return shown.decode()

    try:
        yield press
    finally:
        game.kill()
        game.wait()
        os.close(keyboard)
        os.close(terminal)


def moves():
    return list(map(str, damit.loads(Path("g.json").read_bytes(), damit.Record).actions))


def test_the_arrow_keys_edit_a_line_and_bring_back_the_last():
    with playing("human", "random") as press:
        press("", "Seat 0> ")
        press(f"tak 0{LEFT}{LEFT}e\n", "Seat 0> ")
        press(f"{UP}\n", "Seat 0> ")
    assert moves()[::2] == ["take 0", "take 0"]


def test_the_next_person_can_neither_see_nor_bring_back_what_was_typed():
    with playing("human", "human") as press:
        press("", "the screen: ")
        press("0\n", "Seat 0> ")
        press("build 9 W3\n", "Seat 0> ")
        assert WIPE in press("take 0\n", "the screen: ")
        assert "W3" not in press(f"{UP}{UP}\n", "the screen: ")


def test_a_windows_console_without_ansi_codes_is_cleared_by_its_own_command(monkeypatch, capsys):
    commands = []
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: True)
    monkeypatch.setattr(subprocess, "run", lambda command, shell: commands.append(command))
    _terminal.wipe()
    assert (commands, capsys.readouterr().out) == (["cls"], "")


def test_a_dumb_terminal_is_scrolled_clear(monkeypatch, capsys):
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setenv("LINES", "60")
    _terminal.wipe()
    assert capsys.readouterr().out == "\n" * 60
