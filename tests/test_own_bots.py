"""The commands take a user's bot as MODULE:FUNCTION."""

import json

import pytest

import damit
from tests.conformance.running import damit as run

BOTS = """
import damit
def Miser(view, rng): return damit.Take(0)
def cheat(view, rng): return damit.Build(3, ["O3"])
number = 3
nameless = lambda view, rng: 1 / 0
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    return tmp_path


def test_a_users_bot_plays(folder):
    played = run("play", "mine:Miser", "mine:Miser", "--seed=1", cwd=folder)
    assert "Seat 1 (mine:Miser)" in played.stdout
    assert "pays" not in played.stdout
    options = ["mine:Miser", "mine:Miser", "--games=4", "--workers=2", "--json"]
    assert json.loads(run("simulate", *options, cwd=folder).stdout)["max_length"] == 62


@pytest.mark.parametrize(
    ("name", "said"),
    [("mine:gone", "has no attribute 'gone'"), ("gone:bot", "No module"), ("mine:number", "not a")],
)
def test_a_bot_that_cannot_be_loaded_is_named_and_no_file_is_made(folder, name, said):
    failed = run("play", "human", name, "--save=game.json", cwd=folder)
    assert failed.returncode == 2
    assert said in failed.stderr
    assert not (folder / "game.json").exists()


def test_a_bots_illegal_action_does_not_spoil_the_save(folder):
    failed = run("play", "mine:Miser", "mine:cheat", "--save=game.json", cwd=folder)
    assert failed.returncode == 2
    assert (
        "the bot mine:cheat in seat 1 failed: IllegalActionError: cannot build 3" in failed.stderr
    )
    assert damit.loads((folder / "game.json").read_bytes(), damit.Record).actions == (
        damit.Take(0),
    )


@pytest.mark.parametrize(
    ("command", "said"),
    [(["play"], "ZeroDivisionError"), (["simulate", "--workers=2"], "cannot be sent to a worker")],
)
def test_a_bot_that_raises_or_does_not_pickle_gets_a_message(folder, command, said):
    failed = run(*command, "mine:nameless", "random", cwd=folder)
    assert failed.returncode == 2
    assert said in failed.stderr
