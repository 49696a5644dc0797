"""damit check --log judges answers that were given earlier."""

import json
import tracemalloc

import pytest
from click.testing import CliRunner

from damit.cli._app import app
from damit.conformance._answers import answer, read_request
from damit.schemas._protocol import MOST_ACTIONS
from tests.conformance.in_process import InProcessPort, quick_vectors, results_of
from tests.conformance.wrong_ports import cached

CASES = [case for case in quick_vectors()[::30] if "/limit" not in case.id]
GAMES = [case for case in quick_vectors() if "/trace-round-of-" in case.id]


def lines_of(cases, *changes):
    port = InProcessPort(changes)
    requests = [{key: value for key, value in c.request.items() if key != "id"} for c in cases]
    return [json.dumps({"request": each, "response": port.ask(each)}) for each in requests]


LINES = lines_of(CASES)


@pytest.fixture
def check(tmp_path):
    def run(lines, *options, encoding="utf-8", end="\n"):
        file = tmp_path / "my log.jsonl"
        file.write_bytes(end.join(lines).encode(encoding, "surrogateescape"))
        return CliRunner().invoke(app, ["check", "--log", str(file), *map(str, options)])

    return run


@pytest.mark.parametrize(
    ("encoding", "end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n\n")],
)
def test_right_answers_are_a_partial_check_however_the_file_was_saved(check, encoding, end):
    hello = '{"request": {"op": "hello", "protocol": 1}, "response": {"name": "b\u00f3br"}}'
    run = check([hello, *LINES, ""], encoding=encoding, end=end)
    assert run.exit_code == 0
    assert f"b\u00f3br: partial check; {len(LINES)} lines of the log passed." in run.output


@pytest.mark.parametrize(
    ("cause", "changes"),
    [("stale", cached("len(state.pile)")), ("score.stones", ("stones // 2", "stones // 3"))],
)
def test_wrong_answers_get_the_report_of_a_live_check(check, tmp_path, cause, changes):
    report, saved = tmp_path / "report.json", tmp_path / "saved.json"
    run = check(lines_of(GAMES, *changes), "--json", report, "--save", saved)
    [group], [live] = json.loads(report.read_text())["wrong"], results_of(changes, GAMES).wrong
    assert (run.exit_code, group["rule"], live.cause) == (1, cause, cause)
    assert group["differences"] == live.failures[0].words
    assert sorted(group["cases"]) == ["line-1", "line-2", "line-3"]
    assert "--log=" in group["rerun"]
    assert len(json.loads(saved.read_text())["vectors"]) == 1


def test_a_real_game_may_list_more_than_the_checker_would_ask(check):
    request = GAMES[0].request | {"actions": ["take 0"] * 42}
    response = answer(*read_request(request), long_lists=True)
    assert sum(len(step["actions"]) for step in response["steps"]) > MOST_ACTIONS
    assert check([json.dumps({"request": request, "response": response})]).exit_code == 0


def test_lines_are_selected_as_vectors_are(check):
    run = check(LINES, "--only=view")
    views = sum(case.op == "view" for case in CASES)
    assert f"{len(LINES) - views} lines not selected" in run.output
    assert f"{views} lines of the log passed" in run.output


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"request": {', "column 14: the document ends too soon"),
        ("[]", 'expected an object with "request" and "response", got a list'),
        ('{"request": {}}', "response: this key is missing"),
        ('{"request": {}, "response": 3}', "response: expected an object, got 3"),
        ('{"request": {"op": "score"}, "response": {}}', "request.state: this key is missing"),
        ('"\udcff"', "this is not UTF-8"),
        ("[" * 9_000_000, "it is over 8 MiB"),
    ],
    ids=lambda value: value[:20].encode("ascii", "ignore").decode(),
)
def test_a_bad_line_is_named_with_its_cause(check, line, cause):
    run = check([LINES[0], "", line, LINES[0]])
    assert run.exit_code == 2
    assert f"my log.jsonl: line 3: {cause}" in run.output


def test_a_log_with_nothing_answered_is_not_a_pass(check):
    failed = json.dumps({"request": CASES[0].request, "response": {"error": "no room"}})
    for lines, said in [([], "has no line to check"), ([LINES[0], failed], "no room")]:
        run = check(lines)
        assert (run.exit_code, said in run.output) == (2, True)


@pytest.mark.parametrize("changes", [(), ("stones // 2", "stones // 3")], ids=["right", "wrong"])
def test_memory_does_not_grow_with_the_file(tmp_path, monkeypatch, changes):
    monkeypatch.setattr("damit.conformance._log._MOST_KEPT", 20_000)
    [line] = lines_of([case for case in CASES if case.op == "score"][:1], *changes)
    peaks = []
    for count in (30, 30, 600):
        (file := tmp_path / "log").write_text(f"{line}\n" * count)
        tracemalloc.start()
        run = CliRunner().invoke(app, ["check", "--log", str(file)])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert run.exit_code == bool(changes)
    assert peaks[2] - peaks[1] < 570 * len(line) / 2
