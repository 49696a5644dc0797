"""Arguments are taken as typed, and printed command lines can be pasted."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from damit.cli._quoting import command_line, windows_line

AWKWARD = [
    *("my game.json", "C:\\my games\\", "", "build.*", "~", "a,b", "--seed=a b", "it's", "\u017c"),
    *("a&b|c<d>(e)^f", "%PATH%", "$HOME", "`x`", "!x!", 'say "hi" & go', 'a\\"b', "#", "@x", ";"),
]


def test_a_line_gives_its_words_back_in_the_shell_of_this_platform(monkeypatch):
    monkeypatch.setenv("PROMPT", "$P$G")  # as in cmd.exe
    Path("echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = command_line([sys.executable, "echo.py", *AWKWARD])
    assert json.loads(subprocess.check_output(line, shell=True)) == AWKWARD


@pytest.mark.parametrize(
    ("word", "for_cmd", "for_powershell"),
    [
        ("--only=take.price", "--only=take.price", "--only=take.price"),
        ("C:\\games\\a.json", "C:\\games\\a.json", "C:\\games\\a.json"),
        ("it's a & b", '"it\'s a & b"', '"it\'s a & b"'),
        ("a,b", '"a,b"', '"a,b"'),
        ("%PATH%", '^%^"PATH^"^%', "'%PATH%'"),
        ("it's $5", '^"it\'s $5^"', "'it''s $5'"),
    ],
)
def test_the_two_windows_shells_get_one_line_where_they_can(word, for_cmd, for_powershell):
    assert windows_line([word], in_cmd=True) == for_cmd
    assert windows_line([word], in_cmd=False) == for_powershell


@pytest.mark.skipif(os.name != "nt", reason="click expands arguments only on Windows")
@pytest.mark.parametrize("seed", ["~", "notes.*", "%PATH%"])
def test_an_argument_is_not_expanded(seed):
    Path("notes.txt").touch()
    command = [sys.executable, "-m", "damit", "play", "random", "random", "--seed", seed]
    assert f"Seed: {seed}\n" in subprocess.check_output(command, text=True)
