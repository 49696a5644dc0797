"""The legal actions as a sequence that makes a build only when it is asked for."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from operator import index as as_index
from typing import Any, SupportsIndex, overload

from .._model.actions import Action, Build, Take, read_action
from .._model.cards import Cards
from .._model.errors import InvalidDataError
from .._model.hooks import PydanticType
from .._model.reading import at, flag
from .._model.state import State, View
from .._model.value import unchecked
from .._rules import listing
from .._rules.build import value_of, why_not_play
from .._rules.turn import why_not_move
from .arguments import seat_of

_SHOWN = 12  # in a repr


def legal_actions(state_or_view: State | View, *, minimal: bool = False) -> Sequence[Action]:
    """Every legal action, once, in an order that never changes.

    First come the takes by position, keeping before disposing. Then come the builds by cost, and
    within a cost in the ASCII order of their written form.

    Args:
        state_or_view: For a view, the actions are those of its own seat.
        minimal: Leave out each build that could do without one of its cards.

    Returns:
        A sequence that equals the list of its actions. It is empty once the game is over, and for
        a view whose seat is not to move. A hoarded hand can allow 200,000 builds, so `len`,
        indexing, `in` and `random.choice` work without listing them.

    Raises:
        InvalidDataError: An argument is of the wrong type.

    >>> state = damit.arrange(hands=[["B2", "C", "O3"], []], stones=[1, 7])
    >>> damit.legal_actions(state, minimal=True)
    <7 legal actions: take 0, take 1, build 3 B2 C, build 3 O3, build 5 B2 O3, build 5 C O3,
    build 7 B2 C O3>
    """
    table, minimal = state_or_view, at("minimal", flag, minimal)
    if why_not_move(table, seat_of(table)) is not None:
        return LegalActions(())
    hand = table.players[table.to_move].hand or ()
    costs = listing.costs_in_reach(table, hand)
    return LegalActions(listing.legal_takes(table), hand, costs, minimal)


class LegalActions(Sequence[Action], PydanticType):
    """Some takes, and then a hand's builds for some costs. It compares like a list or a tuple.

    pydantic copies a sequence by calling its class with a list, so `takes` alone may hold builds.
    """

    def __init__(
        self,
        takes: Sequence[Action],
        hand: Cards = (),
        costs: tuple[int, ...] = (),
        minimal: bool = False,
    ) -> None:
        size = len(takes)
        for cost in costs:
            size += listing.count_builds(hand, listing.goal_of(cost, minimal))
        self._takes, self._hand, self._costs, self._minimal = takes, hand, costs, minimal
        self._size = size

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, index: SupportsIndex) -> Action: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Action]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Action | Sequence[Action]:
        if isinstance(index, slice):
            return tuple([self[each] for each in range(self._size)[index]])
        place = as_index(index)
        if place < 0:
            place += self._size
        if 0 <= place < len(self._takes):
            return self._takes[place]
        place -= len(self._takes)
        for cost in self._costs:
            goal = listing.goal_of(cost, self._minimal)
            count = listing.count_builds(self._hand, goal)
            if 0 <= place < count:
                return unchecked(Build, cost=cost, cards=listing.nth_build(self._hand, goal, place))
            place -= count
        raise IndexError(f"there are {self._size} legal actions")

    def __iter__(self) -> Iterator[Action]:
        yield from self._takes
        for cost in self._costs:
            for cards in listing.every_build(self._hand, listing.goal_of(cost, self._minimal)):
                yield unchecked(Build, cost=cost, cards=cards)

    def __contains__(self, value: object) -> bool:
        try:
            action = read_action(value)
        except InvalidDataError:
            return False
        if isinstance(action, Take) or not self._costs:
            return action in self._takes
        cost, cards = action.cost, action.cards
        if cost not in self._costs or why_not_play(self._hand, cards) or value_of(cards) < cost:
            return False
        return not self._minimal or listing.is_minimal(cards, cost)

    def count(self, value: object) -> int:
        return int(value in self)

    def index(self, value: Any, start: SupportsIndex = 0, stop: SupportsIndex | None = None) -> int:
        if value in self:
            index = bisect_left(self, _order(read_action(value)), key=_order)
            if index in range(self._size)[start:stop]:
                return index
        raise ValueError(f"{value!r} is not among these actions")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, (LegalActions, list, tuple)):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        if self._size == 0:
            return "<0 legal actions>"
        shown = ", ".join(map(str, self[:_SHOWN])) + (", ..." if self._size > _SHOWN else "")
        return f"<{self._size:,} legal {'action' if self._size == 1 else 'actions'}: {shown}>"


def _order(one: Action) -> tuple[int, int, Any]:
    return (0, one.position, one.dispose) if isinstance(one, Take) else (1, one.cost, one.cards)
