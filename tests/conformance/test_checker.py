"""damit check with ports that work: selection, verdicts, random games and reports."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from damit import PROVISIONAL, PROVISIONAL_2, to_data
from damit.cli import _check
from damit.conformance._selection import Selection, expand
from damit.schemas._protocol import OPS
from tests.conformance.in_process import quick_vectors, results_of, text_of
from tests.conformance.running import DAMIT, check, damit, rerun
from tests.conformance.wrong_ports import ANSWER, GAIN, OPS_LISTED, UNSEEN_EDITION

ROUNDS_UP = ("player.stones // 2", "(player.stones + 1) // 2")
# No vector has this position, so only a random game can find the mistake.
RARE = (GAIN, GAIN + ' * (card != "E1" or "C" not in me.hand or price != 1)')


def test_damit_itself_conforms():
    run = subprocess.run(
        [*DAMIT, "check", "--games=2", "--", *DAMIT, "serve"], capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.startswith("damit conforms: ")


@pytest.mark.parametrize(
    ("ops", "verdict", "gap"),
    [
        (OPS[:4], ", without the optional view, replay, perft, play, trace", "from one move"),
        (OPS[:-1], ", without the optional trace", "answers between moves"),
        (["play"], ", through play alone", "answers between moves"),
        (["trace"], ", through trace alone", "dealing from a seed; states that play does not"),
    ],
)
def test_a_port_without_some_ops_conforms_and_is_told_what_was_not_checked(ops, verdict, gap):
    results = results_of((), quick_vectors(), ops, games=1)
    assert (results.exit_code, results.verdict) == (0, "conforms")
    assert f"conforms{verdict}: " in text_of(results)
    assert gap in " ".join(text_of(results).split())


@pytest.mark.parametrize(
    ("own", "advice"),
    [
        (to_data(PROVISIONAL), "--edition provisional-1."),
        (to_data(PROVISIONAL_2), "--edition provisional-2."),
        (UNSEEN_EDITION, "--edition FILE."),
    ],
    ids=["first", "default", "its own"],
)
def test_a_port_with_one_edition_is_told_of_the_option(own, advice):
    typed_in = 'edition, players, first = request["edition"],', f"edition, players, first = {own},"
    cases = [case for case in quick_vectors() if case.op == "trace" and not case.length]
    assert advice in text_of(results_of(typed_in, cases, ["trace"]))
    for misread in (("deck[4:]", "deck[:3:-1]"), ROUNDS_UP):
        assert "--edition" not in text_of(results_of(misread, cases))


def test_a_port_without_builds_is_not_told_to_stop_skipping_them():
    no_builds = "    if not any(cost == action.cost for cost, _ in state.stacks):", "    if True:"
    cases = [case for case in quick_vectors() if case.op == "apply"]
    results = results_of(no_builds, cases, selection=Selection((), expand(["build.*"], cases)))
    assert (results.exit_code, results.advice) == (0, [])


@pytest.mark.once
def test_with_an_edition_no_other_is_sent_even_to_find_a_cause(port, tmp_path):
    file = tmp_path / "my box.json"
    file.write_text(json.dumps(UNSEEN_EDITION))
    mine = repr(str(UNSEEN_EDITION["stacks"]))
    guard = f"    assert op == 'hello' or {mine} in str(request) and 'my box' in str(request)\n"
    options = ["--edition", file, "--games=2"]
    report = check(port(ANSWER, ANSWER + guard), *options).report
    assert (report["verdict"], report["edition"]) == ("conforms", "my box")
    assert report["vectors_passed"] > 1000
    report = check(port(ANSWER, ANSWER + guard, *ROUNDS_UP), *options, "--only=score").report
    assert ([group["rule"] for group in report["wrong"]], report["errors"]) == (
        ["score.stones"],
        [],
    )
    assert f"'--edition={file}'" in report["wrong"][0]["rerun"].replace('"', "'")
    assert rerun(report["wrong"][0]["rerun"]).returncode == 1


@pytest.mark.parametrize("name", ["provisional-1", "provisional-2"])
def test_a_built_in_edition_is_labelled_provisional(port, name):
    run = check(port(*ROUNDS_UP), f"--only=end.river/{name}/*")
    assert f"edition  {name} (not the publisher's numbers)" in run.stdout


@pytest.mark.once
def test_a_thorough_check_lets_a_port_decline_lists_past_the_limit():
    options = ["--thorough", "--only=*/provisional-2-thorough/*"]
    run = damit("check", *options, "--", *DAMIT, "serve")
    assert run.returncode == 0
    assert "which the port declines to list" in " ".join(run.stdout.split())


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


def test_vectors_alone_are_a_partial_check():
    results = results_of((), quick_vectors())
    assert (results.exit_code, results.verdict) == (0, "partial")
    assert "Not checked: random games." in text_of(results)


def test_skipping_a_rule_skips_all_that_depends_on_it():
    no_disposal = "if action.dispose:  #", "if False:  #"
    selection = Selection((), ("take.dispose", "score.shared"))
    results = results_of(no_disposal, quick_vectors(), selection=selection, games=2)
    assert results.exit_code == 0
    assert results.advice == ["--skip score.shared is not needed: its vectors pass."]


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("--only=take.prize", "did you mean take.price?"),
        ("--timeout=nan", "must be above 0"),
        ("--start-timeout=0", "must be above 0"),
        ("--edition=provisional-3", "The built-in editions are"),
        ("--log=answers.jsonl", "--log starts no port"),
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
    run = check(port(*ROUNDS_UP), "--only=score.stones/*", "--games=0")
    again = rerun(run.report["wrong"][0]["rerun"])
    assert again.returncode == 1
    assert "1 wrong answer; 0 vectors passed" in again.stdout


def test_the_rerun_command_of_an_example_runs_its_twin_for_trace_too(port):
    run = check(port(*ROUNDS_UP), "--only=score", "--games=0")
    [group] = run.report["wrong"]
    again = rerun(group["rerun"])
    assert again.returncode == 1
    assert group["smallest"]["id"].startswith("example/")
    assert "2 wrong answers; 0 vectors passed" in again.stdout


def test_a_difference_in_a_random_game_is_shrunk_and_saved(port, tmp_path):
    wrong, saved = port(*RARE), tmp_path / "saved.json"
    run = check(wrong, "--only=apply", "--seed=some text", "--games=99", "--save", saved)
    [group] = run.report["wrong"]
    [case_id] = group["cases"]
    assert (run.returncode, group["rule"]) == (1, "take.stones")
    assert case_id.startswith("random-")
    state = group["smallest"]["request"]["state"]
    assert sorted(player["hand"] for player in state["players"])[-2:] == [[], ["C"]]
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
    named = port(*ROUNDS_UP, '"name": "spec"', r'"name": "<b>&\x1b[2J\ud800"')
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
    slip = 'me.garbage + 1 + ("P3" in me.hand and "C" not in me.hand)'
    run = check(port("me.garbage + 1", slip), "--only=replay", "--games=0")
    [group] = run.report["wrong"]
    assert group["rule"] == "take.garbage"
    assert [each["hand"] for each in group["smallest"]["request"]["state"]["players"]].count(
        ["P3"]
    ) == 1
    assert "WRONG take.garbage" in rerun(group["rerun"]).stdout


def test_exported_vectors_are_read_and_run_once(port, tmp_path, exported):
    file = tmp_path / "apply.json"
    file.write_bytes((exported / "vectors/apply.json").read_bytes())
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
            run = subprocess.run([*DAMIT, *words], stdout=stdout, stderr=subprocess.PIPE)
        return run.returncode

    log, report = tmp_path / "log", tmp_path / "report.json"
    log.write_text("earlier\n")
    assert run("/dev/stdout", log) == 0
    assert log.read_text().startswith("earlier\n{")
    assert run(report, "/dev/full") not in (0, 1)
    assert json.loads(report.read_text())["passed"] == 1
