"""Keeping a command in charge while a user's bot runs in its process."""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import BinaryIO

from ._signals import INTERRUPTED

_GRACE = 1.0  # seconds between Ctrl-C and ending by force
_SHOW_CURSOR = b"\x1b[?25h\n"


@contextmanager
def prints_to_stderr() -> Iterator[BinaryIO]:
    """Whatever is printed goes to standard error. The block is given the true standard output."""
    stdout = sys.stdout
    replaced = stdout is not sys.__stdout__  # it is closed, or a test has captured it
    with redirect_stdout(sys.stderr):
        if replaced:
            yield stdout.buffer
            return
        # Compiled code and other programs write to the descriptor, some of them only at exit.
        with open(os.dup(1), "wb", buffering=0) as output:
            os.dup2(2, 1)
            try:
                yield output
            finally:
                stdout.flush()
                os.dup2(output.fileno(), 1)
                atexit.register(os.dup2, 2, 1)


@contextmanager
def ctrl_c_is_final() -> Iterator[None]:
    """The first Ctrl-C ends the command, even if a bot catches it, and later ones are ignored."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    backstop = threading.Timer(_GRACE, _end_by_force)
    backstop.daemon = True

    def interrupt(_number: int, _frame: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        backstop.start()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if backstop.ident is not None:  # it stays armed, since a bot's thread can hold up the exit
            raise KeyboardInterrupt
        signal.signal(signal.SIGINT, signal.default_int_handler)


def _end_by_force() -> None:
    for worker in multiprocessing.active_children():
        worker.kill()
    if os.isatty(2):
        os.write(2, _SHOW_CURSOR)  # the progress bar hides it
    os._exit(INTERRUPTED)
