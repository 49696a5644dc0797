"""What holds for every command: its arguments, its defaults and its standard output."""

import json
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

import damit
from damit.cli._terminal import command_line
from tests.cli.running import DAMIT, invoke, run


def test_every_command_has_the_recommended_edition_by_default():
    invoke("play", "random", "random", "--save=g.json")
    played = damit.loads(Path("g.json").read_bytes(), damit.Record).start.edition
    printed = damit.loads(invoke("edition").stdout, damit.Edition)
    simulated = json.loads(invoke("simulate", "--games=1", "--json").stdout)["edition"]["name"]
    assert (played, printed, simulated) == (*[damit.PROVISIONAL_2] * 2, "provisional-2")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("check --j", "--junit"),
        ("sim", "simulate"),
        ("play --edition missing.json --re", "--resume"),
    ],
)
def test_tab_completion(typed, offered):
    asked = {"COMP_WORDS": f"damit {typed}", "COMP_CWORD": str(len(typed.split()))}
    result = invoke(prog_name="damit", env={"_DAMIT_COMPLETE": "bash_complete", **asked})
    assert f"plain,{offered}" in result.stdout.splitlines()


@pytest.mark.skipif(not hasattr(click, "NoSuchCommand"), reason="this click suggests no commands")
def test_a_mistyped_command_gets_a_suggestion():
    assert "Did you mean 'simulate'?" in invoke("simulat").stderr


def test_a_printed_line_gives_its_words_back():
    words = ["my game.json", "C:\\my games\\", "", "build.*", "~", "it's", 'a\\"b', "$HOME", "a;b"]
    Path("echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = command_line([sys.executable, "echo.py", *words])
    assert json.loads(subprocess.check_output(line, shell=os.name != "nt")) == words


@pytest.mark.skipif(os.name != "nt", reason="click expands arguments only on Windows")
@pytest.mark.parametrize("seed", ["~", "notes.*", "%PATH%"])
def test_an_argument_is_not_expanded(seed):
    Path("notes.txt").touch()
    assert f"Seed: {seed}\n" in run("play", "random", "random", "--seed", seed).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_output_is_named_and_not_blamed_on_the_save(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with open("/dev/full", "w") as full:
        done = subprocess.run([*DAMIT, "play", "--save=g"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, b"The game is saved." in done.stderr) == (2, True)
    assert done.stderr.endswith(b"Error: cannot write the output: No space left on device\n")


@pytest.mark.parametrize("words", [["play", "random", "random"], ["simulate", "--records=-"]])
def test_a_pipe_that_nobody_reads_ends_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*DAMIT, *words], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr.strip() in (b"", b"Error: -: Invalid argument" if os.name == "nt" else b"")
