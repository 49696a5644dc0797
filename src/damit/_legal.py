"""The legal actions as a sequence, made without listing them. A port needs only their order.

What is legal is decided in `_rules`; this module is tested against trying every action there.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import index as as_index
from typing import SupportsIndex, overload

from ._actions import ROW_SIZE, Action, Build, Take
from ._building import value_of
from ._cards import COLLECTOR, GARBAGE, Cards
from ._counting import Choice, choices, count_all, count_minimal, nth_build
from ._making import new_build
from ._reading import at, flag
from ._rules import why_illegal, why_not_move
from ._state import State, View
from ._taking import why_not_take


def legal_actions(state_or_view: State | View, *, minimal: bool = False) -> Sequence[Action]:
    """Every legal action, once. Empty if the game is over, or for a view that is not to move.

    First come the takes by position, keeping before disposing. Then come the builds by cost, and
    within a cost in the ASCII order of their written form. With `minimal`, a build that could do
    without one of its cards is left out.
    """
    if minimal is not False:
        minimal = at("minimal", flag, minimal)
    table = state_or_view
    if why_not_move(table):
        return _NONE
    player = table.players[table.to_move]
    hand = player.hand or ()

    key = player.stones if player.stones < ROW_SIZE else ROW_SIZE
    if COLLECTOR in hand:
        a, b, c, d = table.row
        key += (
            (8 if a.card is GARBAGE else 0)
            + (16 if b.card is GARBAGE else 0)
            + (32 if c.card is GARBAGE else 0)
            + (64 if d.card is GARBAGE else 0)
            + (128 if table.pile_top is GARBAGE else 0)
        )
    takes = _TAKES[key]
    if takes is _NONE:
        legal = [take for take in _EVERY_TAKE if not why_not_take(take, table, player.stones, hand)]
        takes = _TAKES[key] = _Takes(legal)

    value = value_of(hand)
    actions = None
    for stack in table.stacks:
        if stack.cost > value:
            break
        if stack.points:
            if actions is None:
                actions = _TakesAndBuilds()
                actions._table, actions._minimal, actions._takes = table, minimal, takes
                actions._first = choices(hand, minimal)
                actions._starts, actions._size = [], len(takes)
            actions._starts.append((actions._size, stack.cost))
            actions._size += (count_minimal if minimal else count_all)(actions._first, stack.cost)
    return takes if actions is None else actions


class _Actions(Sequence[Action]):
    """Compares like the list or the tuple of its actions, and shows the first few."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (_Actions, list, tuple)):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        size = len(self)
        shown = ", ".join(map(str, self[:12])) + ", ..." * (size > 12)
        return f"<{size:,} legal action{'s' * (size != 1)}{': ' * bool(shown)}{shown}>"


class _Takes(tuple[Action, ...], _Actions):
    """Most turns allow only takes, and a real tuple is the fastest sequence there is."""

    __slots__ = ()
    __eq__, __ne__ = _Actions.__eq__, object.__ne__
    __hash__, __repr__ = tuple.__hash__, _Actions.__repr__


_NONE = _Takes()
_EVERY_TAKE = [Take(p, dispose) for p in range(ROW_SIZE + 1) for dispose in (False, True)]
# The legal takes, kept once found. They depend only on the price that the player can pay (the low
# three bits of the key) and on the positions that could be disposed of (a bit each).
_TAKES = [_NONE] * 256


class _TakesAndBuilds(_Actions):
    """Filled in by `legal_actions`."""

    __slots__ = ("_first", "_minimal", "_size", "_starts", "_table", "_takes")

    _table: State | View
    _minimal: bool
    _takes: _Takes
    _first: Choice
    _starts: list[tuple[int, int]]  # the index at which the builds of a cost start, and the cost
    _size: int

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, index: SupportsIndex) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Action | Sequence[Action]:
        if type(index) is not int:
            if isinstance(index, slice):
                return tuple(self[each] for each in range(self._size)[index])
            index = as_index(index)
        if index < 0:
            index += self._size
        if not 0 <= index < self._size:
            raise IndexError(f"there are {self._size} legal actions")
        for start, cost in self._starts[::-1]:
            if index >= start:
                return new_build(cost, nth_build(self._first, cost, self._minimal, index - start))
        return self._takes[index]

    def __iter__(self) -> Iterator[Action]:
        yield from self._takes
        for index in range(len(self._takes), self._size):
            yield self[index]

    def __contains__(self, action: object) -> bool:
        if not isinstance(action, (Take, Build)) or why_illegal(self._table, action):
            return False
        return not self._minimal or isinstance(action, Take) or _is_minimal(action)

    def count(self, value: object) -> int:
        return int(value in self)

    def index(self, value: Action, start: int = 0, stop: int | None = None) -> int:
        if value in self:
            index = bisect_left(self, _order(value), key=_order)
            if index in range(self._size)[start:stop]:
                return index
        raise ValueError(f"{value!r} is not among these actions")


def _is_minimal(build: Build) -> bool:
    excess = value_of(build.cards) - build.cost
    return all(card.build_value > excess for card in build.cards)


def _order(action: Action) -> tuple[int, int, bool | Cards]:
    if isinstance(action, Take):
        return 0, action.position, action.dispose
    return 1, action.cost, action.cards
