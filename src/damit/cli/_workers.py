"""The processes that share the games of `damit simulate`.

A bot may be stuck, so a worker must be safe to kill at any moment. `ProcessPoolExecutor` is not: it
waits for ever on a result that was half sent. Here each worker has a pipe of its own, which ends
when the worker does.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, TypeVar

from ..simulation._failures import BOT_FAILURES, failure_in_words
from ._signals import held

T = TypeVar("T")

_MOST_ON_WINDOWS = 61  # as for Python's own pools: Windows waits on only so many handles at once


def worker_count(wanted: int) -> int:
    """No more than the machine can use."""
    count = min(wanted, os.cpu_count() or 1)
    return min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count


@contextmanager
def worker_pool(count: int) -> Iterator[Executor]:
    """An executor whose processes are gone when the block is left, whatever they were doing."""
    workers: list[_Worker] = []
    idle: SimpleQueue[_Worker] = SimpleQueue()
    pool = _Pool(count, idle)
    try:
        with held(), _ctrl_c_blocked():
            for _ in range(count):
                workers.append(_Worker())
                idle.put(workers[-1])
        yield pool
        for worker in workers:
            worker.dismiss()
    finally:
        with held():
            pool.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.kill()


class _Pool(ThreadPoolExecutor):
    """Each thread hands its job to an idle worker, and waits for the answer."""

    def __init__(self, count: int, idle: "SimpleQueue[_Worker]") -> None:
        super().__init__(count)
        self._idle = idle

    def submit(self, job: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        return super().submit(self._hand_over, partial(job, *arguments, **keywords))

    def _hand_over(self, job: Callable[[], T]) -> T:
        worker = self._idle.get()
        try:
            return worker.run(job)
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking beside a thread is unsafe
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,))
        with theirs:
            self._process.start()

    def run(self, job: Callable[[], T]) -> T:
        try:
            self._pipe.send(job)
            answer: T | Exception = self._pipe.recv()
        except (EOFError, OSError):
            cause = "a bot may have crashed it, or it ran out of memory"
            raise BrokenExecutor(f"a worker process ended in mid-game; {cause}") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def dismiss(self) -> None:
        """Let an idle worker end by itself, so that files which a bot left open are written."""
        self._pipe.close()
        self._process.join(timeout=5)

    def kill(self) -> None:
        """With any program that its bot has started, which may have been too late for Ctrl-C."""
        if sys.platform != "win32" and self._process.pid and self._process.is_alive():
            with suppress(ProcessLookupError):  # it has no group until it has started
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """A process started in this block does not hear Ctrl-C while Python starts and imports."""
    with ExitStack() as restoring:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # starting it later would lift the block
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            restoring.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _serve(pipe: Connection) -> None:
    """A worker's life. It leaves Ctrl-C to the command, and ends if the command is killed."""
    signal.signal(signal.SIGINT, lambda *_: None)  # a program that a bot starts inherits SIG_IGN
    if sys.platform != "win32":
        os.setpgid(0, 0)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    threading.Thread(target=_follow_parent, daemon=True).start()
    os.dup2(2, 1)  # what a bot prints is no part of the result
    sys.stdout = sys.stderr
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv_bytes()
            pipe.send(_answer(job))


def _answer(job: bytes) -> object:
    try:
        work = pickle.loads(job)  # this imports the bots
    except BOT_FAILURES as error:
        return BrokenExecutor(f"a worker cannot load the bots: {failure_in_words(error)}")
    try:
        return work()
    except Exception as error:
        return error


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)
