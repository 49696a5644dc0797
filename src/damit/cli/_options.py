"""The kinds of argument that several commands take."""

import os
from pathlib import Path

import click

import damit

from .._model.edition import BUILT_IN
from ._files import load
from ._trouble import Trouble

FILE = click.Path(dir_okay=False, path_type=Path)


def find_edition(typed: str) -> damit.Edition:
    """The edition in the file of this name, or else the built-in edition of this name."""
    path = Path(typed)
    if typed in BUILT_IN and (os.path.isdir(path) or not os.path.lexists(path)):
        return BUILT_IN[typed]
    try:
        return load(path, damit.Edition)
    except Trouble as trouble:
        if os.path.lexists(path):
            raise
        hint = f"The built-in editions are {', '.join(BUILT_IN)}."
        raise Trouble(f"{trouble.message}\n{hint}") from None


edition_option = click.option(
    "--edition",
    metavar="NAME|FILE",
    callback=lambda _context, _option, typed: None if typed is None else find_edition(typed),
    help=f"The numbers on the cards: {', '.join(BUILT_IN)}, or a file of your own.",
)
"""Gives the command an `Edition`, or None if the option is left out."""
