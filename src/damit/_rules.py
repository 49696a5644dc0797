"""A turn: whether the game goes on, whether an action is legal, and what it leads to."""

from types import EllipsisType
from typing import SupportsIndex

from ._actions import Action, Build, Take, not_an_action
from ._building import spend, take_dam, why_not_build
from ._errors import Reason
from ._making import new_state
from ._reading import at, instance
from ._refusals import refusal
from ._state import State, View, read_position, read_seat
from ._taking import receive, take_from_river, why_not_take


def is_over(state_or_view: State | View) -> bool:
    """Whether the pile is empty (end.river), or every stack is (end.dams)."""
    if isinstance(state_or_view, State):
        if not state_or_view.pile:
            return True
    elif read_position(state_or_view).pile_size == 0:
        return True
    for stack in state_or_view.stacks:
        if stack.points:
            return False
    return True


def why_not_move(table: State | View) -> Reason | None:
    """Why whoever holds this position may do nothing at all."""
    if is_over(table):  # end.at-once
        return Reason.GAME_OVER
    if type(table) is View and table.seat != table.to_move:  # turn.order
        return Reason.NOT_YOUR_TURN
    return None


def why_illegal(state_or_view: State | View, action: Action) -> Reason | None:
    """The first reason that applies (refuse.order), or None if the action is legal."""
    if not isinstance(action, Take) and not isinstance(action, Build):  # turn.one-action
        raise not_an_action(action)
    table = state_or_view
    if reason := why_not_move(table):
        return reason
    player = table.players[table.to_move]
    hand = player.hand or ()  # never hidden here: a view shows its own seat's hand
    if isinstance(action, Take):
        return why_not_take(action, table, player.stones, hand)
    return why_not_build(action, table.stacks, hand)


def apply(
    state: State, action: Action, *, seat: SupportsIndex | EllipsisType | None = ...
) -> State:
    """The state after an action, or `IllegalActionError`.

    A server passes the `seat` that sent the action. Left out, it is the seat to move; None is a
    spectator, and is refused.
    """
    if not isinstance(state, State):
        at("state", instance(State), state)
    reason = why_illegal(state, action)
    mover = state.to_move
    if seat is not ... and read_seat(seat, state) != mover and reason != Reason.GAME_OVER:
        reason = Reason.NOT_YOUR_TURN  # turn.order
    if reason:
        raise refusal(state, action, reason)

    players = list(state.players)
    row, pile, stacks = state.row, state.pile, state.stacks
    if isinstance(action, Take):
        taken, row = take_from_river(state, action.position)
        pile = pile[1:]  # its top card was taken, or has refilled the row (take.refill)
        players[mover], discard = receive(players[mover], action, taken, state.discard)
    else:
        dam, stacks = take_dam(stacks, action.cost)
        players[mover], discard = spend(players[mover], action, dam, state.discard)
    to_move = (mover + 1) % len(players)  # turn.order
    return new_state(state.edition, to_move, row, pile, stacks, discard, tuple(players))
