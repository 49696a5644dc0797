import json
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import damit
from damit.bots import heuristic_bot, random_bot
from damit.cli import _bots, _simulate
from damit.simulation import simulate
from tests.cli.running import invoke, run
from tests.envs.boxes import ALL_LEVEL, SMALL
from tests.support import DATA

STORED = (DATA / "formats" / "simulation-records.jsonl").read_text()

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files or processes")


@pytest.fixture(autouse=True)
def _in_a_thread(monkeypatch):
    """A process takes longer to start than these games take to play. `run` still uses one."""
    monkeypatch.setattr(_simulate, "_pool", ThreadPoolExecutor)


def command(*arguments):
    return invoke("simulate", "--games=6", *arguments)


def edition_file(tmp_path, edition, **changes):
    path = tmp_path / "edition.json"
    path.write_text(json.dumps({**damit.to_data(edition), **changes}))
    return path


def test_the_command_prints_the_summary_as_json():
    result = command("--json", "--seed", 7)
    summary = simulate([heuristic_bot, random_bot], games=6, seed=7)
    assert json.loads(result.stdout) == {
        "format": "damit-simulation/1",
        "edition": {"name": "provisional-2", "provisional": True},
        "seed": "7",
        "bots": ["heuristic", "random"],
        "interval": "wilson-95",
        **json.loads(json.dumps(attrs.asdict(summary))),
    }


def test_neither_the_summary_nor_the_records_depend_on_the_workers(tmp_path):
    alone = command("--json", "--records", tmp_path / "alone")
    two = run("simulate", "--games=6", "--json", "--records=two", "--workers=2")
    assert (two.stdout, two.stderr) == (alone.stdout, "")
    assert (tmp_path / "two").read_bytes() == (tmp_path / "alone").read_bytes()


def test_the_command_prints_a_table_and_no_bar():
    result = command("random", "heuristic")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "provisional numbers" in result.stdout
    assert re.search(r"bot 1 \(heuristic\) +6\.0 +100\.0% +61\.0% to 100\.0%", result.stdout)
    assert re.search(r"seat 1 +3\.0 +50\.0% +18\.8% to 81\.2%", result.stdout)


def test_only_the_built_in_numbers_are_labelled_provisional(tmp_path):
    assert json.loads(command("--edition=provisional-2", "--json").stdout)["edition"]["provisional"]
    for changes, label in [({}, True), ({"trees": {"O": [3]}}, False)]:
        path = edition_file(tmp_path, damit.PROVISIONAL, **changes)
        document = json.loads(command("--edition", path, "--json").stdout)
        assert document["edition"]["provisional"] is label
        assert ("provisional numbers" in command("--edition", path).stdout) is label


def test_a_name_and_a_seed_stay_text(tmp_path):
    name = "[/red][bold]:smile: \x1b[2J\x9b\n\u202e\x7f"
    arguments = ["--edition", edition_file(tmp_path, SMALL, name=name), "--seed", name]
    assert command(*arguments).stdout.count(r"[/red][bold]:smile: \x1b[2J\x9b\n\u202e\x7f") == 2
    text = command(*arguments, "--json").stdout
    assert text.replace("\n", "").isprintable()
    assert json.loads(text)["edition"]["name"] == name


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["random"], "2 to 4 bots"),
        (["random"] * 5, "2 to 4 bots"),
        (["random", "clever"], "clever"),
        (["--games", 0], "--games"),
        (["--workers", 0], "--workers"),
        (["--seed", "\udcff"], "--seed"),
        (["--paired", "--games", 7], "--games: paired bots play each deal 2 times"),
        (["--edition", "missing.json"], "missing.json"),
    ],
)
def test_the_command_refuses_bad_arguments(arguments, cause):
    result = command(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_paired_games_and_open_hands_are_passed_on_and_labelled():
    summary = simulate([heuristic_bot, random_bot], games=6, seed=0, paired=True, open_hands=True)
    document = json.loads(command("--paired", "--open-hands", "--json").stdout)
    assert document["by_seat"] == [attrs.asdict(won) for won in summary.by_seat]
    assert (document["paired"], document["open_hands"]) == (True, True)
    assert document["interval"] == "wilson-95-by-deal"
    table = command("--paired", "--open-hands").stdout
    assert "each deal played 2 times; open hands" in table
    assert "Wilson score, by deal" in table


def test_the_default_number_of_paired_games_is_whole_deals(tmp_path):
    words = ["simulate", *["random"] * 3, "--paired", "--json"]
    result = invoke(*words, "--edition", edition_file(tmp_path, ALL_LEVEL))
    assert json.loads(result.stdout)["games"] == 1002


def test_records_are_a_line_a_game(tmp_path):
    path, games = tmp_path / "games.jsonl", []
    path.write_text(STORED * 100)
    assert command("--records", path).stdout == command().stdout
    simulate([heuristic_bot, random_bot], games=6, seed=0, on_game=games.append)
    for line, game in zip(path.read_text().splitlines(), games, strict=True):
        end = damit.replay(game.record)[-1]
        assert json.loads(line) == {
            "number": game.number,
            "seating": list(game.seating),
            "scores": [attrs.asdict(score) for score in damit.score(end)],
            "winners": list(damit.winners(end)),
            "record": damit.to_data(game.record),
        }


def test_the_stored_samples_are_still_written(tmp_path, monkeypatch):
    """The bots repeat the stored games. Only the bounds of an interval may differ."""
    records = [
        damit.from_data(json.loads(line)["record"], damit.Record) for line in STORED.splitlines()
    ]
    actions = (action for record in records for action in record.actions)
    monkeypatch.setattr(_bots, "find_bot", lambda name: lambda view, rng: next(actions))
    printed = command("--games=2", "--paired", "--open-hands", "--json", "--records=games").stdout
    stored = (DATA / "formats" / "simulation-1-paired.json").read_text()
    bound = r'(?<="low": )[\d.]+|(?<="high": )[\d.]+'
    assert json.loads(re.sub(bound, "0", printed)) == json.loads(re.sub(bound, "0", stored))
    assert (tmp_path / "games").read_text() == STORED


@pytest.mark.parametrize("name", ["-", pytest.param("/dev/stdout", marks=posix)])
def test_records_on_standard_output_send_the_summary_to_standard_error(name):
    done = run("simulate", "--games=2", "--json", "--records", name)
    assert [json.loads(line)["number"] for line in done.stdout.splitlines()] == [0, 1]
    assert json.loads(done.stderr)["games"] == 2


def test_a_run_that_plays_no_game_leaves_the_old_records(tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text(STORED)
    for words in (["--paired", "--games=3"], ["random", "operator:add"]):
        assert command(*words, "--records", path).exit_code == 2
        assert path.read_text() == STORED


@posix
def test_a_full_disk_leaves_whole_lines(tmp_path):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000))

    path = tmp_path / "games.jsonl"
    done = run("simulate", "random", "random", "--records", path, preexec_fn=limit)
    assert (done.returncode, done.stderr) == (2, f"Error: {path}: File too large\n")
    assert [json.loads(line)["number"] for line in path.read_text().splitlines()] == [0, 1]


@pytest.mark.parametrize(("platform", "count"), [("linux", 128), ("win32", 61)])
def test_workers_are_capped(monkeypatch, platform, count):
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        counts = _simulate._worker_count(3), _simulate._worker_count(1000)
    assert counts == (3, count)
