"""Lines to and from a person, whatever the terminal's encoding."""

import io
import sys

import click

from ..render._words import printable
from ._trouble import Trouble


def say(text: str = "", *, nl: bool = True, err: bool = False) -> None:
    """Spells out any character that the terminal would act on, or cannot show."""
    inert = printable(text, keep="\n")
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "ascii"
    try:
        click.echo(inert.encode(encoding, "backslashreplace").decode(encoding), nl=nl, err=err)
    except BrokenPipeError:
        raise  # click ends quietly
    except OSError as error:
        raise Trouble(f"cannot write the output: {error.strerror}") from None


def ask(prompt: str) -> str:
    """The next line typed, or `EOFError`."""
    say(prompt, nl=False)
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
        sys.stdin.reconfigure(errors="replace")
    try:
        line = sys.stdin.readline() if sys.stdin else ""
    except OSError:  # the terminal has hung up
        line = ""
    if not line:
        raise EOFError
    if not is_interactive():
        say(line.strip()[:100])  # as a terminal would have echoed it
    return line.strip()


def is_interactive() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def wipe() -> None:
    """Clears the screen and, unlike `click.clear`, what has scrolled off it."""
    click.echo("\x1b[H\x1b[2J\x1b[3J", nl=False, color=True)
