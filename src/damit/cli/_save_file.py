"""Keeping a game on disk as it is played, so that no way of stopping can lose it."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

import damit

from ._files import create, load, save
from ._signals import held
from ._terminal import say
from ._trouble import Trouble, file_trouble

# Where a game goes if it has no file, or its file fails. Looking up the last two can fail as well.
_FOLDERS: tuple[Callable[[], str | Path], ...] = (Path, Path.home, tempfile.gettempdir)


class SaveFile:
    """The file of one game. It replaces only what it has itself loaded or written."""

    def __init__(self, path: Path | None = None, saved: damit.Record | None = None) -> None:
        self.path = path
        self.saved = saved
        self._warned = False

    @classmethod
    def create(cls, path: Path, record: damit.Record) -> "SaveFile":
        """Starts the file that the user named, or raises `Trouble`."""
        try:
            create(path, _text(record))
        except FileExistsError:
            advice = "go on with its game by --resume, or save under another name"
            raise file_trouble(path, f"this file exists; {advice}") from None
        except OSError as error:
            raise file_trouble(path, error) from None
        return cls(path, record)

    def keep(self, record: damit.Record) -> None:
        """Saves to the game's file, or else to a new one. If all fail, `saved` stays behind."""
        if record != self.saved:
            with held():  # or a file could be made, and then not be known as this game's
                self._write(record)

    def _write(self, record: damit.Record) -> None:
        fault = ""
        if self.path:
            try:
                self._replace(self.path, record)
                return
            except Trouble as trouble:
                fault = f"Could not save: {trouble.message}\n"
        if path := _create_somewhere(record):
            self.path, self.saved, self._warned = path, record, False
            say(f"{fault}Saving the game to {path} after every move.", err=True)
        elif not self._warned:
            self._warned = True
            say(f"{fault}No folder takes a file; the game will be printed if you stop.", err=True)

    def _replace(self, path: Path, record: damit.Record) -> None:
        if os.path.exists(path):
            if not (os.path.isfile(path) and os.access(path, os.W_OK)):
                raise file_trouble(path, "this is not a file that can be written")
            if load(path, damit.Record) not in (self.saved, record):
                raise file_trouble(path, "something else has changed this file")
        save(path, _text(record))
        self.saved = record


def _text(record: damit.Record) -> str:
    return damit.dumps(record) + "\n"


def _create_somewhere(record: damit.Record) -> Path | None:
    for folder in _FOLDERS:
        with suppress(OSError, RuntimeError):
            for number in count(1):
                path = Path(folder(), f"damit-game-{number}.json")
                with suppress(FileExistsError):
                    create(path, _text(record))
                    return path
    return None
