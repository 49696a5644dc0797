"""Asking a person for a move."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import damit
from damit import render

from .._model.constants import COLLECTOR_VALUE, MOST_IN_A_DAM
from .._rules.build import value_of
from ._terminal import ask, fitted, say, wipe, wrapped

_MOST_LISTED = 4  # builds of one cost; a hand can allow 202,942 in all
_COMMANDS = {
    "undo": "Go back to before the last move that a person made.",
    "show": "Draw the table again.",
    "quit": "Stop. The game is saved.",
}
_RULES = (
    f"A dam takes up to {MOST_IN_A_DAM} cards that add up to its cost or more, with no two of one"
    f" species. A collector (C) counts {COLLECTOR_VALUE}, or disposes of garbage (G) as you"
    " take it."
)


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
                    say(f"{fitted(str(error))}\nType help to see what you can do.")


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
        _entry(take, render.describe(view, take))
        for take in actions[: bisect_right(actions, 0, key=_cost)]
    ]
    for stack in view.stacks:
        start = bisect_left(actions, stack.cost, key=_cost)
        stop = bisect_right(actions, stack.cost, key=_cost)
        lines += [f"  {build}" for build in actions[start : min(stop, start + _MOST_LISTED)]]
        if stop - start > _MOST_LISTED:
            lines[-1] += f"    (and {stop - start - _MOST_LISTED:,} more for this dam)"
    if spare := len(damit.legal_actions(view)) - len(actions):
        note = f"Not listed: builds with a card to spare ({spare:,}), which are legal too."
        lines.append(wrapped(note, "  "))
    lines += [_entry(command, effect) for command, effect in _COMMANDS.items()]
    lines.append(wrapped(_RULES))
    if best := damit.best_dam(view.hand):
        lines.append(
            wrapped(f"Your best cards for a dam add up to {value_of(best)}: {' '.join(best)}.")
        )
    return "\n".join(lines)


def _entry(typed: object, effect: object) -> str:
    return wrapped(str(effect), f"  {typed!s:<16}")


def _cost(action: damit.Action) -> int:
    """Legal actions come in ascending order of this."""
    return action.cost if isinstance(action, damit.Build) else 0
