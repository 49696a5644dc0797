"""The conversation with a port, whose process may crash, hang, flood or print anything."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import count
from queue import Empty, SimpleQueue
from typing import IO, cast

from .._formats.json_text import MIB
from ..schemas._documents import Json
from ..schemas._protocol import MOST_ACTIONS, PROTOCOL_VERSION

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


LONGEST_LINE = 8 * MIB  # for each MOST_ACTIONS that are listed, which take under 1 MiB
# Some line readers, Node's among them, end a line at these too.
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")
_ONLY_RESPONSES = "Standard output is only for responses; print anything else to standard error"


class PortError(Exception):
    """The port gave no answer. `kind` is start, crash, timeout, output or error."""

    def __init__(self, kind: str, message: str, stderr: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.kind, self.stderr = kind, list(stderr)


def error_in(response: Json) -> PortError | None:
    error = response.get("error")
    return PortError("error", f"it answered with an error: {str(error)[:300]}") if error else None


def request_line(request: Json, *, in_ascii: bool = False) -> bytes:
    """A request as it goes on the wire. With `in_ascii`, other characters are JSON escapes."""
    line = json.dumps(request, ensure_ascii=in_ascii, separators=(",", ":"))
    if not line.isascii():
        line = _LINE_BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
    return f"{line}\n".encode()


class Port:
    """Asks a port one request at a time, and starts it again after it has failed."""

    def __init__(self, command: Sequence[str], timeout: float, start_timeout: float) -> None:
        self._command, self._timeout, self._start_timeout = command, timeout, start_timeout
        self._process: Process | None = None
        self._ids = count(1)

    def fresh(self) -> "Port":
        """The same port, as a new run of the checker would meet it."""
        return Port(self._command, self._timeout, self._start_timeout)

    def hello(self) -> Json:
        """Start the port. Raises a `PortError` of the kind `start` if it does not greet."""
        try:
            self._process = Process(self._command)
        except OSError as error:
            cause = f"cannot run {self._command[0]}: {error.strerror}"
            if " " in self._command[0]:
                cause += "; give each word apart, as no shell reads it"
            raise PortError("start", cause) from None
        passed_over: deque[str] = deque(maxlen=LINES_KEPT)
        try:
            greeting = self._first_response(passed_over)
        except PortError as error:
            self.close()
            cause = str(error)
            if shown := [line for line in passed_over if line.strip()]:
                cause += "\nThese lines came, and are no response:\n" + "\n".join(shown)
            raise PortError("start", cause, error.stderr) from None
        ops, version = greeting.get("ops"), greeting.get("protocol")
        if (
            version != PROTOCOL_VERSION
            or version is True
            or not (isinstance(ops, list) or ops == {})
        ):
            self.close()
            wanted = f'"protocol": {PROTOCOL_VERSION} and a list of "ops"'
            got = json.dumps(greeting)[:200]
            raise PortError("start", f"the answer to hello must have {wanted}; got {got}")
        return greeting

    def _first_response(self, passed_over: deque[str]) -> Json:
        """A tool that starts a port, such as npm, may print lines of its own first."""
        request_id, deadline = next(self._ids), time.monotonic() + self._start_timeout
        written = request_line({"op": "hello", "protocol": PROTOCOL_VERSION, "id": request_id})
        while True:
            if time.monotonic() > deadline:  # though lines keep coming
                raise self._timed_out(self._start_timeout, "--start-timeout")
            try:
                line = self._line(written, LONGEST_LINE, deadline - time.monotonic())
            except Empty:
                raise self._timed_out(self._start_timeout, "--start-timeout") from None
            written = b""
            is_an_attempt = b'"ops"' in line.replace(b"\0", b"")  # in UTF-16 too
            if is_an_attempt and "{" in passed_over and _object(line) is None:
                raise self._failed("output", "Write each response on one line, with no indentation")
            if is_an_attempt or _answers(_object(line), request_id):
                return self._response(line, request_id)
            passed_over.append(line.decode(errors="backslashreplace").rstrip("\r\n")[:200])

    def ask(self, request: Json, *, listed: int = 0, in_ascii: bool = False) -> Json:
        """`listed` is how many actions the right response has. A long list gets more time."""
        try:
            return self._ask_once(request, listed, in_ascii)
        except PortError as error:
            if error.kind != "timeout":
                raise
        return self._ask_once(request, listed, in_ascii)  # the machine may have been asleep

    def _ask_once(self, request: Json, listed: int, in_ascii: bool) -> Json:
        if self._process is None:
            self.hello()
        request_id, shares = next(self._ids), max(listed / MOST_ACTIONS, 1)
        written = request_line(request | {"id": request_id}, in_ascii=in_ascii)
        try:
            line = self._line(written, int(shares) * LONGEST_LINE, shares * self._timeout)
        except Empty:
            raise self._timed_out(shares * self._timeout, "--timeout") from None
        return self._response(line, request_id)

    def _line(self, written: bytes, most: int, seconds: float) -> bytes:
        line = cast(Process, self._process).exchange(written, most, seconds)
        if not line:
            raise self._crashed()
        if len(line) == most:
            raise self._failed("output", f"it wrote {most // MIB} MiB with no newline")
        return line

    def _response(self, line: bytes, request_id: int) -> Json:
        response = _object(line)
        if response is None or not _answers(response, request_id):
            raise self._failed("output", _why_no_response(line, request_id))
        if error := error_in(response):
            raise error
        return response

    def _timed_out(self, seconds: float, option: str) -> PortError:
        if cast(Process, self._process).has_exited:  # a child of its own keeps the pipe open
            return self._crashed()
        return self._failed(
            "timeout",
            f"no response came within {seconds:g} s. End each response with a newline and flush"
            f" standard output; if the port is only slow, raise {option}",
        )

    def _crashed(self) -> PortError:
        status, stderr = self._stop(grace=1)
        if status is None:
            return PortError("crash", "it closed its standard output", stderr)
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        return PortError("crash", f"it {how}", stderr)

    def _failed(self, kind: str, message: str) -> PortError:
        return PortError(kind, message, self._stop(grace=0)[1])

    def _stop(self, grace: float) -> tuple[int | None, list[str]]:
        process, self._process = self._process, None
        return process.stop(grace) if process else (None, [])

    def close(self) -> None:
        """End its input, and kill it and its children if it does not exit."""
        self._stop(grace=1)


def _object(line: bytes) -> Json | None:
    try:
        value = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def _answers(response: Json | None, request_id: int) -> bool:
    if response is None:
        return False
    given = response.get("id")
    return (given == request_id and given is not True) or (given is None and "error" in response)


def _why_no_response(line: bytes, request_id: int) -> str:
    if b"\0" in line:  # which JSON never holds
        return f"it wrote a line that is not UTF-8, but looks like UTF-16: {line[:80]!r}"
    try:
        shown = line.decode().rstrip("\r\n")[:200]
    except UnicodeDecodeError:
        return f"it wrote a line that is not UTF-8: {line[:80]!r}"
    advice = _ONLY_RESPONSES
    if _object(line) is not None:
        advice = f'A response repeats the "id" of its request, here {request_id}. {advice}'
    elif shown == "{":
        advice = "Write each response on one line, with no indentation"
    return f"it wrote: {shown or 'a blank line'}\n{advice}"
