"""`damit play`."""

import errno
import os
import re
import shlex
from pathlib import Path

import attrs
import pytest
from click.testing import CliRunner

import damit
from damit import render
from damit.cli import _bots, _play
from damit.cli._app import app
from damit.cli._terminal import command_line
from tests.support import FULLEST_HAND, RECORD

AUTOSAVE = "damit-game-1.json"
WIPE = "<wipe>"


def play(arguments="", typed="", **options):
    runner = CliRunner(**options)
    return runner.invoke(app, ["play", *shlex.split(arguments)], typed, catch_exceptions=False)


def saved(name=AUTOSAVE):
    return damit.loads(Path(name).read_bytes(), damit.Record)


def moves(name=AUTOSAVE):
    return [str(action) for action in saved(name).actions]


def write(name, document):
    Path(name).write_text(damit.dumps(document))


def script(monkeypatch, *steps):
    """Types each string at the prompt, and calls each function in between."""
    rest = iter(steps)

    def ask(_):
        for step in rest:
            if isinstance(step, str):
                return step
            step()
        raise EOFError

    monkeypatch.setattr(_play, "ask", ask)


def test_bots_need_no_input_leave_no_file_and_repeat_by_the_printed_seed():
    result = play("heuristic random random")
    assert (result.exit_code, result.stderr, os.listdir()) == (0, "", [])
    assert re.search(r"\n  1\. Seat 0 .*Game over.*Tie-break.*\nWinners?: ", result.stdout, re.S)
    seed = re.search(r"Seed: (\w+)", result.stdout)[1]
    assert play(f"heuristic random random --seed {seed}").stdout == result.stdout
    assert seed not in play("random random").stdout


def test_the_options_make_the_start():
    edition = attrs.evolve(damit.PROVISIONAL, name="mine", stones=2)
    write("my.json", edition)
    result = play("human human human --seed 007 --first 2 --edition my.json --save g.json")
    assert saved("g.json").start == damit.new_game(3, seed="007", first=2, edition=edition)
    assert "007" not in result.output


def test_an_edition_is_a_built_in_one_unless_a_file_has_its_name():
    play("--edition provisional-2 --save built-in.json")
    Path("provisional-2").mkdir()
    play("--edition provisional-2 --save folder.json")
    write("provisional-1", mine := attrs.evolve(damit.PROVISIONAL, stones=2))
    play("--edition provisional-1 --save file.json")
    editions = [saved(f"{name}.json").start.edition for name in ("built-in", "folder", "file")]
    assert editions == [damit.PROVISIONAL_2, damit.PROVISIONAL_2, mine]


def test_the_name_of_an_edition_does_not_change_the_game():
    write("my.json", attrs.evolve(damit.PROVISIONAL_2, name="mine"))
    play("random random --seed 1 --save a.json")
    play("random random --seed 1 --save b.json --edition my.json")
    assert moves("a.json") == moves("b.json")


def test_a_person_plays_to_the_end_and_sees_every_move():
    result = play("--seed 1", "take 0\n" * 62)
    states = damit.replay(saved())
    assert render.text(states[-1]) in result.stdout
    numbers = re.findall(r"^ *(\d+)\. Seat", result.stdout, re.M)
    assert set(map(int, numbers)) == set(range(1, len(states)))
    assert result.stdout.endswith("Winner: seat 1 (heuristic)\n")
    assert result.stderr.endswith(f"damit replay {AUTOSAVE}\n")


def test_a_person_sees_only_their_view():
    write("g.json", damit.Record(damit.arrange(hands=[["P3"], ["W3"]]), []))
    output = play("--resume g.json", "help\nshow\n").stdout
    assert output.count("Hand:  P3") == 2
    assert "W3" not in output


def test_a_refusal_is_explained_and_costs_no_turn():
    result = play("human human --seed 42", "\nbuild 3 O3\ntake 5\n  TAKE 2\nQuit\ntake 0\n")
    assert "the hand is short of O3 (build.cards)" in result.stdout
    assert "must be from 0 to 4" in result.stdout
    assert (result.exit_code, moves()) == (0, ["take 2"])


