"""A game as its start and its actions."""

from collections.abc import Iterable

import attrs

from .actions import Action, Build, Take, read_action, read_notation
from .constants import MOST_IN_A_RECORD
from .hooks import PydanticType
from .reading import at, instance, list_of
from .state import State
from .value import subclasses_compare_equal


def _read_action_or_notation(value: object) -> Action:
    return read_action(value) if isinstance(value, (Take, Build)) else read_notation(value)


read_actions = list_of(_read_action_or_notation, 0, MOST_IN_A_RECORD)


@subclasses_compare_equal
@attrs.frozen(init=False, slots=False)
class Record(PydanticType):
    """A game, finished or not. Whether its actions are legal, `replay` finds out.

    Args:
        start: The state before the first action.
        actions: Up to 10,000 actions, or their notation. Left out, there are none yet.

    Raises:
        InvalidDataError: `start` is not a `State`, or an action is not well-formed.

    >>> damit.Record(damit.new_game(2, seed=42), ["take 2", damit.Take(1)]).actions
    (Take(2), Take(1))
    """

    start: State
    actions: tuple[Action, ...]

    def __init__(self, start: State, actions: Iterable[Action | str] = ()) -> None:
        object.__setattr__(self, "start", at("start", instance(State), start))
        object.__setattr__(self, "actions", at("actions", read_actions, actions))
