"""`damit replay`, and the words for a game's moves and result, which `play` prints too."""

from collections.abc import Sequence
from pathlib import Path

import click

import damit
from damit import render

from ._files import FILE, file_trouble, load
from ._terminal import fitted, say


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


def moves(record: damit.Record, first: int = 0) -> list[str]:
    """A numbered sentence for each action from this index on."""
    states = damit.replay(record)
    return [
        fitted(str(render.describe(states[index], record.actions[index])), f"{index + 1:3}. ")
        for index in range(first, len(record.actions))
    ]


def result(state: damit.State, names: Sequence[str] = ()) -> str:
    """The scores of a finished game, and its winners."""
    seats = [f"seat {seat}" for seat in range(len(state.players))]
    if names:
        seats = [f"{seat} ({name})" for seat, name in zip(seats, names, strict=True)]
    rows: list[tuple[object, ...]] = [("", "Dams", "Stones", "Garbage", "Total", "Tie-break")]
    for seat, score, trees in zip(seats, damit.score(state), damit.tiebreaks(state), strict=True):
        points = (score.dam_points, score.stone_points, -score.penalty, score.total)
        rows.append((f"S{seat[1:]}", *points, trees))
    width = max(map(len, seats))
    lines = [f"{name:<{width}}" + "".join(f"{cell:>11}" for cell in row) for name, *row in rows]
    winners = [seats[seat] for seat in damit.winners(state)]
    heading = "Winners: " if len(winners) > 1 else "Winner: "
    return "\n".join([*lines, "", fitted(", ".join(winners), heading)])