@pytest.mark.parametrize("hand", [[], ["C", "O1", "O3", "P2"], FULLEST_HAND])
def test_help_is_short_and_legal_and_offers_every_take_and_dam(hand):
    state = damit.arrange(hands=[hand, []], row=["G"] * 4)
    write("g.json", damit.Record(state, []))
    text = play("--resume g.json", "help\n").stdout.split("Seat 0> ")[1]
    found = re.findall(r"^  (take \d(?: dispose)?|build \d+(?: \w+)+)", text, re.M)
    listed = list(map(damit.parse_action, found))
    legal = damit.legal_actions(state, minimal=True)
    assert all(action in legal for action in listed)
    assert {getattr(a, "cost", a) for a in listed} == {getattr(a, "cost", a) for a in legal}
    counts = re.findall(r"(?:and |spare \()(\d[\d,]*)", text)
    unlisted = sum(int(count.replace(",", "")) for count in counts)
    assert len(listed) + unlisted == len(damit.legal_actions(state))
    assert len(text.splitlines()) < 50


@pytest.mark.parametrize("columns", [80, 50])
def test_help_fits_the_screen_in_whole_words(columns):
    hands = [["B2", "C", "O1", "O3"], []]
    write("g.json", damit.Record(damit.arrange(hands=hands, row=["G"] * 4, row_stones=[1] * 2), []))
    narrow, wide = (
        play("--resume g.json", "help\n", env={"COLUMNS": str(width)}).stdout.split("Seat 0> ")[1]
        for width in (columns, 500)
    )
    assert max(map(len, narrow.splitlines())) < columns < max(map(len, wide.splitlines()))
    assert narrow.split() == wide.split()
    assert "Your best cards for a dam add up to 7: B2 C O3." in wide


def test_undo_goes_back_over_the_bots_to_the_last_move_of_a_person():
    play("random human random --seed 1 --save a.json", "take 0\n")
    play("random human random --seed 1 --save b.json", "take 1\nundo\ntake 0\ntake 0\nundo\n")
    assert len(moves("a.json")) == 4
    assert moves("b.json") == moves("a.json")
    result = play("random human random --resume b.json", "undo\nundo\n")
    assert moves("b.json") == moves("a.json")[:1]
    assert result.stdout.count("There is no move to undo.") == 1


def test_the_printed_command_resumes_as_if_there_had_been_no_break():
    play("random human --seed 3 --save whole.json", "take 0\n" * 6)
    hint = play("random human --seed 3 --save 'my game.json'", "take 0\n" * 3).stderr
    assert hint.endswith(command_line(["--resume", "my game.json"]) + "\n")
    play(hint.partition("damit play ")[2], "take 0\n" * 3)
    assert saved("my game.json") == saved("whole.json")


def test_the_printed_command_does_not_take_a_file_for_an_option():
    hint = play("random random --save=-g.json").stderr
    assert CliRunner().invoke(app, hint.partition(": damit ")[2].split()).exit_code == 0


def test_resume_and_save_together_leave_the_first_file_alone():
    write("old.json", damit.Record(damit.new_game(3, seed=1), []))
    play("--resume old.json --save new.json", "take 0\n")
    assert (len(moves("old.json")), len(moves("new.json"))) == (0, 3)
    play("--resume new.json --save ./new.json", "take 0\n")
    assert len(moves("new.json")) == 6


def test_a_bot_that_returns_a_subclass_of_take_leaves_one_save_that_loads(monkeypatch):
    @attrs.frozen(init=False)
    class Explained(damit.Take):
        def __str__(self):
            return "the nearest card"

    monkeypatch.setitem(_bots._OURS, "mine", lambda view, rng: Explained(0))
    result = play("mine mine --save g.json")
    assert (result.exit_code, os.listdir(), moves("g.json")) == (0, ["g.json"], ["take 0"] * 62)


def test_ctrl_c_between_a_move_and_its_save_loses_nothing(monkeypatch):
    add = _play.Game._add

    def interrupted(game, action):
        add(game, action)
        raise KeyboardInterrupt

    monkeypatch.setattr(_play.Game, "_add", interrupted)
    result = play("", "take 1\n")
    assert (result.exit_code, moves()) == (130, ["take 1"])
    assert f"damit play human heuristic --resume {AUTOSAVE}" in result.stderr


def test_an_existing_file_is_never_taken():
    Path(AUTOSAVE).write_text("precious")
    result = play(f"--save {AUTOSAVE}")
    assert result.exit_code == 2
    assert "or save under another name" in result.stderr
    play("human human", "take 1\n")
    assert (Path(AUTOSAVE).read_text(), moves("damit-game-2.json")) == ("precious", ["take 1"])


def test_a_name_that_is_taken_at_the_last_moment_is_left_alone(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: Path("g.json").write_text("precious"))
    assert "something other than this game" in play("--save g.json").stderr
    assert (Path("g.json").read_text(), os.listdir()) == ("precious", ["g.json"])


