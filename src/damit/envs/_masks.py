"""Which steps may come next. A step is legal if a legal action begins that way."""

from collections.abc import Iterable
from typing import SupportsIndex

import damit
from damit import Build, State, View

from .._api.arguments import seat_of
from .._model.cards import Cards
from .._model.state import Table
from .._rules.build import stack_costing, value_of, why_not_play
from .._rules.take import why_not_take
from .._rules.turn import why_not_move
from ._steps import (
    CARD_STEP,
    COST_STEP,
    FINISH,
    TAKES,
    Steps,
    build_so_far,
    finished_action,
    is_finished,
    read_step,
    read_steps,
)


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
    if begun:
        cost, cards = build_so_far(begun)
        stack = stack_costing(table.stacks, cost)
        if stack is None or not stack.points or why_not_play(_hand(table), cards) is not None:
            return ()
    return next_steps(table, begun)


def next_steps(table: Table, steps: Steps) -> Steps:
    """The mover's legal steps after some that were legal, in a game that is not over."""
    hand = _hand(table)
    if not steps:
        takes = [step for step, take in enumerate(TAKES) if why_not_take(table, take) is None]
        most = value_of(damit.best_dam(hand))
        costs = [stack.cost for stack in table.stacks if stack.points and stack.cost <= most]
        return (*takes, *[COST_STEP[cost] for cost in costs])
    cost, cards = build_so_far(steps)
    plays = [
        CARD_STEP[card]
        for card in damit.addable(hand, cards)
        if CARD_STEP[card] >= steps[-1] and value_of(_at_best(hand, (*cards, card))) >= cost
    ]
    return (*plays, FINISH) if value_of(cards) >= cost else tuple(plays)


def add_step(state: State, steps: Steps, action: object) -> Steps:
    """The steps with one more, or the error with which the rules refuse it.

    A half-made build is judged by the best that it can still become.
    """
    longer = (*steps, read_step(steps, action, "action"))
    attempt = finished_action(longer)
    if attempt is None:
        cost, cards = build_so_far(longer)
        attempt = Build(cost, _at_best(_hand(state), cards))
    if damit.why_illegal(state, attempt):
        damit.apply(state, attempt)  # raises the refusal
    return longer


def _at_best(hand: Cards, cards: Cards) -> Cards:
    """These cards, with the most value that can follow them in ASCII order."""
    if why_not_play(hand, cards) is not None:
        return cards
    if cards:
        earlier = [card for card in cards if card < cards[-1]]
        hand = (*earlier, *[card for card in hand if card >= cards[-1]])
    return damit.best_dam(hand, cards)


def _hand(table: Table) -> Cards:
    return table.players[table.to_move].hand or ()
