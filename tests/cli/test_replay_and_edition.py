"""`damit replay` and `damit edition`."""

import re

import pytest
from click.testing import CliRunner

import damit
from damit import render
from damit.cli._app import app
from tests.support import RECORD

STATES = damit.replay(RECORD)


@pytest.fixture
def replay(tmp_path):
    def run(document, *options):
        text = document if isinstance(document, str) else damit.dumps(document)
        (tmp_path / "game.json").write_text(text)
        return CliRunner().invoke(app, ["replay", "game.json", *options])

    return run


def test_replay_shows_the_start_every_move_and_the_end(replay):
    result = replay(RECORD)
    assert result.exit_code == 0
    assert re.findall(r"^ *(\d+)\. (.*)", result.stdout, re.M) == [
        (str(index + 1), str(render.describe(STATES[index], action)))
        for index, action in enumerate(RECORD.actions)
    ]
    assert result.stdout.startswith(render.text(RECORD.start))
    assert render.text(STATES[-1]) in result.stdout
    assert result.stdout.count("Dam cost") == 2


def test_pictures_follow_their_moves(replay):
    output = replay(damit.Record(RECORD.start, RECORD.actions[:3]), "--pictures").stdout
    for index in range(3):
        sentence = render.describe(STATES[index], RECORD.actions[index])
        assert f"{sentence}\n\n{render.text(STATES[index + 1])}" in output
    assert output.endswith("The record ends here, before the game does.\n")


def test_the_result_lists_scores_and_shared_winners(replay):
    state = damit.arrange(
        players=3, pile=[], hands=[["O3"], [], ["P3"]], built=[[3], [], [3]], garbage=[1, 2, 0]
    )
    assert [line.split() for line in replay(damit.Record(state, [])).stdout.splitlines()[-6:]] == [
        ["Dams", "Stones", "Garbage", "Total", "Tie-break"],
        ["Seat", "0", "5", "2", "-1", "6", "3"],
        ["Seat", "1", "0", "2", "-3", "-1", "0"],
        ["Seat", "2", "4", "2", "0", "6", "3"],
        [],
        ["Winners:", "seat", "0,", "seat", "2"],
    ]


@pytest.mark.parametrize(
    ("document", "error"),
    [
        (damit.PROVISIONAL, 'format: expected "damit-record/1"'),
        ("{", "line 1, column 2"),
    ],
)
def test_a_bad_record_is_explained(replay, document, error):
    result = replay(document)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"Error: game.json: {error}")


@pytest.mark.parametrize("good", [0, 2])
def test_the_moves_before_an_illegal_one_are_shown(replay, good):
    result = replay(damit.Record(RECORD.start, [*RECORD.actions[:good], "build 4", "take 0"]))
    assert re.findall(r"^ *(\d+)\. ", result.stdout, re.M) == [str(n + 1) for n in range(good)]
    assert result.stdout.endswith(f"{render.text(STATES[good])}\n\n")
    assert result.stderr.startswith(f"Error: game.json: actions[{good}]: cannot build 4")
    assert result.exit_code == 2


def test_edition_names_the_editions_that_it_has():
    unknown = CliRunner().invoke(app, ["edition", "real"])
    assert (unknown.exit_code, unknown.stdout) == (2, "")
    assert "provisional-2" in unknown.stderr


def test_edition_prints_only_json_and_warns_beside_it():
    result = CliRunner().invoke(app, ["edition", "provisional-1"])
    assert result.exit_code == 0
    assert damit.loads(result.stdout, damit.Edition) == damit.PROVISIONAL
    assert '\n    "O": [1, 1, 2, 2, 3, 3],\n' in result.stdout
    assert '\n    {"cost": 5, "points": [6, 5, 4]},\n' in result.stdout
    assert "not the publisher's" in result.stderr
