"""A turn: whether an action is legal, and what it leads to."""

from .._model.actions import Action, Take
from .._model.errors import Reason
from .._model.state import State, Table
from .build import build, why_not_build
from .ending import is_over
from .take import take, why_not_take


def why_illegal(table: Table, seat: int | None, action: Action) -> Reason | None:
    """Why this seat may not make this action, or None if it may.

    Where several reasons apply, the first one tested is given (refuse.order).
    """
    reason = why_not_move(table, seat)
    if reason is not None:
        return reason
    if isinstance(action, Take):
        return why_not_take(table, action)
    return why_not_build(table, action)


def why_not_move(table: Table, seat: int | None) -> Reason | None:
    """Why this seat may do nothing at all. The seat None is a spectator.

    Once the game is over, the round is not finished (end.at-once). Until then, only the seat to
    move may act (turn.order).
    """
    if is_over(table):
        return Reason.GAME_OVER
    if seat != table.to_move:
        return Reason.NOT_YOUR_TURN
    return None


def apply(state: State, action: Action) -> State:
    """The state after a legal action: one take or one build, and never a pass (turn.one-action)."""
    if isinstance(action, Take):
        return take(state, action)
    return build(state, action)
