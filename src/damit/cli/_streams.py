"""Standard input, output and error that are closed or that fail, as after `>&-` in a shell."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn


class _Closed(io.FileIO):
    """Using it fails with a cause that a user can read."""

    def _fail(self, *_arguments: object) -> NoReturn:
        stream = "input" if self.readable() else "output"
        raise OSError(errno.EBADF, f"standard {stream} is closed")

    read = readall = readinto = write = _fail


@contextmanager
def standard_streams() -> Iterator[None]:
    """Within the block all three streams exist. Where standard error was closed, it discards.

    Python leaves a closed stream as None, and the next file to be opened would get its descriptor.
    """
    if sys.stdin is None:
        _plug(0, os.O_WRONLY)  # the wrong way round, so that it fails for other processes too
        sys.stdin = io.TextIOWrapper(_Closed(0, "r", closefd=False), "utf-8")
    if sys.stdout is None:
        _plug(1, os.O_RDONLY)
        sys.stdout = io.TextIOWrapper(_Closed(1, "w", closefd=False), "utf-8", write_through=True)
    if sys.stderr is None:
        _plug(2, os.O_WRONLY)
        sys.stderr = io.TextIOWrapper(io.FileIO(2, "w", closefd=False), "utf-8", "replace")
    try:
        yield
    finally:
        # Python would try again at exit what could not be written, and make the status 120.
        for descriptor, stream in ((1, sys.stdout), (2, sys.stderr)):
            try:
                stream.flush()
            except (OSError, ValueError):
                _plug(descriptor, os.O_WRONLY)


def _plug(descriptor: int, mode: int) -> None:
    """Put the null device behind a descriptor."""
    null = os.open(os.devnull, mode)
    if null != descriptor:
        os.dup2(null, descriptor)
        os.close(null)
    os.set_inheritable(descriptor, True)
