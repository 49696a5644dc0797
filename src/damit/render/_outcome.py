"""What an action does."""

from collections.abc import Iterable
from typing import Any

import attrs

from damit import Action, Card, Dam, State, Take, View, apply, determinize, is_over

from .._api.arguments import seat_of
from .._formats.documents import write_action
from .._model.cards import without_cards
from .._model.hooks import PydanticType
from ._words import called, counted, kind, listed, read_names


@attrs.frozen(kw_only=True)
class Outcome(PydanticType):
    """What an action does. None of it is secret, and `str()` says it in a sentence.

    Attributes:
        seat: Who acts.
        name: What the sentence calls them, or None. Outcomes are equal whatever their names.
        action: What they do.
        card_taken: The card from the river; None for a build.
        stones_paid: How many stones go onto the cards before the one taken, one on each.
        stones_gained: How many stones lay on the card taken.
        cards_discarded: The cards of a build, or a collector and the garbage that it disposes of.
        dam_won: The dam card; None for a take.
        ends_game: Whether the game is over afterwards.
    """

    seat: int
    name: str | None = attrs.field(default=None, eq=False)
    action: Action
    card_taken: Card | None
    stones_paid: int
    stones_gained: int
    cards_discarded: tuple[Card, ...]
    dam_won: Dam | None
    ends_game: bool

    def __str__(self) -> str:
        deeds = []
        if self.stones_paid:
            deeds.append(f"pays {counted(self.stones_paid, 'stone')}")
        if card := self.card_taken:
            name = "a collector" if card == Card.COLLECTOR else kind(card)
            deeds.append(f"takes {name} {card}" if card.species else f"takes {name}")
            if self.cards_discarded:
                deeds.append("disposes of it with a collector")
        if self.stones_gained:
            deeds.append(f"gains {counted(self.stones_gained, 'stone')}")
        if dam := self.dam_won:
            deeds.append(f"builds a dam of cost {dam.cost} with {' '.join(self.cards_discarded)}")
            deeds.append(f"scores {counted(dam.points, 'point')}")
        ending = ", which ends the game" if self.ends_game else ""
        return f"{called(self.seat, self.name)} {listed(deeds)}{ending}."

    def to_data(self) -> dict[str, Any]:
        """The outcome as plain data, ready for `json.dumps`.

        Returns:
            Its attributes, with the action in notation and cards as codes, and its sentence as
            `text`. pydantic writes the same.

        >>> from damit import render
        >>> data = render.describe(damit.new_game(2, seed=42), damit.Take(2)).to_data()
        >>> data["action"], data["card_taken"], data["text"]
        ('take 2', 'O3', 'Seat 0 pays 2 stones and takes oak O3.')
        """
        return attrs.asdict(self) | {
            "action": write_action(self.action),
            "card_taken": str(self.card_taken) if self.card_taken else None,
            "cards_discarded": [str(card) for card in self.cards_discarded],
            "text": str(self),
        }


def describe(
    state_or_view: State | View, action: Action, *, names: Iterable[str] | None = None
) -> Outcome:
    """What an action would do. It changes nothing, so it also serves as a preview.

    Args:
        state_or_view: The game before the action. A view speaks for its own seat.
        action: A `Take` or a `Build`.
        names: A name for each seat, for the sentence. An empty one stays "Seat 0" and so on.

    Returns:
        An `Outcome`.

    Raises:
        IllegalActionError: The rules refuse the action, or the view's seat is not to move.
        InvalidDataError: An argument is of the wrong type, or there is not one name for each seat.

    >>> from damit import render
    >>> print(render.describe(damit.new_game(2, seed=42), damit.Take(2), names=["Otter", "Heron"]))
    Otter pays 2 stones and takes oak O3.
    """
    table, sender = state_or_view, seat_of(state_or_view)
    name = read_names(names, table)[table.to_move]
    # No outcome depends on a hidden card, so any guess will do.
    before = determinize(table, seed=0) if isinstance(table, View) else table
    after = apply(before, action, seat=sender)

    was, now = before.players[before.to_move], after.players[before.to_move]
    taken = before.river[action.position] if isinstance(action, Take) else None
    gained = taken.stones if taken else 0
    return Outcome(
        seat=before.to_move,
        name=name or None,
        action=action,
        card_taken=taken.card if taken else None,
        stones_paid=was.stones + gained - now.stones,
        stones_gained=gained,
        cards_discarded=without_cards(after.discard, before.discard),
        dam_won=None if taken else now.dams[-1],
        ends_game=is_over(after),
    )
