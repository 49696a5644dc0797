"""damit check with ports that crash, hang, flood and chatter."""

import os
import signal
import subprocess
import sys
import time

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damit.conformance._diagnosis.suspects import suspects
from damit.conformance._differences import differences
from damit.conformance._port import windows_program
from damit.conformance._results import judge
from tests.conformance.running import DAMIT, check, damit, vectors

PRINT = "print(json.dumps(reply), flush=True)"
LOOP = "    for line in sys.stdin.buffer:\n"
FEW = ("--only=score.shared", "--skip=play,trace", "--games=0")
# Leaves the ids of the port and of a child that outlives it in a file beside the port.
WITH_A_CHILD = (
    LOOP,
    "    import os, subprocess, time\n"
    "    child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(200)'])\n"
    "    print(os.getpid(), child.pid, file=open(__file__ + '.pids', 'a'), flush=True)\n" + LOOP,
)
posix = pytest.mark.skipif(os.name != "posix", reason="looks at processes with ps")


def before_answering(code):
    return PRINT, f"{code}\n        {PRINT}"


def still_running(port):
    pids = port.with_suffix(".py.pids").read_text().split()
    for _ in range(100):  # a killed process takes a moment to go
        table = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(pids)], capture_output=True)
        if not (alive := [stat for stat in table.stdout.split() if not stat.startswith(b"Z")]):
            break
        time.sleep(0.05)
    return alive


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        (
            (PRINT, "sys.stdout.reconfigure(write_through=False); print(json.dumps(reply))"),
            "flush standard output",
        ),
        ((LOOP, f"    print('My port 1.0'); exit()\n{LOOP}"), "are no response: My port 1.0"),
        ((PRINT, "while True: print('Loading', flush=True)"), "raise --start-timeout"),
        ((PRINT, "print('Ready.' + json.dumps(reply), flush=True)"), "else to standard error"),
        ((PRINT, "while True: sys.stdout.write('x' * 65536)"), "8 MiB with no newline"),
        (
            (
                PRINT,
                f"sys.stdout.reconfigure(encoding='utf-16'); {PRINT}",
            ),
            "not UTF-8",
        ),
        ((PRINT, "print(json.dumps(reply, indent=1), flush=True)"), "on one line"),
        (('{"id": request.get("id"), **response}', "response"), 'repeats the "id"'),
        (("import json", "import nothing_of_the_kind"), "No module named"),
        (('"protocol": 1,', '"protocol": True,'), 'must have "protocol": 1'),
    ],
    ids=lambda said: said if isinstance(said, str) else "",
)
def test_a_port_that_cannot_say_hello_gets_one_error(port, changes, said):
    waits = "flush" in said or "timeout" in said
    run = check(port(*changes), "--timeout=1" if waits else "--timeout=60")
    assert (run.returncode, run.report["passed"], len(run.report["errors"])) == (2, 0, 1)
    assert said in " ".join(run.stdout.split())


def test_lines_before_the_first_response_are_passed_over(port):
    npm = r"sys.stdout.buffer.write(b'\n> port@1.0.0 start\n> node port.mjs\n\n{}\n\xff\n')"
    assert check(port(LOOP, f"    {npm}\n{LOOP}"), *FEW).returncode == 0


def test_a_line_after_the_first_response_is_an_error(port):
    run = check(port(PRINT, f"{PRINT}; print('Done', flush=True)"), "--only=score.stones/3")
    assert run.returncode == 2
    assert "it wrote: Done" in run.stdout


def test_a_slow_start_has_a_wait_of_its_own(port):
    slow = port(LOOP, f"    import time; time.sleep(3)\n{LOOP}")
    assert check(slow, "--only=score.stones/3", "--timeout=2", "--start-timeout=60").returncode == 0
    assert "raise --start-timeout" in check(slow, "--timeout=1").report["errors"][0]["message"]


def test_on_windows_a_program_is_found_as_a_shell_would_find_it(tmp_path):
    folders = [tmp_path / "first", tmp_path / "second"]
    for folder, names in zip(folders, [["npm", "npm.cmd"], ["npm.exe", "node.exe"]], strict=True):
        folder.mkdir()
        for name in names:
            (folder / name).touch()
    path = list(map(str, folders))
    assert windows_program("npm", path) == str(folders[0] / "npm.cmd")
    assert windows_program("npm.exe", path) == str(folders[1] / "npm.exe")
    assert windows_program(str(folders[1] / "node"), []) == str(folders[1] / "node.exe")
    assert windows_program("missing", path) == "missing"


@pytest.mark.skipif(os.name != "nt", reason="only Windows runs a .cmd file")
def test_a_port_may_be_a_cmd_file(port, tmp_path):
    (tmp_path / "start-port.cmd").write_text(f'@"{sys.executable}" "{port()}"\n')
    assert damit("check", *FEW, "--", "start-port", cwd=tmp_path).returncode == 0


def test_a_command_is_run_as_given_with_no_shell(port):
    run = damit("check", "--", f"{sys.executable} {port()}")
    assert run.returncode == 2
    assert "no shell" in " ".join(run.stdout.split())
    wants = port(LOOP, f"    assert sys.argv[1:] == ['--games', 'a b', '$HOME;']\n{LOOP}")
    run = damit("check", *FEW, "--", sys.executable, wants, "--games", "a b", "$HOME;")
    assert run.returncode == 0


