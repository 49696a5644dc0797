"""`damit edition`."""

import json

import click

import damit

from .._model.edition import BUILT_IN, DEFAULT_EDITION
from ._terminal import say

_NOTE = """\
These tree values and dam points are provisional: they are not the publisher's.
Save them to a file, type in your own name and numbers, and pass it as --edition FILE."""


@click.command()
@click.argument(
    "name", metavar="[NAME]", type=click.Choice(list(BUILT_IN)), default=DEFAULT_EDITION.name
)
def edition(name: str) -> None:
    """Print a built-in edition, for you to edit.

    Without a NAME it is the default edition. To play by the numbers in your own box, run
    `damit edition > my.json`, edit that file, and pass it as `--edition my.json`.
    """
    entries = [
        f'  "{key}": {_laid_out(part)}' for key, part in damit.to_data(BUILT_IN[name]).items()
    ]
    say("{\n" + ",\n".join(entries) + "\n}")
    say(_NOTE, err=True)


def _laid_out(part: object) -> str:
    """A line for each species, and for each stack."""
    if isinstance(part, dict):
        species = [f'    "{letter}": {json.dumps(values)}' for letter, values in part.items()]
        return "{\n" + ",\n".join(species) + "\n  }"
    if isinstance(part, list):
        return "[\n" + ",\n".join(f"    {json.dumps(stack)}" for stack in part) + "\n  ]"
    return json.dumps(part)
