"""Reading and writing users' files."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import damit

from ._trouble import file_trouble

T = TypeVar("T")
Document = TypeVar("Document", damit.Edition, damit.Record)


def read(path: Path, parse: Callable[[bytes], T]) -> T:
    try:
        with path.open("rb") as file:
            return parse(file.read(2**25))  # more than any parser takes, so it can refuse
    except (OSError, damit.InvalidDataError) as error:
        raise file_trouble(path, error) from None


def load(path: Path, cls: type[Document]) -> Document:
    return read(path, lambda source: damit.loads(source, cls))


def save(path: Path, text: str) -> None:
    """Write the whole of the new text, or else leave the old file as it was."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        if path.exists() and (not path.is_file() or _is_our_output(path)):
            with path.open("a", encoding="utf-8") as stream:  # a stream is added to, not replaced
                stream.write(text)
            return
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise file_trouble(path, error) from None


def _is_our_output(path: Path) -> bool:
    """As /dev/stdout is, even when standard output goes to a file."""
    return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))
