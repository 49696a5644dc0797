"""`damit replay`."""

from pathlib import Path

import click

import damit
from damit import render

from ._files import load
from ._options import FILE
from ._terminal import say
from ._transcript import moves, result
from ._trouble import file_trouble


@click.command()
@click.argument("file", type=FILE)
@click.option("--pictures", is_flag=True, help="Draw the table after every move.")
def replay(file: Path, pictures: bool) -> None:
    """Show a recorded game move by move.

    FILE is a damit-record/1 document, as `damit play` saves. Every hand shows. A record with an
    illegal move is shown up to that move.
    """
    record = load(file, damit.Record)
    try:
        last = damit.replay(record)[-1]
    except damit.IllegalActionError as error:
        _show(damit.Record(record.start, record.actions[: error.index]), pictures)
        raise file_trouble(file, error) from None
    _show(record, pictures)
    say(result(last) if damit.is_over(last) else "The record ends here, before the game does.")


def _show(record: damit.Record, pictures: bool) -> None:
    start, *states = damit.replay(record)
    say(f"{render.text(start)}\n")
    for number, (move, state) in enumerate(zip(moves(record), states, strict=True), start=1):
        say(move)
        if pictures or number == len(states):
            say(f"\n{render.text(state)}\n")
