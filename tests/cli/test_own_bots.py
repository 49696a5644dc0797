"""The commands take a user's bot as MODULE:FUNCTION."""

import json
import re
import runpy

import pytest

import damit
from tests.cli.running import run
from tests.support import ROOT, need_node

BOTS = """
import os, sys, damit
def Miser(view, rng): return damit.Take(0)
def cheat(view, rng): return damit.Build(3, ["O3"])
number = 3
nameless = lambda view, rng: damit.Take(0)
def raises(view, rng): return {}["key"]
def exits(view, rng): sys.exit()
def crashes(view, rng): os._exit(0)
def peeks(view, rng): return damit.Take(0) if view.players[1].hand is not None else None
"""
CHATTY = """
import atexit, os, sys, damit
print("on import")
atexit.register(print, "at exit")
def bot(view, rng):
    if view.pile_size == 1:
        print("by print")
        print("by the original stream", file=sys.__stdout__)
        os.write(1, b"by the descriptor")
    return damit.Take(0)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    return tmp_path


def test_a_users_bot_plays(folder):
    played = run("play", "mine:Miser", "mine:Miser", "--seed=1", cwd=folder)
    assert "Seat 1 (mine:Miser)" in played.stdout
    assert "pays" not in played.stdout
    options = ["mine:Miser", "mine:nameless", "--games=4", "--workers=2", "--json"]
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


@pytest.mark.parametrize("command", [["play"], ["simulate", "--workers=2"]])
@pytest.mark.parametrize(
    ("bot", "cause", "line"),
    [("raises", "KeyError: 'key'", 7), ("exits", "it called sys.exit()", 8)],
)
def test_a_bot_that_fails_is_named_with_its_file_and_line(folder, command, bot, cause, line):
    failed = run(*command, f"mine:{bot}", "random", cwd=folder)
    assert failed.returncode == 2
    assert f"mine:{bot}" in failed.stderr
    assert f"{cause} ({folder / 'mine.py'}, line {line})" in failed.stderr


@pytest.mark.parametrize(
    ("source", "said"),
    [("\nraise SystemExit(0)", "other.py, line 2)"), ("def", "other.py, line 1)")],
)
def test_a_module_that_fails_on_import_is_placed(folder, source, said):
    (folder / "other.py").write_text(source)
    failed = run("simulate", "other:bot", "random", cwd=folder)
    assert failed.returncode == 2
    assert said in failed.stderr


def test_a_worker_that_dies_is_reported(folder):
    failed = run("simulate", "mine:crashes", "random", "--workers=2", cwd=folder)
    assert failed.returncode == 2
    assert failed.stderr.startswith("Error: a worker process ended in mid-game; a bot may have")


def test_what_a_bot_prints_goes_to_standard_error(folder):
    (folder / "chatty.py").write_text(CHATTY)
    options = ["--games=1", "--json"]
    done = run("simulate", "chatty:bot", "chatty:bot", *options, cwd=folder)
    assert json.loads(done.stdout)["games"] == 1
    for words in ["on import", "by print", "the original stream", "the descriptor", "at exit"]:
        assert words in done.stderr


def test_the_manuals_bot_in_another_language_plays(folder):
    need_node()
    page = (ROOT / "docs" / "bots.md").read_text("utf-8")
    for language, name in [("py", "relay.py"), ("js", "bot.mjs")]:
        (folder / name).write_text(re.search(f"```{language}\n(.*?)```", page, re.S)[1])
    done = run("simulate", "relay:bot", "mine:Miser", "--games=4", "--workers=2", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["by_bot"][0]["wins"] == 4  # the miser never builds


def test_the_endgame_example_solves_its_puzzle(capsys):
    runpy.run_path(str(ROOT / "docs" / "examples" / "endgame_bot.py"), run_name="__main__")
    assert capsys.readouterr().out == "take 0: 0\ntake 1: 5/6\ntake 2: 0\ntake 3: 0\ntake 4: 0\n"


def test_open_hands_reach_a_users_bot(folder):
    words = ["simulate", "mine:peeks", "random", "--games=1"]
    assert run(*words, cwd=folder).returncode == 2
    assert run(*words, "--open-hands", cwd=folder).returncode == 0


def test_a_run_ends_though_a_bot_keeps_a_pool_of_its_own(folder):
    (folder / "pooled.py").write_text(
        "import concurrent.futures, damit\n"
        "pool = concurrent.futures.ProcessPoolExecutor(1)\n"
        "def bot(view, rng): return damit.Take(pool.submit(int).result())\n"
    )
    done = run("simulate", "pooled:bot", "random", "--games=2", "--json", cwd=folder)
    assert (done.returncode, done.stderr, json.loads(done.stdout)["games"]) == (0, "", 2)


def test_a_save_spares_another_programs_change_though_a_bot_changes_folder(folder):
    (folder / "elsewhere").mkdir()
    (folder / "roaming.py").write_text(
        "import os, pathlib, damit\n"
        "def bot(view, rng):\n"
        "    if os.path.isdir('elsewhere'):\n"
        "        pathlib.Path('game.json').write_text('theirs')\n"
        "        os.chdir('elsewhere')\n"
        "    return damit.Take(0)\n"
    )
    done = run("play", "roaming:bot", "random", "--save=game.json", cwd=folder)
    assert (done.returncode, (folder / "game.json").read_text()) == (2, "theirs")
