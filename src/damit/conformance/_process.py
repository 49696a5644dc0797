"""One run of a port's command, which may crash, hang, flood or print anything."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from queue import Empty, SimpleQueue
from typing import IO, cast

LINES_KEPT = 12  # of output that is no response
_TO_WAKE = 0.2  # seconds; after Ctrl-Z the wait is over, but the answer may lie in the pipe
_STDERR_KEPT = 4096  # bytes
_RUNNABLE_ON_WINDOWS = (".com", ".exe", ".bat", ".cmd")  # in the order that a shell tries them


def windows_program(name: str, path: Iterable[str]) -> str:
    """The file that a Windows shell would run. Windows itself adds only .exe, and so misses npm."""
    endings = [""] if name.lower().endswith(_RUNNABLE_ON_WINDOWS) else _RUNNABLE_ON_WINDOWS
    for folder in [""] if os.path.dirname(name) else ["", *path]:
        for ending in endings:
            if os.path.isfile(file := os.path.join(folder, name + ending)):
                return os.path.abspath(file)
    return name


class Process:
    """Threads do all that can block, so that every wait has a limit."""

    def __init__(self, command: Sequence[str]) -> None:
        if sys.platform == "win32":
            command = [windows_program(command[0], os.get_exec_path()), *command[1:]]
        pipe = subprocess.PIPE
        # In a session of its own, so that whatever it starts can be killed with it.
        self._popen = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        self._jobs: SimpleQueue[tuple[bytes, int] | None] = SimpleQueue()
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._stderr = b""
        self._drainer = threading.Thread(target=self._drain, daemon=True)
        self._drainer.start()
        threading.Thread(target=self._talk, daemon=True).start()

    @property
    def has_exited(self) -> bool:
        return self._popen.poll() is not None

    def exchange(self, written: bytes, most: int, seconds: float) -> bytes:
        """Write, and then read a line of at most so many bytes. Raises `queue.Empty` if late."""
        self._jobs.put((written, most))
        with contextlib.suppress(Empty):
            return self._lines.get(timeout=max(seconds, 0))
        return self._lines.get(timeout=_TO_WAKE)

    def _talk(self) -> None:
        stdin, stdout = cast(IO[bytes], self._popen.stdin), cast(IO[bytes], self._popen.stdout)
        while (job := self._jobs.get()) is not None:
            written, most = job
            with contextlib.suppress(OSError):  # it has died, which the read will show
                stdin.write(written)
                stdin.flush()
            self._lines.put(stdout.readline(most))
        for stream in (stdin, stdout):
            with contextlib.suppress(OSError):
                stream.close()

    def _drain(self) -> None:
        with cast(IO[bytes], self._popen.stderr) as stream:
            while chunk := os.read(stream.fileno(), 65536):
                self._stderr = (self._stderr + chunk)[-_STDERR_KEPT:]

    def stop(self, grace: float) -> tuple[int | None, list[str]]:
        """Its exit status, if it ended by itself, and its last lines of standard error."""
        self._jobs.put(None)
        status = None
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                status = self._popen.wait(grace)
        finally:
            with contextlib.suppress(OSError):
                if sys.platform == "win32":
                    tree = ["taskkill", "/F", "/T", "/PID", str(self._popen.pid)]
                    subprocess.run(tree, capture_output=True, check=False)
                else:
                    os.killpg(self._popen.pid, signal.SIGKILL)
            self._popen.kill()
            self._popen.wait()
        self._drainer.join(1)
        lines = self._stderr.decode(errors="replace").splitlines()
        return status, [line for line in lines if line.strip()][-LINES_KEPT:]
