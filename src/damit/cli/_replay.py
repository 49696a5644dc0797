"""`damit replay`."""

from pathlib import Path

import click

import damit
from damit import render

from ._log import load_game, moves, result
from ._options import FILE
from ._terminal import say


@click.command()
@click.argument("file", type=FILE)
@click.option("--pictures", is_flag=True, help="Draw the position after every move.")
def replay(file: Path, pictures: bool) -> None:
    """Show a recorded game move by move.

    FILE is a damit-record/1 document, as `damit play` saves. Every hand shows.
    """
    record = load_game(file)
    start, *states = damit.replay(record)
    say(f"{render.text(start)}\n")
    for number, (move, state) in enumerate(zip(moves(record), states, strict=True), start=1):
        say(move)
        if pictures or number == len(states):
            say(f"\n{render.text(state)}\n")
    last = states[-1] if states else start
    say(result(last) if damit.is_over(last) else "The record ends here, before the game does.")
