"""Actions as steps, each a small number.

A take is one step. A build is its cost, then its cards in ASCII order, then `finish`. Every legal
action has exactly one sequence of steps, the same in every edition.
"""

import operator
from collections.abc import Iterable
from typing import Any, SupportsIndex

from damit import Action, Build, Card, Take

from .._model.actions import read_action
from .._model.cards import GARBAGE, Cards
from .._model.constants import HIGHEST_COST, MOST_CARDS_NAMED, ROW_SIZE
from .._model.reading import at, invalid

Steps = tuple[int, ...]

TAKES = tuple(Take(each, dispose) for each in range(ROW_SIZE + 1) for dispose in (False, True))
COSTS = range(1, HIGHEST_COST + 1)
PLAYABLE = tuple(card for card in Card if card is not GARBAGE)

FIRST_COST = len(TAKES)
FIRST_CARD = FIRST_COST + len(COSTS)
FINISH = FIRST_CARD + len(PLAYABLE)
COST_STEP = {cost: step for step, cost in enumerate(COSTS, FIRST_COST)}
CARD_STEP = {card: step for step, card in enumerate(PLAYABLE, FIRST_CARD)}

ACTION_NAMES: tuple[str, ...] = (
    *map(str, TAKES),
    *(f"build {cost}" for cost in COSTS),
    *(f"play {card}" for card in PLAYABLE),
    "finish",
)
"""The name of each action number."""


def encode_action(action: Action) -> tuple[int, ...]:
    """The steps of an action.

    Args:
        action: A `Take` or a `Build`.

    Returns:
        Its action numbers, in the order in which an agent gives them.

    Raises:
        InvalidDataError: The argument is no action, or is a build that no edition allows.

    >>> from damit import envs
    >>> envs.encode_action(damit.parse_action("build 7 B2 C O3"))
    (16, 35, 37, 46, 53)
    """
    action = at("action", read_action, action)
    if isinstance(action, Take):
        return (TAKES.index(action),)
    if action.cost not in COSTS or GARBAGE in action.cards:
        raise invalid(f"{action} is legal in no edition, and has no action numbers", "action")
    return (COST_STEP[action.cost], *[CARD_STEP[card] for card in action.cards], FINISH)


def decode_action(steps: Iterable[SupportsIndex]) -> Action | None:
    """The action that some steps make.

    Args:
        steps: The action numbers of one action, or of its beginning.

    Returns:
        The action, or None if it is not finished.

    Raises:
        InvalidDataError: A step is no action number, or cannot follow those before it.

    >>> from damit import envs
    >>> envs.decode_action([16, 35, 37, 46, 53]), envs.decode_action([16, 35])
    (Build(7, ['B2', 'C', 'O3']), None)
    """
    return finished_action(read_steps(steps))


def is_finished(steps: Steps) -> bool:
    return bool(steps) and (steps[-1] < FIRST_COST or steps[-1] == FINISH)


def finished_action(steps: Steps) -> Action | None:
    if not is_finished(steps):
        return None
    return Build(*build_so_far(steps)) if steps[-1] == FINISH else TAKES[steps[0]]


def build_so_far(steps: Steps) -> tuple[int, Cards]:
    """The cost and the cards, of steps that begin a build."""
    cards = tuple([PLAYABLE[step - FIRST_CARD] for step in steps[1:] if step != FINISH])
    return COSTS[steps[0] - FIRST_COST], cards


def read_steps(value: object) -> Steps:
    """The argument `steps`: a well-formed action, or the beginning of one."""
    try:
        if isinstance(value, str) or not isinstance(value, Iterable):
            raise TypeError
        items = iter(value)
    except TypeError:
        cause = f"expected a list of action numbers, got {type(value).__name__}"
        raise invalid(cause, "steps") from None
    steps: Steps = ()
    for index, item in enumerate(items):
        steps += (read_step(steps, item, f"steps[{index}]"),)
    return steps


def read_step(before: Steps, value: object, path: str) -> int:
    """An action number that can follow these in a well-formed action."""
    step = read_index(value, len(ACTION_NAMES), path)
    if is_finished(before):
        cause = "the action is already finished"
    elif not before and step >= FIRST_CARD:
        cause = "a build begins with its cost"
    elif before and step < FIRST_CARD:
        cause = "a build has begun, and goes on with a card or with finish"
    elif before and step < before[-1]:
        cause = "the cards of a build go in ASCII order"
    elif len(before) > MOST_CARDS_NAMED and step != FINISH:
        cause = f"a well-formed build has at most {MOST_CARDS_NAMED} cards"
    else:
        return step
    raise invalid(f"{step} ({ACTION_NAMES[step]}) cannot come here: {cause}", path)


def read_index(value: Any, size: int, path: str) -> int:
    """An integer below `size`, such as an action number or a seat. It may be numpy's."""
    try:
        if isinstance(value, bool):
            raise TypeError
        index = operator.index(value)
    except TypeError:
        raise invalid(f"expected an integer, got {type(value).__name__}", path) from None
    if not 0 <= index < size:
        raise invalid(f"must be from 0 to {size - 1}", path)
    return index
