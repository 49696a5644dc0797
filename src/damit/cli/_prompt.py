"""Asking a person for a move."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import damit
from damit import render

from ._terminal import ask, say, wipe

_MOST_LISTED = 4  # builds of one cost; a hand can allow 202,942 in all


def ask_move(view: damit.View) -> damit.Action | Literal["undo", "show"]:
    """A legal action, or a command for the game. `quit` raises `EOFError`, like end of input."""
    while True:
        typed = ask(f"Seat {view.seat}> ")
        match typed.lower():
            case "":
                pass
            case "help" | "?":
                say(_help(view))
            case "quit" | "exit":
                raise EOFError
            case "undo":
                return "undo"
            case "show":
                return "show"
            case _:
                try:
                    return render.describe(view, damit.parse_action(typed)).action
                except damit.DamitError as error:
                    say(f"{error}\nType help to see what you can do.")


@contextmanager
def in_private(seat: int) -> Iterator[None]:
    """A turn at a shared screen. A bare Enter cannot start it: the last person may press twice."""
    prompt = f"Seat {seat}, type {seat} when only you can see the screen: "
    while (typed := ask(prompt)) != str(seat):
        if typed.lower() in ("quit", "exit"):
            raise EOFError
    try:
        yield
    finally:
        wipe()


def _help(view: damit.View) -> str:
    actions = damit.legal_actions(view, minimal=True)
    lines = [
        f"  {take!s:<16}{render.describe(view, take)}"
        for take in actions[: bisect_right(actions, 0, key=_cost)]
    ]
    for stack in view.stacks:
        start = bisect_left(actions, stack.cost, key=_cost)
        stop = bisect_right(actions, stack.cost, key=_cost)
        lines += [f"  {build}" for build in actions[start : min(stop, start + _MOST_LISTED)]]
        if stop - start > _MOST_LISTED:
            lines[-1] += f"    (and {stop - start - _MOST_LISTED:,} more for this dam)"
    if spare := len(damit.legal_actions(view)) - len(actions):
        lines.append(f"  Not listed: builds with a card to spare ({spare:,}), which are legal too.")
    return "\n".join(
        [
            *lines,
            "  undo            Go back to before the last move that a person made.",
            "  show            Draw the position again.",
            "  quit            Stop. The game is saved.",
            "A dam takes up to seven cards that add up to its cost, no two of one species.",
            "A collector (C) counts 2, or disposes of garbage (G) as you take it.",
        ]
    )


def _cost(action: damit.Action) -> int:
    """Legal actions come in ascending order of this."""
    return action.cost if isinstance(action, damit.Build) else 0
