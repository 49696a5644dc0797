"""damit check with ports that work: selection, verdicts, random games and reports."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from damit.cli import _check
from tests.conformance.running import DAMIT, check, damit, rerun
from tests.conformance.wrong_ports import GAIN, OPS_LISTED, UNSEEN_EDITION

ROUNDS_UP = ('player["stones"] // 2', '(player["stones"] + 1) // 2')
# No vector has this position, so only a random game can find the mistake.
RARE = (GAIN, GAIN + ' * (card != "E1" or "C" not in player["hand"] or position != 1)')


def test_damit_itself_conforms():
    run = damit("check", "--games=2", "--", *DAMIT, "serve")
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.startswith("damit conforms: ")


def test_a_port_without_the_optional_ops_conforms_and_is_told_so(port):
    run = check(port(OPS_LISTED, '["new_game", "legal_actions", "apply", "score"]'), "--games=1")
    assert (run.returncode, run.report["verdict"]) == (0, "conforms")
    assert "conforms, without the optional view, replay, perft, play" in run.stdout
    assert "what the port keeps from one move of a game to the next" in run.report["not_checked"]


def test_a_port_with_play_alone_conforms_and_is_told_what_was_not_checked(port):
    run = check(port(OPS_LISTED, '["play"]'), "--games=1")
    assert (run.returncode, run.report["verdict"]) == (0, "conforms")
    assert {"dealing from a seed", "views"} < set(run.report["not_checked"])


@pytest.mark.once
def test_with_an_edition_no_other_is_sent_even_to_find_a_cause(port, tmp_path):
    file = tmp_path / "my box.json"
    file.write_text(json.dumps(UNSEEN_EDITION))
    only_mine = '    op = request["op"]\n'
    mine = repr(str(UNSEEN_EDITION["stacks"]))
    guard = f"    assert op == 'hello' or {mine} in str(request) and 'my box' in str(request)\n"
    options = ["--edition", file, "--games=2"]
    run = check(port(only_mine, only_mine + guard), *options)
    assert (run.returncode, run.report["verdict"], run.report["edition"]) == (
        0,
        "conforms",
        "my box",
    )
    assert run.report["vectors_passed"] > 1000
    run = check(port(only_mine, only_mine + guard, *ROUNDS_UP), *options, "--only=score")
    assert ([group["rule"] for group in run.report["wrong"]], run.report["errors"]) == (
        ["score.stones"],
        [],
    )
    assert rerun(run.report["wrong"][0]["rerun"]).returncode == 1


@pytest.mark.parametrize("name", ["provisional-1", "provisional-2"])
def test_a_built_in_edition_is_labelled_provisional(port, name):
    run = check(port(*ROUNDS_UP), f"--only=end.river/{name}/*")
    assert f"edition  {name} (not the publisher's numbers)" in run.stdout


@pytest.mark.once
def test_a_thorough_check_lets_a_port_decline_lists_past_the_limit():
    options = ["--thorough", "--edition=provisional-1", "--only=*/list/*"]
    run = damit("check", *options, "--", *DAMIT, "serve")
    assert run.returncode == 0
    assert "which the port declines to list" in " ".join(run.stdout.split())


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
def test_closed_streams_give_the_right_status(port):
    def shell(redirection, *words):
        command = ["sh", "-c", f'"$@" {redirection}', "sh", *DAMIT, *words]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    assert (
        shell("2>&-", "check", "--only=score.shared/*", "--", sys.executable, port()).returncode
        == 0
    )
    served = shell("<&-", "serve")
    assert (served.returncode, served.stderr) == (2, "Error: standard input is closed\n")


def test_a_file_given_to_both_vectors_and_save_is_read_once(tmp_path, monkeypatch):
    (tmp_path / "saved.json").write_text('{"format": "damit-vectors/1", "vectors": []}')
    paths = []
    monkeypatch.setattr(_check, "read", lambda path, parse: paths.append(path) or ())
    monkeypatch.chdir(tmp_path)
    _check._read_once([tmp_path / "saved.json"], Path("saved.json"))
    assert paths == [Path("saved.json")]


@pytest.mark.parametrize(
    ("options", "status", "verdict"),
    [
        (["--only=score"], 0, "partial"),
        (["--skip=new_game,apply", "--skip=legal_actions"], 0, "partial"),
        ([], 2, "partial"),
        (["--only=view"], 2, "unchecked"),
        (["--only=score", "--skip=score"], 2, "unchecked"),
    ],
)
def test_a_half_written_port_is_checked_op_by_op(port, options, status, verdict):
    run = check(port(OPS_LISTED, '["score"]'), "--games=1", *options)
    assert (run.returncode, run.report["verdict"]) == (status, verdict)
    assert "Not checked: " in run.stdout
    assert "conforms" not in run.stdout


def test_vectors_alone_are_a_partial_check(port):
    run = check(port(), "--games=0")
    assert (run.returncode, run.report["verdict"]) == (0, "partial")
    assert run.report["not_checked"] == ["random games"]


def test_skipping_a_rule_skips_all_that_depends_on_it(port):
    no_disposal = port("    if dispose:  #", "    if False:  #")
    run = check(no_disposal, "--games=2", "--skip=take.dispose,score.shared")
    assert run.returncode == 0
    assert "--skip score.shared is not needed" in run.stdout
    assert "--skip take.dispose" not in run.stdout


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("--only=take.prize", "did you mean take.price?"),
        ("--timeout=nan", "must be above 0"),
        ("--start-timeout=0", "must be above 0"),
        ("--edition=provisional-3", "The built-in editions are"),
        ("--vectors=nowhere.json", "nowhere.json: No such file"),
    ],
)
def test_a_bad_option_is_refused(option, said):
    run = damit("check", option, "--", "unused")
    assert run.returncode == 2
    assert said in run.stderr


def test_without_dashes_the_port_is_not_taken_for_a_report(port):
    file = port()
    before = file.read_text()
    run = damit("check", "--json", file, "argument")
    assert (run.returncode, file.read_text()) == (2, before)
    assert "put -- before" in run.stderr


def test_a_misnamed_op_is_pointed_out(port):
    run = check(port(OPS_LISTED, '["legalActions"]'), "--games=0")
    assert run.returncode == 2
    assert "no op named legalActions" in run.stdout


def test_the_rerun_command_runs_only_that_case(port):
    run = check(port(*ROUNDS_UP), "--only=score", "--games=0")
    again = rerun(run.report["wrong"][0]["rerun"])
    assert again.returncode == 1
    assert "1 wrong answer; 0 vectors passed" in again.stdout


def test_a_difference_in_a_random_game_is_shrunk_and_saved(port, tmp_path):
    wrong, saved = port(*RARE), tmp_path / "saved.json"
    run = check(wrong, "--only=apply", "--seed=some text", "--games=99", "--save", saved)
    [group] = run.report["wrong"]
    [case_id] = group["cases"]
    assert (run.returncode, group["rule"]) == (1, "take.stones")
    assert case_id.startswith("random-")
    state = group["smallest"]["request"]["state"]
    assert sorted(player["hand"] for player in state["players"]) == [[], ["C"]]
    assert [slot["stones"] for slot in state["row"]] == [0, 1, 0, 0]
    assert len(state["pile"]) == 1
    assert "1 wrong answer; 0 vectors passed" in rerun(group["rerun"]).stdout

    saved.write_text(saved.read_text(), "utf-16")
    assert damit("check", "--vectors", saved, "--json", saved, "--", "unused").returncode == 2
    assert check(wrong, "--vectors", saved, "--only=saved-*").returncode == 1
    assert check(port(), "--vectors", saved, "--only=saved-*").returncode == 0

    document = json.loads(saved.read_text("utf-16"))
    document["vectors"][0]["response"]["state"]["discard"] = ["?"]
    saved.write_text(json.dumps(document))
    refused = damit("check", "--save", saved, "--", "unused")
    assert "vectors[0].response: this is not damit's answer: state.discard" in refused.stderr
    assert json.loads(saved.read_text()) == document


def test_reports_for_ci_agree_and_keep_a_ports_words_as_text(port, tmp_path):
    named = port(*ROUNDS_UP, '"name": "naive"', r'"name": "<b>&\x1b[2J\ud800"')
    run = check(named, "--only=score", "--games=0", "--junit", tmp_path / "junit.xml")
    suite = ElementTree.parse(tmp_path / "junit.xml").find("testsuite")
    assert suite.get("name") == r"damit: <b>&\x1b[2J\ud800"
    assert r"<b>&\x1b[2J\ud800 is wrong" in run.stdout
    failed = [case.get("name") for case in suite if case.find("failure") is not None]
    assert failed == run.report["wrong"][0]["cases"]
    assert all(each.text.startswith("score.stones: ") for each in suite.iter("failure"))
    assert int(suite.get("failures")) == len(failed)
    assert len(suite) - len(failed) - int(suite.get("skipped")) == run.report["passed"]


def test_a_report_on_standard_output_is_alone_there(port):
    run = damit("check", "--only=take.price/0-with-0", "--json", "--", sys.executable, port())
    assert json.loads(run.stdout)["passed"] == 1
    assert "partial" in run.stderr


def test_a_report_that_cannot_be_written_is_not_a_success(port, tmp_path):
    options = ["--only=take.price/0-with-0", "--junit", tmp_path / "no" / "junit.xml"]
    run = damit("check", *options, "--", sys.executable, port())
    assert run.returncode == 2
    assert "junit.xml: there is no such folder" in run.stderr


def test_a_whole_game_that_differs_is_stepped_through(port):
    slip = 'player["garbage"] += 1 + ("P3" in player["hand"] and "C" not in player["hand"])'
    run = check(port('player["garbage"] += 1', slip), "--only=replay", "--games=0")
    [group] = run.report["wrong"]
    assert group["rule"] == "take.garbage"
    assert [each["hand"] for each in group["smallest"]["request"]["state"]["players"]].count(
        ["P3"]
    ) == 1
    assert "WRONG take.garbage" in rerun(group["rerun"]).stdout


def test_exported_vectors_are_read_and_run_once(port, tmp_path):
    damit("vectors", tmp_path)
    file = tmp_path / "vectors" / "apply.json"
    assert check(port(), "--vectors", file, "--only=*/0-with-8").report["passed"] == 1
    file.write_text(file.read_text().replace("take.price/0-with-0", "take.price/0-with-8"))
    refused = damit("check", "--vectors", file, "--", "unused")
    assert "another vector has the id take.price/0-with-8" in refused.stderr


def test_a_report_does_not_replace_the_port(port):
    file = port()
    before = file.read_text()
    run = damit("check", "--json", file, "--", sys.executable, file)
    assert (run.returncode, file.read_text()) == (2, before)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and /dev/stdout")
def test_odd_outputs_lose_nothing(port, tmp_path):
    def run(report, output):
        words = [
            "check",
            "--only=take.price/0-with-0",
            "--json",
            report,
            "--",
            sys.executable,
            port(),
        ]
        with open(output, "a") as stdout:
            return subprocess.run(
                [*DAMIT, *words], stdout=stdout, stderr=subprocess.PIPE
            ).returncode

    log, report = tmp_path / "log", tmp_path / "report.json"
    log.write_text("earlier\n")
    assert run("/dev/stdout", log) == 0
    assert log.read_text().startswith("earlier\n{")
    assert "partial check" in log.read_text()
    assert run(report, "/dev/full") not in (0, 1)
    assert json.loads(report.read_text())["passed"] == 1
