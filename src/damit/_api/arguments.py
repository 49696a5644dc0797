"""Readers of the arguments that several public functions share."""

from .._model.constants import FEWEST_PLAYERS, MOST_PLAYERS, MOST_SEED_DIGITS
from .._model.errors import InvalidDataError
from .._model.reading import any_integer, at, instance, integer, invalid, show, text
from .._model.state import State, Table, View

_SEED_LIMIT = 10**MOST_SEED_DIGITS

read_players = integer(FEWEST_PLAYERS, MOST_PLAYERS)


def read_state(value: object) -> State:
    return value if isinstance(value, State) else at("state", instance(State), value)


def read_table(value: Table) -> Table:
    seat_of(value)
    return value


def seat_of(table: object) -> int | None:
    """Whoever holds a state acts as the seat to move, and whoever holds a view as its seat."""
    if isinstance(table, State):
        return table.to_move
    if isinstance(table, View):
        return table.seat
    raise invalid(f"expected a damit.State or a damit.View, got {show(table)}", "state_or_view")


def read_seat(seat: object, state: State) -> int | None:
    """A seat of this game, or None for a spectator."""
    if seat is None:
        return None
    return at("seat", integer(0, len(state.players) - 1), seat)


def read_seed(value: object) -> str:
    if isinstance(value, str):
        return text(value)
    try:
        number = any_integer(value)
    except InvalidDataError:
        raise invalid(f"expected text or an integer, got {show(value)}") from None
    if abs(number) >= _SEED_LIMIT:
        raise invalid(
            f"an integer seed has at most {MOST_SEED_DIGITS} digits; pass a longer as text"
        )
    return str(number)
