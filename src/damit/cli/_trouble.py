"""The error with which a command gives up."""

from pathlib import Path

import click


class Trouble(click.ClickException):
    """A command could not do its work. Exit status 1 is kept for a port's wrong answers."""

    exit_code = 2


def file_trouble(path: Path, cause: object) -> Trouble:
    """Names the file on each line of the cause."""
    lines = str(cause.strerror if isinstance(cause, OSError) else cause).splitlines()
    return Trouble("\n".join(f"{click.format_filename(path)}: {line}" for line in lines))
