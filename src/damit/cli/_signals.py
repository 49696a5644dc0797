"""Being told to stop: by Ctrl-C, by `kill`, or by a terminal that closes."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

INTERRUPTED = 130  # the status that shells give to Ctrl-C

_FATAL = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def orderly_exit() -> Iterator[None]:
    """A signal that would kill the process first unwinds the block, as Ctrl-C does."""
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    try:
        with _handling(_FATAL, interrupt):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


@contextmanager
def held() -> Iterator[None]:
    """A signal to stop waits for the end of the block, which must be short."""
    received: list[int] = []
    try:
        with _handling([signal.SIGINT, *_FATAL], lambda number, _frame: received.append(number)):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


@contextmanager
def _handling(numbers: list[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    """A signal that is ignored, as under nohup, stays so. Only the main thread gets signals."""
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    restoring.callback(signal.signal, number, signal.signal(number, handler))
        yield
