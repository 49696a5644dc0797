"""Lines to and from a person, whatever the terminal's encoding."""

import errno
import io
import os
import shlex
import subprocess
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from shutil import get_terminal_size

import click

from ..render._words import printable


class Trouble(click.ClickException):
    """A command could not do its work. Exit status 1 is kept for a port's wrong answers."""

    exit_code = 2

    def format_message(self) -> str:
        return printable(self.message, keep="\n")


def say(text: str = "", *, nl: bool = True, err: bool = False) -> None:
    """Spells out any character that the terminal would act on, or cannot show."""
    inert = printable(text, keep="\n")
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "ascii"
    try:
        click.echo(inert.encode(encoding, "backslashreplace").decode(encoding), nl=nl, err=err)
    except OSError as error:
        if err:
            return  # a note is lost, and there is nowhere left to say so
        if error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL):
            raise BrokenPipeError(errno.EPIPE, "Broken pipe") from None  # click ends quietly
        raise OSError(error.errno, f"cannot write the output: {error.strerror}") from None


def command_line(words: Sequence[str]) -> str:
    """The line that runs these words, quoted for this platform."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def wrapped(text: str, heading: str = "") -> str:
    """The text after its heading, broken between words to fit the screen, and indented so."""
    return textwrap.fill(
        text,
        max(get_terminal_size().columns - 1, 2 * len(heading), 1),
        initial_indent=heading,
        subsequent_indent=" " * len(heading),
        break_long_words=False,
        break_on_hyphens=False,
    )


def fitted(text: str, heading: str = "") -> str:
    """Wrapped on a screen. In a pipe or a file it stays one line, for programs to read."""
    return wrapped(text, heading) if sys.stdout.isatty() else heading + text


def ask(prompt: str) -> str:
    """The next line typed, or `EOFError`."""
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
        sys.stdin.reconfigure(errors="replace")
    try:
        if is_interactive() and sys.stdout.isatty():
            with suppress(ImportError):  # a Windows console edits lines by itself
                import readline  # noqa: F401 - once it is imported, input() edits lines
            return input(prompt).strip()
        say(prompt, nl=False)
        line = sys.stdin.readline()
    except BrokenPipeError:
        raise
    except OSError:  # the terminal has hung up
        raise EOFError from None
    if not line:
        raise EOFError
    if not is_interactive():
        say(line.strip()[:100])  # as a terminal would have echoed it
    return line.strip()


def is_interactive() -> bool:
    return sys.stdin.isatty()


def wipe() -> None:
    """Clears the screen, what has scrolled off it, and what the up arrow would bring back."""
    from rich.console import Console  # slow to import, and few games need it

    if readline := sys.modules.get("readline"):
        readline.clear_history()
    console = Console()
    if console.legacy_windows:  # it would print ANSI codes, and not act on them
        subprocess.run("cls", shell=True)
    elif console.is_dumb_terminal:
        click.echo("\n" * get_terminal_size().lines, nl=False)
    else:
        click.echo("\x1b[H\x1b[2J\x1b[3J", nl=False, color=True)
