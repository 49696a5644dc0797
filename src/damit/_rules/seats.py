"""Who moves, and who moves next."""

from .._model.state import Player, State


def next_seat(state: State) -> int:
    """After every action, the last one too, the turn goes round to the next seat (turn.order)."""
    return (state.to_move + 1) % len(state.players)


def with_mover(state: State, mover: Player) -> tuple[Player, ...]:
    """The players, with a new value for the one to move. An action changes no other player."""
    players = list(state.players)
    players[state.to_move] = mover
    return tuple(players)
