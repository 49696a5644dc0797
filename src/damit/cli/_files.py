"""Reading users' files, and the one way in which every command writes them."""

import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar, cast

import click

import damit

from .._model.edition import BUILT_IN
from ._terminal import Trouble

T = TypeVar("T")
Document = TypeVar("Document", damit.Edition, damit.Record)

FILE = click.Path(dir_okay=False, path_type=Path)
_MOST_READ = 2**25  # bytes; more than any parser takes, so it can refuse


def file_trouble(path: Path, cause: object) -> Trouble:
    """Names the file on each line of the cause."""
    name = click.format_filename(path)
    return Trouble("\n".join(f"{name}: {line}" for line in str(cause).splitlines()))


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Makes `Trouble` of what goes wrong with this file."""
    try:
        yield
    except BrokenPipeError:
        raise  # click ends quietly
    except OSError as error:
        raise file_trouble(path, error.strerror or error) from None
    except (damit.InvalidDataError, damit.IllegalActionError) as error:
        raise file_trouble(path, error) from None


def read(path: Path, parse: Callable[[bytes], T]) -> T:
    with naming(path), path.open("rb") as file:
        return parse(file.read(_MOST_READ))


def load(path: Path, cls: type[Document]) -> Document:
    return read(path, lambda source: damit.loads(source, cls))


def find_edition(typed: str) -> damit.Edition:
    """The edition in the file of this name, or else the built-in edition of this name."""
    if typed in BUILT_IN and not os.path.isfile(typed):
        return BUILT_IN[typed]
    if not os.path.lexists(typed):
        hint = f"The built-in editions are {', '.join(BUILT_IN)}."
        raise file_trouble(Path(typed), f"there is no such file. {hint}")
    return load(Path(typed), damit.Edition)


edition_option = click.option(
    "--edition",
    metavar="NAME|FILE",
    callback=lambda _context, _option, typed: None if typed is None else find_edition(typed),
    help=f"The numbers on the cards: {', '.join(BUILT_IN)}, or a file of your own.",
)
"""Gives the command an `Edition`, or None if the option is left out."""


class Kind(NamedTuple):
    """Which texts an output may replace, and what is said of a file that holds another."""

    holds: Callable[[str], bool]
    refusal: str


def starting(opening: str, name: str) -> Kind:
    """The kind of file that starts so, apart from white space."""
    return Kind(
        lambda text: "".join(text[:1000].split()).startswith("".join(opening.split())),
        f"this file exists, and is not {name}; move it, or give another name",
    )


class Output:
    """A file to be written. It replaces only an empty file, or an earlier output of its kind.

    Make it before any work: a place that cannot be used is `Trouble`, then and at each write.
    A stream, such as a pipe or /dev/stdout, is added to and never replaced.
    """

    def __init__(self, path: Path, kind: Kind, *, make_folders: bool = False) -> None:
        self.path = path
        self._kind = kind
        self._target = Path(os.path.realpath(path))
        self.is_stream = any(self.is_descriptor(number) for number in (1, 2)) or (
            os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)
        )
        if not self.is_stream:
            folder = next(filter(os.path.exists, self._target.parents), self._target.parent)
            if not os.path.isdir(folder) or (folder != self._target.parent and not make_folders):
                raise file_trouble(path, "there is no such folder")
            if not os.access(folder, os.W_OK):
                raise file_trouble(path, "its folder is read-only")
            self._check()

    def is_descriptor(self, number: int) -> bool:
        """Whether this is standard output (1, which `-` names too) or standard error (2)."""
        if str(self.path) == "-":
            return number == 1
        with suppress(OSError):
            return os.path.samestat(self.path.stat(), os.fstat(number))
        return False

    def write(self, text: str) -> None:
        """Put the whole text there in one step, or else leave the file as it was."""
        with naming(self.path):
            if self.is_stream:
                with self.open() as stream:
                    self.add(stream, text.encode())
                return
            self._target.parent.mkdir(parents=True, exist_ok=True)
            draft = self._target.with_name(f".{self._target.name[:50]}.{os.getpid()}.tmp")
            try:
                with draft.open("wb") as file:
                    file.write(text.encode())
                    file.flush()
                    os.fsync(file.fileno())
                self._check()
                if self._target.exists():
                    shutil.copymode(self._target, draft)
                draft.replace(self._target)
            finally:
                draft.unlink(missing_ok=True)

    def open(self) -> BinaryIO:
        """The stream, or the emptied file, for an output that is written bit by bit."""
        if self.is_descriptor(1):
            return cast(BinaryIO, click.open_file("-", "wb"))  # `with` leaves this one open
        if self.is_stream:
            return self.path.open("ab", buffering=0)
        self._check()
        return self._target.open("wb", buffering=0)

    def add(self, opened: BinaryIO, line: bytes) -> None:
        """Write to what `open` gave. If a full disk takes part of a line, that is cut off again."""
        written = 0
        try:
            while written < len(line):
                written += opened.write(line[written:])
            opened.flush()
        except OSError:
            if not self.is_stream:  # which may be a log with others' lines in it
                opened.truncate(opened.tell() - written)
            raise

    def _check(self) -> None:
        if not os.path.exists(self._target):  # not `path`, as a bot may have changed folder
            return
        with naming(self.path), self._target.open("rb") as file:
            old = file.read(_MOST_READ)
        text = old.decode(json.detect_encoding(old), "replace")
        with suppress(damit.InvalidDataError):
            if not text or self._kind.holds(text):
                if not os.access(self._target, os.W_OK):
                    raise file_trouble(self.path, "this file is read-only")
                return
        raise file_trouble(self.path, self._kind.refusal)
