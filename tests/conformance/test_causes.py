"""Causes that are found by experiment, with real processes. Each rerun line must fail again."""

import json

import pytest

from tests.conformance.running import check, rerun
from tests.conformance.wrong_ports import IN_PLAY, LISTED, OF_ENGINES, OPS_LISTED

pytestmark = pytest.mark.once

ENGINES = {name: changes for _, name, _, *changes in OF_ENGINES}
LINES = 'json.loads(line.decode("utf-8"))'


def group_of(run, cause):
    [group] = run.report["wrong"]
    assert (run.returncode, group["rule"]) == (1, cause)
    again = rerun(group["rerun"])
    assert again.stdout.startswith(f"WRONG {cause}: ")
    return group


def test_a_wrong_game_is_cut_to_its_first_wrong_action(port):
    [changes] = [changes for _, name, *changes in IN_PLAY if name.endswith("no-collector")]
    run = check(port(*changes), "--only=*/play-2-builders,*/play-3-hoarders", "--games=0")
    refusals = group_of(run, "turn.order")["smallest"]["response"]["refusals"]
    assert refusals.index("no-collector") == len(refusals) - 1
    assert "it is refused, which leaves the game as it was" in " ".join(run.stdout.split())


def test_a_crash_past_a_size_is_a_limit_with_that_size(port):
    crashing = port(LISTED, "assert len(state.stacks) < 8, 'no room'; " + LISTED)
    run = check(crashing, "--only=*/limit/stacks/*", "--games=0")
    assert group_of(run, "limits")["found"] == "It is right with 7 stacks, and wrong with 8 stacks."
    assert "no room" in run.stdout


@pytest.mark.parametrize(
    ("name", "op"),
    [
        ("the first edition is kept", "new_game"),
        ("builds are remembered by the hand", "build.stack/*"),
    ],
)
def test_an_answer_that_depends_on_earlier_requests_is_carried_over(port, name, op):
    run = check(port(*ENGINES[name]), f"--only={op}", "--skip=play,trace", "--games=0")
    assert group_of(run, "carried-over")["rerun"].count("--only") == 2


def test_what_only_a_long_run_shows_is_run_again_whole(port):
    worn = '"over": spec.is_over(state) != (next(asked) > 9)'
    counter = "asked = iter(range(10**6))\nSCORE_KEYS ="
    wrong = port('"over": spec.is_over(state)', worn, "SCORE_KEYS =", counter)
    run = check(wrong, "--only=score.stones/*", "--skip=play,trace")
    assert "score.stones/*" in group_of(run, "carried-over")["rerun"]


def test_input_read_in_a_code_page_is_told_how_to_mend_it(port):
    windows = port(LINES, LINES.replace('"utf-8"', '"cp1252", "replace"'))
    run = check(windows, "--only=new_game,view", "--games=0")
    assert "Read standard input as UTF-8" in group_of(run, "encoding")["found"]


def test_a_surrogate_pair_read_as_two_characters_is_a_matter_of_encoding(port):
    halves = port(LINES, LINES.replace("line", r"line.replace(b'\\ud83e\\uddab', b'??')"))
    group_of(check(halves, "--only=new_game", "--games=0"), "encoding")


def test_output_written_in_a_code_page_is_a_matter_of_encoding(port):
    write = (
        "sys.stdout.buffer.write(json.dumps(reply, ensure_ascii=False).encode('cp1250', 'replace')"
    )
    windows = port("print(json.dumps(reply), flush=True)", write + " + b'\\n'); sys.stdout.flush()")
    group_of(check(windows, "--only=new_game", "--games=0"), "encoding")


def test_only_a_thorough_check_finds_room_for_65536_moves_too_little(port):
    # damit lists the actions here, as the specification would take a minute.
    quick = (
        "import damit; "
        "return [*map(str, damit.legal_actions(damit.from_data(data, damit.State)))][:65536]"
    )
    listed = "return [] if oracle.is_over(data) else oracle.legal_actions(data)"
    wrong = port(listed, quick, OPS_LISTED, '["legal_actions"]')
    run = check(wrong, "--only=*/provisional-2-thorough/*,*/limit/list/*", "--thorough")
    assert run.report["passed"] == 1  # the longest list of a usual check
    [group] = run.report["wrong"]
    assert (group["rule"], "--thorough" in group["rerun"]) == ("limits", True)
    assert len(json.dumps(group["smallest"]["response"])) > 65_536 * 10
