"""Quick constructors for the values that every action makes. A port needs none of this.

`new_slot(...)` equals `Slot(...)`, and so on. A frozen class has to set each field through
`object.__setattr__`, which was a third of the cost of a turn. These fill in a mutable subclass
instead, and then freeze it by changing its class.
"""

from typing import Any

from ._actions import Build
from ._cards import Card, Cards
from ._edition import Edition, Stack
from ._state import Dam, Player, Slot, State


def _thawed(cls: Any) -> Any:
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"Mutable{cls.__name__}", (cls,), {"__slots__": (), **plain})


_Build, _Slot, _Player, _State = map(_thawed, (Build, Slot, Player, State))


def new_build(cost: int, cards: Cards) -> Build:
    """For a cost and sorted cards that are known to be well-formed."""
    build = _Build()
    build.cost = cost
    build.cards = cards
    build.__class__ = Build
    return build  # type: ignore[no-any-return]


def new_slot(card: Card, stones: int) -> Slot:
    slot = _Slot()
    slot.card = card
    slot.stones = stones
    slot.__class__ = Slot
    return slot  # type: ignore[no-any-return]


def new_player(hand: Cards, stones: int, dams: tuple[Dam, ...], garbage: int) -> Player:
    player = _Player()
    player.hand = hand
    player.stones = stones
    player.dams = dams
    player.garbage = garbage
    player.__class__ = Player
    return player  # type: ignore[no-any-return]


def new_state(
    edition: Edition,
    to_move: int,
    row: tuple[Slot, ...],
    pile: Cards,
    stacks: tuple[Stack, ...],
    discard: Cards,
    players: tuple[Player, ...],
) -> State:
    state = _State()
    state.edition = edition
    state.to_move = to_move
    state.row = row
    state.pile = pile
    state.stacks = stacks
    state.discard = discard
    state.players = players
    state.__class__ = State
    return state  # type: ignore[no-any-return]