def test_a_crash_on_an_illegal_action_is_an_error_and_not_a_refusal(port):
    crashing = port('return "no-such-dam", "build.stack"', 'raise SystemExit("no stack like that")')
    run = check(crashing, "--only=build.stack/*", "--games=0")
    assert (run.returncode, run.report["wrong"]) == (2, [])
    assert {error["kind"] for error in run.report["errors"]} == {"crash"}
    assert run.report["errors"][0]["rule"] == "build.stack"
    assert "stderr   no stack like that" in run.stdout
    assert "left after repeated errors" in run.stdout


def test_one_wrong_answer_outweighs_any_crash(port):
    both = port(
        'return "no-such-dam", "build.stack"', "exit(3)", '"pile_size": pile_size', '"pile_size": 0'
    )
    run = check(both, "--only=build.stack/none*,view", "--games=0")
    assert run.returncode == 1
    assert run.report["errors"]


def test_an_error_response_is_not_a_pass(port):
    run = check(port("oracle.score(request", "scare(request", "LookupError", "NameError"), *FEW)
    assert run.returncode == 2
    assert "it answered with an error: NameError" in run.stdout


@posix
@pytest.mark.parametrize("failure", ["os._exit(1)", "time.sleep(200)"], ids=["dies", "hangs"])
def test_a_port_that_fails_halfway_is_restarted_and_leaves_no_process(port, failure):
    total = check(port(), *FEW).report["passed"]
    ids = "(9,)" if "exit" in failure else "(9, 11)"  # a case that times out is asked again
    failing = port(*WITH_A_CHILD, *before_answering(f"if reply['id'] in {ids}: {failure}"))
    run = check(failing, *FEW, "--timeout=2", "--start-timeout=60")
    assert (run.returncode, run.report["passed"]) == (2, total - 1)
    assert run.report["errors"][0]["kind"] == ("crash" if "exit" in failure else "timeout")
    assert still_running(failing) == []


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupted_check_reports_and_leaves_no_process(port, name):
    ask = f"if reply['id'] == 9: os.kill(os.getppid(), {getattr(signal, name):d}); time.sleep(200)"
    hanging = port(*WITH_A_CHILD, *before_answering(ask))
    run = subprocess.run(
        [*DAMIT, "check", "--", sys.executable, hanging],
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert run.returncode == 2
    assert "interrupted" in run.stdout
    assert "7 vectors passed" in run.stdout
    assert still_running(hanging) == []


@posix
@pytest.mark.parametrize("id", [1, 9], ids=["hello", "a case"])
def test_a_port_is_not_blamed_for_the_time_that_the_checker_was_stopped(port, id):
    pause = "os.kill(os.getppid(), signal.SIGSTOP); time.sleep(2.5)"
    resume = f"os.kill(os.getppid(), signal.SIGCONT); time.sleep({id > 1})"
    asleep = f"if reply['id'] == {id}: import os, signal, time; {pause}; {resume}"
    words = ["check", *FEW, "--timeout=2", "--", sys.executable, port(*before_answering(asleep))]
    assert subprocess.run([*DAMIT, *words], capture_output=True).returncode == 0


def test_a_flood_on_standard_error_blocks_nothing_and_is_not_kept(port):
    flood = "sys.stderr.write('x' * 1_000_000); reply['id'] == 9 and sys.exit('!')"
    run = check(port(*before_answering(flood)), *FEW)
    [error] = run.report["errors"]
    assert run.report["passed"] > 20
    assert error["stderr"][-1].endswith("x!")
    assert len(str(error)) < 5000


def test_a_bom_crlf_and_floats_are_accepted(port):
    windows = r"sys.stdout.buffer.write((json.dumps(reply) + '\r\n').encode('utf-8-sig'))"
    floats = "reply = json.loads(json.dumps(reply), parse_int=float)"
    assert check(port(PRINT, f"{floats}; {windows}; sys.stdout.flush()"), *FEW).returncode == 0


VECTORS = [case for case in vectors()[::7] if "/limit" not in case.id]
JUNK = st.sampled_from(
    [None, True, 0, 1.5, "", "take 0", [], {}, [None], [[]], {"a": 1}, ["G"] * 4]
)


def spoil(draw, value):
    """The value with one part, at any depth, replaced."""
    if not (isinstance(value, dict | list) and value and draw(st.integers(0, 5))):
        return draw(JUNK)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    spoilt = value.copy()
    spoilt[key] = spoil(draw, value[key])
    return spoilt


@settings(max_examples=600)
@given(st.data())
def test_any_answer_at_all_is_judged_without_a_crash(data):
    case = VECTORS[data.draw(st.integers(0, len(VECTORS) - 1))]
    key = data.draw(st.sampled_from([key for key in case.response if key != "id"]))
    got = case.response | {key: spoil(data.draw, case.response[key])}
    if found := differences(case.response, got):
        assert all(map(str, found))
        failure = judge(case, got)
        if case.op != "trace":
            failure = attrs.evolve(failure, at_last_action=data.draw(st.booleans()))
        assert suspects(failure) or case.op in ("replay", "perft", "play")
