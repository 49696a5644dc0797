"""Positions: the whole state of a game, and the view that one seat has of it.

These constructors check nothing. Users get positions from the functions that do.
"""

from typing import Any, Self

import attrs

from ._cards import Card
from ._edition import PROVISIONAL, Edition, Stack
from ._reading import at, integer, invalid, optional, show

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4  # setup.players
read_players = integer(FEWEST_PLAYERS, MOST_PLAYERS)


@attrs.frozen
class Slot:
    """A card in the river, and the stones that lie on it."""

    card: Card
    stones: int


@attrs.frozen
class Dam:
    """A dam card that a player has won."""

    cost: int
    points: int


@attrs.frozen
class Player:
    """What one seat has. `dams` and `garbage` are its scoring pile."""

    hand: tuple[Card, ...]
    stones: int
    dams: tuple[Dam, ...]
    garbage: int


@attrs.frozen
class PlayerView:
    """A player as a view shows them: `hand` is None where it is hidden."""

    hand: tuple[Card, ...] | None
    hand_size: int
    stones: int
    dams: tuple[Dam, ...]
    garbage: int


def _edition_repr(edition: Edition) -> str:
    return "PROVISIONAL" if edition == PROVISIONAL else repr(edition)


class _Position:
    __slots__ = ()

    @property
    def river(self: Any) -> tuple[Slot, ...]:
        """The cards by position: the row, then the pile's top card, if any (setup.river)."""
        return (*self.row, Slot(self.pile_top, 0)) if self.pile_top else tuple(self.row)

    def __deepcopy__(self, memo: object) -> Self:
        return self  # nothing in a position can change

    def _repr_svg_(self) -> str:
        """Lets a notebook draw the position."""
        from .render import svg

        return svg(self)  # type: ignore[arg-type]


@attrs.frozen
class State(_Position):
    """A whole position, secrets included. It holds no history, and never the seed."""

    edition: Edition = attrs.field(repr=_edition_repr)
    to_move: int
    row: tuple[Slot, ...]
    pile: tuple[Card, ...]
    stacks: tuple[Stack, ...]
    discard: tuple[Card, ...]
    players: tuple[Player, ...]

    @property
    def pile_top(self) -> Card | None:
        """The card at position 4; None once the pile is empty."""
        return self.pile[0] if self.pile else None

    @property
    def pile_size(self) -> int:
        return len(self.pile)


@attrs.frozen
class View(_Position):
    """What `seat` sees of a position. A spectator's `seat` is None."""

    edition: Edition = attrs.field(repr=_edition_repr)
    seat: int | None
    to_move: int
    row: tuple[Slot, ...]
    pile_top: Card | None
    pile_size: int
    stacks: tuple[Stack, ...]
    discard: tuple[Card, ...]
    players: tuple[PlayerView, ...]

    @property
    def hand(self) -> tuple[Card, ...]:
        """The viewer's own hand. A spectator's is empty."""
        return () if self.seat is None else self.players[self.seat].hand or ()


Position = State | View


def read_position(value: object) -> Position:
    """The argument `state_or_view`."""
    if not isinstance(value, (State, View)):
        raise invalid(f"expected a damit.State or a damit.View, got {show(value)}", "state_or_view")
    return value


def read_seat(seat: object, state: State) -> int | None:
    """The argument `seat`: a seat of this game, or None for a spectator."""
    return at("seat", optional(integer(0, len(state.players) - 1)), seat)
