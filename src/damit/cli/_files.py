"""Reading and writing users' files."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import damit

from ._signals import held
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
    try:
        if path.exists() and (not path.is_file() or _is_our_output(path)):
            with path.open("a", encoding="utf-8") as stream:  # a stream is added to, not replaced
                stream.write(text)
            return
        target = Path(os.path.realpath(path))
        with _draft(target, text) as draft:
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise file_trouble(path, error) from None


def create(path: Path, text: str) -> None:
    """Make a file with the whole text, or none. A name that is taken is a `FileExistsError`."""
    if os.path.lexists(path):
        raise FileExistsError(path)
    with _draft(path, text) as draft:
        try:
            os.link(draft, path)  # unlike a rename, this fails if another damit was quicker
        except OSError:  # or else the file system has no links
            path.touch(exist_ok=False)
            draft.replace(path)


@contextmanager
def _draft(target: Path, text: str) -> Iterator[Path]:
    """The text in a temporary file beside the target. A signal waits until that file is gone."""
    draft = target.with_name(f".{target.name[:50]}.{os.getpid()}.tmp")
    with held():
        try:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            yield draft
        finally:
            draft.unlink(missing_ok=True)


def _is_our_output(path: Path) -> bool:
    """As /dev/stdout is, even when standard output goes to a file."""
    return any(os.path.samestat(path.stat(), os.fstat(stream)) for stream in (1, 2))
