"""However `damit simulate` is stopped, it ends, and leaves no process behind."""

import contextlib
import json
import os
import re
import signal
import subprocess
import threading
import time

import psutil
import pytest

from damit.cli._simulate import _pool
from tests.cli.running import DAMIT

pytestmark = [pytest.mark.skipif(os.name != "posix", reason="needs signals"), pytest.mark.once]

BOTS = """
import itertools, multiprocessing.connection, os, pathlib, subprocess, threading, time, damit
def started(): pathlib.Path("started").touch()
def quick(view, rng):
    if view.pile_size == 1 and pathlib.Path("games.jsonl").exists(): started()
    return damit.Take(0)
def stuck(view, rng): started(); time.sleep(9999)
def stuck_in_c(view, rng): started(); sum(itertools.repeat(0))
def stuck_in_a_program(view, rng): program = subprocess.Popen(["sleep", "9999"]); started(); program.wait()
def stuck_in_a_thread(view, rng): threading.Thread(target=time.sleep, args=[9999]).start(); stuck(view, rng)
def stuck_in_sending(view, rng):
    def half(pipe, data): os.write(pipe.fileno(), data[:9]); stuck(view, rng)
    multiprocessing.connection.Connection._send = half
    return damit.Take(0)
def deaf(view, rng):
    while True:
        try: stuck(view, rng)
        except BaseException: pass
def fails_while_another_is_stuck(view, rng):
    if view.river != damit.new_game(2, seed="0/0").river: stuck(view, rng)
    while not pathlib.Path("go").exists(): time.sleep(0.01)
    raise RuntimeError("now")
"""  # noqa: E501


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@contextlib.contextmanager
def running(folder, bot, workers, stderr=subprocess.PIPE):
    """The command once its bot has started. Its processes must be gone after the block."""
    (folder / "mine.py").write_text(BOTS)
    options = ["--games=400000", f"--workers={workers}", "--records=games.jsonl"]
    process = subprocess.Popen(
        [*DAMIT, "simulate", f"mine:{bot}", "random", *options],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=stderr,
        env={**os.environ, "TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_until((folder / "started").exists)
        children = psutil.Process(process.pid).children(recursive=True)
        pool = [child for child in children if "--multiprocessing-fork" in child.cmdline()]
        assert pool
        wait_until(lambda: all(each.num_threads() > 1 for each in pool))  # they have all started
        yield process
        wait_until(lambda: not any(map(is_alive, children)))
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.mark.parametrize(
    ("bot", "workers"),
    [
        ("quick", 1),
        ("deaf", 1),
        ("stuck_in_c", 2),
        ("stuck_in_a_program", 1),
        ("stuck_in_a_thread", 1),
        ("stuck_in_sending", 1),
    ],
)
def test_ctrl_c_ends_it_quietly(tmp_path, bot, workers):
    with running(tmp_path, bot, workers) as process:
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60) == (None, b"")
        assert process.returncode == 130
    if bot == "quick":
        lines = (tmp_path / "games.jsonl").read_text().splitlines()
        assert [json.loads(line)["number"] for line in lines] == list(range(len(lines)))


@pytest.mark.parametrize("number", ["SIGTERM", "SIGKILL"])
def test_no_worker_outlives_a_command_that_is_killed(tmp_path, number):
    with running(tmp_path, "stuck", 2) as process:
        process.send_signal(signal.Signals[number])
        assert b"Traceback" not in process.communicate(timeout=60)[1]


@pytest.mark.skipif(os.cpu_count() == 1, reason="needs two workers")
def test_a_failure_does_not_wait_for_a_bot_that_is_stuck(tmp_path):
    with running(tmp_path, "fails_while_another_is_stuck", 2) as process:
        (tmp_path / "go").touch()
        assert b"RuntimeError: now" in process.communicate(timeout=60)[1]
        assert process.returncode == 2


def test_jobs_that_are_given_up_end_with_the_workers(monkeypatch):
    crashes = []
    monkeypatch.setattr(threading, "excepthook", crashes.append)
    with contextlib.suppress(KeyboardInterrupt), _pool(1) as pool:
        jobs = [pool.submit(time.sleep, 9999) for _ in range(10)]
        jobs[-1].cancel()
        raise KeyboardInterrupt
    assert (crashes, all(job.done() for job in jobs)) == ([], True)


def test_a_terminal_gets_a_bar_and_then_its_cursor_back(tmp_path):
    screen, terminal = os.openpty()
    shown = b""
    with open(screen, "rb", 0) as output, running(tmp_path, "quick", 2, terminal) as process:
        os.close(terminal)
        while not re.search(rb"[1-9]\d*/400000", shown):
            more = output.read(4096)
            assert more, shown
            shown += more
        os.killpg(process.pid, signal.SIGINT)
        with contextlib.suppress(OSError):  # how Linux ends a terminal's output
            while more := output.read(4096):
                shown += more
        assert process.wait(60) == 130
    assert shown.rindex(b"\x1b[?25h") > shown.rindex(b"\x1b[?25l")
    assert b"Traceback" not in shown