def stopped_and_printed(result, cause):
    """The moves of the record that a failed save printed."""
    *_, record, error = result.stderr.splitlines()
    assert (result.exit_code, error, os.listdir()) == (2, f"Error: g.json: {cause}", ["g.json"])
    return list(map(str, damit.loads(record, damit.Record).actions))


@pytest.mark.parametrize("other", [damit.dumps(RECORD), "notes"], ids=["a game", "notes"])
def test_a_file_that_changes_meanwhile_is_left_alone(monkeypatch, other):
    script(monkeypatch, "take 1", lambda: Path("g.json").write_text(other), "take 2", "take 0")
    result = play("human human --save g.json")
    cause = "this file holds something other than this game"
    assert stopped_and_printed(result, cause) == ["take 1", "take 2"]
    assert Path("g.json").read_text() == other


def test_a_save_that_cannot_be_written_stops_the_game_and_prints_it(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    script(
        monkeypatch, "take 1", lambda: monkeypatch.setattr(os, "fsync", full), "take 2", "take 0"
    )
    result = play("human human --save g.json")
    assert stopped_and_printed(result, "No space left on device") == ["take 1", "take 2"]
    assert moves("g.json") == ["take 1"]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("human", "number of players: must be from 2 to 4, got 1"),
        ("human robot", "'robot' is not one of"),
        ("--first 2", "--first: must be from 0 to 1, got 2"),
        ("--seed \udcff", "--seed: character 0 is a lone surrogate"),
        ("--edition g.json", 'g.json: format: expected "damit-edition/1"'),
        ("--edition provisional-3", "The built-in editions are provisional-1, provisional-2."),
        ("--save nowhere/g.json", "g.json: there is no such folder"),
        ("--save -", "only in an ordinary file"),
        ("--resume missing.json", "missing.json: No such file"),
        ("--resume bad.json", "bad.json: actions[0]: cannot build 3"),
        ("--resume g.json --first 0", "are for a new game"),
        ("human human human --resume g.json", "this game has 2 players, not 3"),
    ],
)
def test_a_bad_command_line_starts_no_game(arguments, error):
    write("g.json", damit.Record(damit.arrange(), []))
    write("bad.json", damit.Record(damit.arrange(), ["build 3"]))
    result = play(arguments)
    assert (result.exit_code, result.stdout, len(os.listdir())) == (2, "", 2)
    assert error in result.stderr


def test_people_at_one_terminal_see_only_their_own_hands(monkeypatch):
    monkeypatch.setattr(_play, "is_interactive", lambda: True)
    monkeypatch.setattr(_play, "wipe", lambda: print(WIPE))
    write("g.json", damit.Record(damit.arrange(hands=[["P3"], ["W3"]]), []))
    screens = play("human human --resume g.json", "0\ntake 0\n\n0\n1\nundo\n0\n").stdout.split(WIPE)
    hands = [("P3" in screen, "W3" in screen) for screen in screens]
    assert hands == [(True, False), (False, True), (True, False), (False, False)]
    assert screens[1].partition("W3")[0].count("Seat 1, type 1") == 3


def test_a_short_screen_is_reminded_of_the_river_and_the_dams(monkeypatch):
    monkeypatch.setattr(_play, "is_interactive", lambda: True)
    state = damit.arrange(row=["O3", "G", "C", "P1"], row_stones=[2], built=[[3, 3, 3], [5]])
    write("g.json", damit.Record(state, []))
    assert "Take (" not in play("--resume g.json", env={"LINES": "50"}).stdout
    assert play("--resume g.json", env={"LINES": "20"}).stdout.splitlines()[-3:-1] == [
        "Take (card+stones)  0: O3+2   1: G   2: C   3: P1   4: A1",
        "Build (points)      5: 7   7: 11   9: 14   11: 17",
    ]


def test_typed_text_and_names_stay_inert_in_any_encoding():
    write("my.json", attrs.evolve(damit.PROVISIONAL, name="\u017beremie \x1b]0;x\x07"))
    result = play("--edition my.json", b"\x1b]0;x\x07 \x81\xe9\ntake \x1bc\n", charset="cp1252")
    assert result.exit_code == 0
    assert r"\u017beremie \x1b]0;x\x07" in result.stdout
    assert result.stdout.count("is not an action") == 2
    assert result.output.replace("\n", "").isprintable()
