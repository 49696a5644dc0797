"""The legal actions as a sequence, made without listing the builds.

The plain definition is `_rules.listing`, and the proofs compare the two.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import index as as_index
from typing import Any, SupportsIndex, overload

from .._model.actions import TAKES, Action, Take, read_action
from .._model.cards import COLLECTOR, GARBAGE, Cards
from .._model.constants import ROW_SIZE
from .._model.errors import InvalidDataError
from .._model.state import State, Table
from .._rules.build import value_of, why_not_play
from .._rules.listing import is_minimal
from .counting import choices, count_builds, every_build, nth_build, usable
from .making import new_build

_SHOWN = 12  # in a repr


def is_surely_in_play(table: object) -> object:
    """True of most states whose game is not over, and of nothing else."""
    return isinstance(table, State) and table.pile and table.stacks[-1].points


def actions_of_the_mover(table: Table, minimal: bool) -> Sequence[Action]:
    """The legal actions of the seat to move, in a game that is not over."""
    player = table.players[table.to_move]
    hand = player.hand or ()
    takes = _KEEPS[player.stones if player.stones < ROW_SIZE else ROW_SIZE]
    if COLLECTOR in hand:
        takes = _with_disposals(takes, table)
    value = 0
    for card in hand:
        value += card.build_value
    costs = []
    for stack in table.stacks:
        if stack.cost > value:
            break
        if stack.points:
            costs.append(stack.cost)
    return TakesAndBuilds(takes, hand, tuple(costs), minimal) if costs else takes


def _with_disposals(keeps: "Takes", table: Table) -> "Takes":
    takes = []
    for take in keeps:
        position = take.position
        takes.append(take)
        if (table.row[position].card if position < ROW_SIZE else table.pile_top) is GARBAGE:
            takes.append(TAKES[position][True])
    return Takes(takes)


class _Actions(Sequence[Action]):
    """Compares like the list or the tuple of its actions, and shows the first few."""

    __slots__ = ()

    def __contains__(self, value: object) -> bool:
        try:
            return self._has(read_action(value))
        except InvalidDataError:
            return False

    def _has(self, action: Action) -> bool:
        raise NotImplementedError

    def count(self, value: object) -> int:
        return int(value in self)

    def index(self, value: Any, start: SupportsIndex = 0, stop: SupportsIndex | None = None) -> int:
        if value in self:
            index = bisect_left(self, _order(read_action(value)), key=_order)
            if index in range(len(self))[start:stop]:
                return index
        raise ValueError(f"{value!r} is not among these actions")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (_Actions, list, tuple)):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        if (size := len(self)) == 0:
            return "<0 legal actions>"
        shown = ", ".join(map(str, self[:_SHOWN])) + (", ..." if size > _SHOWN else "")
        return f"<{size:,} legal {'action' if size == 1 else 'actions'}: {shown}>"


class Takes(tuple[Take, ...], _Actions):
    """Most turns allow only takes, and a real tuple is the fastest sequence there is."""

    __slots__ = ()
    __eq__, __ne__, __hash__ = _Actions.__eq__, object.__ne__, tuple.__hash__
    __contains__, __repr__ = _Actions.__contains__, _Actions.__repr__
    count, index = _Actions.count, _Actions.index

    def _has(self, action: Action) -> bool:
        return any(take == action for take in self)


NO_ACTIONS = Takes()
_KEEPS = tuple(Takes(keep for keep, _ in TAKES[: stones + 1]) for stones in range(ROW_SIZE + 1))


class TakesAndBuilds(_Actions):
    """The builds depend only on the hand, the costs of the open stacks, and `minimal`."""

    __slots__ = ("costs", "counts", "first", "hand", "minimal", "size", "takes")

    def __init__(self, takes: Takes, hand: Cards, costs: tuple[int, ...], minimal: bool) -> None:
        first, counts, size = choices(usable(hand), minimal), [], len(takes)
        for cost in costs:
            count = count_builds(first, cost, minimal)
            counts.append((cost, count))
            size += count
        self.takes, self.hand, self.costs, self.minimal = takes, hand, costs, minimal
        self.first, self.counts, self.size = first, tuple(counts), size

    def __len__(self) -> int:
        return self.size

    @overload
    def __getitem__(self, index: SupportsIndex) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Action | Sequence[Action]:
        if type(index) is not int:
            if isinstance(index, slice):
                return tuple(self[each] for each in range(self.size)[index])
            index = as_index(index)
        if index < 0:
            index += self.size
        if 0 <= index < len(self.takes):
            return self.takes[index]
        index -= len(self.takes)
        for cost, count in self.counts:
            if 0 <= index < count:
                return new_build(cost, nth_build(self.first, cost, self.minimal, index))
            index -= count
        raise IndexError(f"there are {self.size} legal actions")

    def __iter__(self) -> Iterator[Action]:
        yield from self.takes
        for cost in self.costs:
            for cards in every_build(self.first, cost, self.minimal):
                yield new_build(cost, cards)

    def _has(self, action: Action) -> bool:
        if isinstance(action, Take):
            return action in self.takes
        cost, cards = action.cost, action.cards
        if cost not in self.costs or why_not_play(self.hand, cards) or value_of(cards) < cost:
            return False
        return not self.minimal or is_minimal(cards, cost)


def _order(one: Action) -> tuple[int, int, Any]:
    return (0, one.position, one.dispose) if isinstance(one, Take) else (1, one.cost, one.cards)
