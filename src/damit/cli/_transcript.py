"""A game's moves and its result, as `play` and `replay` print them."""

from collections.abc import Sequence

import damit
from damit import render

from ._terminal import fitted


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
