"""A game's moves and its result, as `play` and `replay` print them."""

from collections.abc import Sequence
from pathlib import Path

import damit
from damit import render

from ._files import load
from ._trouble import file_trouble


def load_game(path: Path) -> damit.Record:
    """A record whose actions are all legal."""
    record = load(path, damit.Record)
    try:
        damit.replay(record)
    except damit.IllegalActionError as error:
        raise file_trouble(path, error) from None
    return record


def moves(record: damit.Record, first: int = 0) -> list[str]:
    """A numbered sentence for each action from this index on."""
    states = damit.replay(record)
    return [
        f"{index + 1:3}. {render.describe(states[index], record.actions[index])}"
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
    return "\n".join([*lines, "", f"Winner{'s' * (len(winners) > 1)}: {', '.join(winners)}"])
