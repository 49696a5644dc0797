"""Actions as steps, each a small number, and which steps may come next.

A take is one step. A build is its cost, then its cards in ASCII order, then `finish`. Every legal
action has exactly one sequence of steps, the same in every edition. A step is legal if a legal
action begins that way.
"""

from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from damit import Action, Build, Card, State, Take, View, apply, best_dam

from .._api.arguments import seat_of
from .._model.actions import read_action
from .._model.cards import GARBAGE, Cards
from .._model.constants import HIGHEST_COST, MOST_CARDS_NAMED, ROW_SIZE
from .._model.reading import at, integer, invalid
from .._model.state import Table
from .._rules.build import value_of, why_not_play
from .._rules.listing import Goal, costs_in_reach, count_builds, goal_of, legal_takes, play, split
from .._rules.turn import why_not_move

Steps = tuple[int, ...]

TAKES = tuple(Take(each, dispose) for each in range(ROW_SIZE + 1) for dispose in (False, True))
COSTS = range(1, HIGHEST_COST + 1)
PLAYABLE = tuple(card for card in Card if card is not GARBAGE)

FIRST_COST = len(TAKES)
FIRST_CARD = FIRST_COST + len(COSTS)
FINISH = FIRST_CARD + len(PLAYABLE)
TAKE_STEP = {take: step for step, take in enumerate(TAKES)}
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
        return (TAKE_STEP[action],)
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


def legal_steps(
    state_or_view: State | View, steps: Iterable[SupportsIndex] = ()
) -> tuple[int, ...]:
    """The steps that can come next on the way to a legal action. None leads to a dead end.

    Args:
        state_or_view: For a view, the steps are those of its own seat.
        steps: The action numbers of a half-made build.

    Returns:
        The action numbers, ascending. There are none if the seat may not move, or if `steps` is
        finished or begins no legal action.

    Raises:
        InvalidDataError: An argument is of the wrong type, or `steps` is not well-formed.

    >>> from damit import envs
    >>> state = damit.arrange(hands=[["A1", "B2", "C", "O3"], []])
    >>> [envs.ACTION_NAMES[step] for step in envs.legal_steps(state, [16])]
    ['play A1', 'play B2']
    """
    begun = read_steps(steps)
    table, seat = state_or_view, seat_of(state_or_view)
    if why_not_move(table, seat) is not None or is_finished(begun):
        return ()
    if any(step not in next_steps(table, begun[:done]) for done, step in enumerate(begun)):
        return ()
    return next_steps(table, begun)


def next_steps(table: Table, steps: Steps) -> Steps:
    """The mover's legal steps after some that were legal, in a game that is not over."""
    hand = _hand(table)
    if not steps:
        takes = [TAKE_STEP[take] for take in legal_takes(table)]
        costs = costs_in_reach(table, hand)
        builds = [COST_STEP[cost] for cost in costs if count_builds(hand, goal_of(cost, False))]
        return (*takes, *builds)
    cost, cards = build_so_far(steps)
    goal = goal_of(cost, False)
    for card in cards:
        hand, goal = dict(_first_cards(hand, goal))[card]
    plays = [CARD_STEP[card] for card, _ in _first_cards(hand, goal)]
    return (*plays, FINISH) if value_of(cards) >= cost else tuple(plays)


def _first_cards(hand: Cards, goal: Goal) -> Iterator[tuple[Card, tuple[Cards, Goal]]]:
    """Each card with which a build can begin, and the hand and the goal that are left after it."""
    while count_builds(hand, goal):
        card, after, hand, _ = split(hand)
        alone, rest = play(goal, card)
        if alone or count_builds(after, rest):
            yield card, (after, rest)


def add_step(state: State, steps: Steps, action: object) -> Steps:
    """The steps with one more, or the error with which the rules refuse it.

    A half-made build is judged by the best that it can still become.
    """
    longer = (*steps, read_step(steps, action, "action"))
    attempt = finished_action(longer)
    if attempt is None:
        cost, cards = build_so_far(longer)
        attempt = Build(cost, _at_best(_hand(state), cards))
    apply(state, attempt)  # raises any refusal
    return longer


def _at_best(hand: Cards, cards: Cards) -> Cards:
    """These cards, with the most value that can follow them in ASCII order."""
    if why_not_play(hand, cards) is not None:
        return cards
    if cards:
        earlier = [card for card in cards if card < cards[-1]]
        hand = (*earlier, *[card for card in hand if card >= cards[-1]])
    return best_dam(hand, cards)


def _hand(table: Table) -> Cards:
    return table.players[table.to_move].hand or ()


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


def read_index(value: object, size: int, path: str) -> int:
    """An integer below `size`, such as an action number or a seat. It may be numpy's."""
    return at(path, integer(0, size - 1), value)
