"""A game in steps, in which chance picks each card only when it is turned up."""

from collections import Counter
from typing import Any, Self

import attrs

import damit
from damit import Card, Take

from .._model.constants import ROW_SIZE
from .._model.reading import invalid
from ._steps import ACTION_NAMES, Steps, add_step, finished_action

RIVER_SIZE = ROW_SIZE + 1  # setup.river


@attrs.frozen
class Node:
    """A node of the game tree.

    The pile of `state` is kept in ASCII order below its top card, so it holds no secret.
    States that damit 1 serialised name this class, its module and its fields, so those must stay.
    """

    edition: damit.Edition
    players: int
    dealt: tuple[Card, ...] = ()  # the first river, as far as it goes
    state: damit.State | None = None  # None until that river is whole
    steps: Steps = ()  # a half-made build, or a take that waits for the card that it turns up
    events: str = ""  # all that everyone has seen happen, in order
    drawing: bool = True  # whether chance acts next

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type, tuple[object]]:
        """A node is pickled as a dict of plain data, which `from_data` reads."""
        data = attrs.asdict(self, recurse=False) | {
            "edition": damit.to_data(self.edition),
            "dealt": [str(card) for card in self.dealt],
            "state": self.state and damit.to_data(self.state),
        }
        return dict, (data,)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        parts: dict[str, Any] = {
            "edition": damit.from_data(data["edition"], damit.Edition),
            "dealt": tuple(map(Card, data["dealt"])),
            "state": data["state"] and damit.from_data(data["state"], damit.State),
        }
        return cls(**data | parts)

    def undrawn(self) -> Counter[Card]:
        """The cards that chance may turn up, in ASCII order."""
        if self.state is None:
            return Counter(self.edition.cards) - Counter(self.dealt)
        return Counter(self.state.pile[1:])

    def draw(self, card: Card) -> "Node":
        rest = list(self.undrawn().elements())
        if card not in rest:
            raise invalid(f"no {card} is left to turn up", "action")
        rest.remove(card)
        events = f"{self.events}; card {card}"
        if self.state is None:
            dealt = (*self.dealt, card)
            if len(dealt) < RIVER_SIZE:
                return Node(self.edition, self.players, dealt, events=events)
            state = damit.new_game(self.players, deck=(*dealt, *rest), edition=self.edition)
            return Node(self.edition, self.players, dealt, state, (), events, drawing=False)
        take = finished_action(self.steps)
        assert take is not None
        state = damit.apply(damit.with_pile(self.state, (self.state.pile[0], card, *rest)), take)
        return Node(self.edition, self.players, self.dealt, state, (), events, drawing=False)

    def step(self, number: int) -> "Node":
        assert self.state is not None
        state, steps, events = self.state, add_step(self.state, self.steps, number), self.events
        action = finished_action(steps)
        drawing = isinstance(action, Take) and state.pile_size > 1
        if action is not None:
            events += f"; {action}"
            if not drawing:
                state, steps = damit.apply(state, action), ()
        return Node(self.edition, self.players, self.dealt, state, steps, events, drawing)

    def steps_hidden_from(self, seat: int | None) -> Steps:
        """Another seat's half-made build, which is the only secret from one who remembers."""
        if self.state is None or self.drawing or seat == self.state.to_move:
            return ()
        return self.steps

    def own_steps(self, seat: int | None) -> str:
        """The half-made build in words, if it is this seat's."""
        if self.drawing or self.steps_hidden_from(seat):
            return ""
        return ", ".join(ACTION_NAMES[step] for step in self.steps)
