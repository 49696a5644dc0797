"""Standard streams that are closed or that fail give the right status and the right cause."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import damit

DAMIT = [sys.executable, "-m", "damit"]
needs_sh = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
needs_dev_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


def sh(line):
    script = f'damit() {{ {shlex.join(DAMIT)} "$@"; }}; {line}'
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    return subprocess.run(
        script, shell=True, input="", capture_output=True, text=True, env=environment
    )


@needs_sh
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("damit edition >&-", "standard output is closed"),
        ("damit --help >&-", "standard output is closed"),
        ("damit serve <&-", "standard input is closed"),
        ("echo '{}' | damit serve >&-", "standard output is closed"),
        pytest.param("damit edition >/dev/full", "No space left on device", marks=needs_dev_full),
    ],
)
def test_a_stream_that_is_needed_is_named_when_it_fails(line, cause):
    done = sh(line)
    [error] = done.stderr.splitlines()
    assert (done.returncode, error.startswith("Error: "), error.endswith(cause)) == (2, True, True)


@needs_sh
def test_a_closed_output_is_not_blamed_on_the_save():
    done = sh("damit play --save g.json >&-")
    assert done.returncode == 2
    assert "The game is saved." in done.stderr
    assert done.stderr.endswith("Error: cannot write the output: standard output is closed\n")
    assert os.listdir() == ["g.json"]


@needs_sh
@pytest.mark.parametrize(
    "redirection", ["2>&-", "<&- 2>&-", pytest.param("2>/dev/full", marks=needs_dev_full)]
)
def test_a_stream_that_is_not_needed_changes_nothing(redirection):
    done = sh(f"damit play random random --save g.json {redirection}")
    assert (done.returncode, os.listdir()) == (0, ["g.json"])
    assert damit.is_over(damit.replay(damit.loads(Path("g.json").read_bytes(), damit.Record))[-1])
    assert "\nWinner" in done.stdout
    assert sh(f"damit replay missing.json {redirection}").returncode == 2


@needs_sh
def test_a_closed_input_ends_a_game_as_an_empty_one_does():
    done = sh("damit play <&-")
    assert (done.returncode, "The game is saved." in done.stderr) == (0, True)


@needs_sh
def test_a_port_is_checked_with_standard_error_closed():
    done = sh(f"damit check --only score.stones --games 0 -- {shlex.join(DAMIT)} serve 2>&-")
    assert done.returncode == 0, done.stdout


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*DAMIT, "play", "random", "random"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
