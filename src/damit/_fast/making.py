"""Quick constructors, and the rules' own `apply` with them in place of the classes.

`new_slot(...)` gives what `Slot(...)` gives, and so on. A frozen class sets each field through
`object.__setattr__`, which is slow. These fill in a subclass that is not frozen, and then change
its class.
"""

from collections.abc import Callable
from types import FunctionType
from typing import Any

from .._model.actions import Build
from .._model.state import Player, Slot, State
from .._rules import build, take, turn


def _thawed(cls: type) -> Any:
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"Thawed{cls.__name__}", (cls,), {"__slots__": (), **plain})


_Build, _Slot, _Player, _State = map(_thawed, (Build, Slot, Player, State))


def new_build(cost: int, cards: object) -> Build:
    """It checks nothing, so the cards must be sorted."""
    new = _Build()
    new.cost, new.cards = cost, cards
    new.__class__ = Build
    return new  # type: ignore[no-any-return]


def new_slot(card: object, stones: int) -> Any:
    new = _Slot()
    new.card, new.stones = card, stones
    new.__class__ = Slot
    return new


def new_player(hand: object, stones: int, dams: object, garbage: int) -> Any:
    new = _Player()
    new.hand, new.stones = hand, stones
    new.dams, new.garbage = dams, garbage
    new.__class__ = Player
    return new


def new_state(
    edition: Any, to_move: int, row: Any, pile: Any, stacks: Any, discard: Any, players: Any
) -> Any:
    new = _State()
    new.edition, new.to_move, new.row = edition, to_move, row
    new.pile, new.stacks, new.discard = pile, stacks, discard
    new.players = players
    new.__class__ = State
    return new


def _quickened(function: Any, **others: Any) -> Callable[..., State]:
    """The same code, in which some names mean quicker things."""
    names = function.__globals__ | {"Slot": new_slot, "Player": new_player, "State": new_state}
    defaults, closure = function.__defaults__, function.__closure__
    return FunctionType(function.__code__, names | others, None, defaults, closure)


quick_take = _quickened(take.take, take_from_river=_quickened(take.take_from_river))
quick_apply = _quickened(turn.apply, take=quick_take, build=_quickened(build.build))
