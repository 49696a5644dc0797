"""A game as its start and its actions."""

from collections.abc import Iterable

import attrs

from ._actions import Action, Build, Take, read_notation
from ._errors import IllegalActionError
from ._reading import at, instance, list_of
from ._rules import apply
from ._state import State


def _read_action(value: object) -> Action:
    return value if isinstance(value, (Take, Build)) else read_notation(value)


read_actions = list_of(_read_action, 0, 10_000)  # no game of any edition passes 476


@attrs.frozen(init=False)
class Record:
    """A game. `actions` may be given in notation; whether they are legal, `replay` finds out."""

    start: State
    actions: tuple[Action, ...]

    def __init__(self, start: State, actions: Iterable[Action | str]) -> None:
        object.__setattr__(self, "start", at("start", instance(State), start))
        object.__setattr__(self, "actions", at("actions", read_actions, actions))


def replay(record: Record) -> tuple[State, ...]:
    """The start, then the state after each action."""
    states = [at("record", instance(Record), record).start]
    for index, action in enumerate(record.actions):
        try:
            states.append(apply(states[-1], action))
        except IllegalActionError as error:
            raise IllegalActionError(f"actions[{index}]: {error}", error.reason, index) from None
    return tuple(states)
