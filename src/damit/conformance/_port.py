"""A port's process, which may crash, hang, flood or print anything."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from itertools import count
from queue import Empty, SimpleQueue
from typing import IO, cast

from ._oracle import PROTOCOL, Json

LONGEST_LINE = 8 * 2**20  # bytes; 20,000 actions take under 1 MiB
_STDERR_KEPT = 4096  # bytes


class PortError(Exception):
    """The port gave no answer. `kind` is start, crash, timeout, output or error."""

    def __init__(self, kind: str, message: str, stderr: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.kind, self.stderr = kind, list(stderr)


class _Process:
    """One run of the command. Threads do all that can block, so that every wait has a limit."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        # In a session of its own, so that whatever it starts can be killed with it.
        self.popen = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        self.requests: SimpleQueue[bytes | None] = SimpleQueue()
        self.lines: SimpleQueue[bytes] = SimpleQueue()
        self._stderr = b""
        self._drainer = threading.Thread(target=self._drain, daemon=True)
        self._drainer.start()
        threading.Thread(target=self._talk, daemon=True).start()

    def _talk(self) -> None:
        stdin, stdout = cast(IO[bytes], self.popen.stdin), cast(IO[bytes], self.popen.stdout)
        while (request := self.requests.get()) is not None:
            with contextlib.suppress(OSError):  # it has died, which the read will show
                stdin.write(request)
                stdin.flush()
            self.lines.put(stdout.readline(LONGEST_LINE))
        for stream in (stdin, stdout):
            with contextlib.suppress(OSError):
                stream.close()

    def _drain(self) -> None:
        with cast(IO[bytes], self.popen.stderr) as stream:
            while chunk := os.read(stream.fileno(), 65536):
                self._stderr = (self._stderr + chunk)[-_STDERR_KEPT:]

    def stop(self, grace: float) -> tuple[int | None, list[str]]:
        """Its exit status, if it ended by itself, and its last lines of standard error."""
        self.requests.put(None)
        status = None
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                status = self.popen.wait(grace)
        finally:
            with contextlib.suppress(OSError):
                if sys.platform == "win32":
                    tree = ["taskkill", "/F", "/T", "/PID", str(self.popen.pid)]
                    subprocess.run(tree, capture_output=True, check=False)
                else:
                    os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.kill()
            self.popen.wait()
        self._drainer.join(1)
        lines = self._stderr.decode(errors="replace").splitlines()
        return status, [line for line in lines if line.strip()][-12:]


class Port:
    """Asks a port one request at a time, and starts it again after it has failed."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._process: _Process | None = None
        self._ids = count(1)

    def hello(self) -> Json:
        """Start the port. Raises a `PortError` of the kind `start` if it does not greet."""
        try:
            self._process = _Process(self._command)
        except OSError as error:
            hint = "; give each word apart, as no shell reads it" * (" " in self._command[0])
            cause = f"cannot run {self._command[0]}: {error.strerror}{hint}"
            raise PortError("start", cause) from None
        try:
            greeting = self.ask({"op": "hello", "protocol": PROTOCOL})
        except PortError as error:
            self.close()
            raise PortError("start", str(error), error.stderr) from None
        ops, protocol = greeting.get("ops"), greeting.get("protocol")
        if protocol != PROTOCOL or protocol is True or not (isinstance(ops, list) or ops == {}):
            self.close()
            wanted = f'"protocol": {PROTOCOL} and a list of "ops"'
            got = json.dumps(greeting)[:200]
            raise PortError("start", f"the answer to hello must have {wanted}; got {got}")
        return greeting

    def ask(self, request: Json) -> Json:
        if self._process is None:
            self.hello()
        process = cast(_Process, self._process)
        request_id = next(self._ids)
        line = json.dumps(request | {"id": request_id}, ensure_ascii=False, separators=(",", ":"))
        process.requests.put(f"{line}\n".encode())
        try:
            reply = process.lines.get(timeout=self._timeout)
        except Empty:
            if process.popen.poll() is not None:  # a child of its own keeps the pipe open
                raise self._crashed() from None
            raise self._failed(
                "timeout",
                f"nothing came within {self._timeout:g} s. End each response with a newline and"
                " flush standard output; if the port is only slow, raise --timeout",
            ) from None
        response = self._parse(reply, request_id)
        if error := response.get("error"):
            raise PortError("error", f"it answered with an error: {str(error)[:300]}")
        return response

    def _parse(self, reply: bytes, request_id: int) -> Json:
        if not reply:
            raise self._crashed()
        if len(reply) == LONGEST_LINE:
            raise self._failed("output", f"it wrote {LONGEST_LINE >> 20} MiB with no newline")
        try:
            response = json.loads(reply.decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise self._failed(
                "output", f"it wrote a line that is not UTF-8: {reply[:80]!r}"
            ) from None
        except (ValueError, RecursionError):
            response = None
        if isinstance(response, dict):
            given = response.get("id")
            if (given == request_id and given is not True) or (
                given is None and "error" in response
            ):
                return response
        shown = reply.decode().rstrip("\r\n")[:200]
        advice = "Standard output is only for responses; print anything else to standard error"
        if isinstance(response, dict):
            advice = f'A response repeats the "id" of its request, here {request_id}. {advice}'
        elif shown == "{":
            advice = "Write each response on one line, with no indentation"
        raise self._failed("output", f"it wrote: {shown or 'a blank line'}\n{advice}")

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
