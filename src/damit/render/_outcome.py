"""What an action does."""

from collections.abc import Iterable

import attrs

from damit import Action, Card, Dam, Player, State, Take, View, apply, is_over

from .._api.arguments import seat_of
from .._model.cards import without_cards
from .._model.hooks import PydanticType
from .._model.value import subclasses_compare_equal
from ._words import called, counted, kind, listed, read_names


@subclasses_compare_equal
@attrs.frozen(kw_only=True)
class Outcome(PydanticType):
    """What an action does. None of it is secret, and `str()` says it in a sentence.

    Attributes:
        seat: Who acts.
        action: What they do.
        card_taken: The card from the river; None for a build.
        stones_paid: How many stones go onto the cards before the one taken, one on each.
        stones_gained: How many stones lay on the card taken.
        cards_discarded: The cards of a build, or a collector and the garbage that it disposes of.
        dam_won: The dam card; None for a take.
        ends_game: Whether the game is over afterwards.
    """

    seat: int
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
        return f"{called(self.seat, name_in(self))} {listed(deeds)}{ending}."


@attrs.frozen(kw_only=True, eq=False)
class _NamedOutcome(Outcome):
    """The name is no field of `Outcome`, since programs rely on what `attrs.asdict` gives."""

    name: str


def make_outcome(name: str, **facts: object) -> Outcome:
    return _NamedOutcome(name=name, **facts) if name else Outcome(**facts)  # type: ignore[arg-type]


def name_in(outcome: Outcome) -> str:
    return outcome.name if isinstance(outcome, _NamedOutcome) else ""


def describe(
    state_or_view: State | View, action: Action, *, names: Iterable[str] | None = None
) -> Outcome:
    """What an action would do. It changes nothing, so it also serves as a preview.

    Args:
        state_or_view: The game before the action. A view speaks for its own seat.
        action: A `Take` or a `Build`.
        names: A name for each seat, for the sentence. An empty one stays "Seat 0" and so on.

    Returns:
        An `Outcome`. Names make no difference to whether two outcomes are equal.

    Raises:
        IllegalActionError: The rules refuse the action, or the view's seat is not to move.
        InvalidDataError: An argument is of the wrong type, or there is not one name for each seat.

    >>> from damit import render
    >>> print(render.describe(damit.new_game(2, seed=42), damit.Take(2), names=["Otter", "Heron"]))
    Otter pays 2 stones and takes oak O3.
    """
    table, sender = state_or_view, seat_of(state_or_view)
    name = read_names(names, table)[table.to_move]
    before = _stand_in(table) if isinstance(table, View) else table
    after = apply(before, action, seat=sender)

    was, now = before.players[before.to_move], after.players[before.to_move]
    taken = before.river[action.position] if isinstance(action, Take) else None
    gained = taken.stones if taken else 0
    return make_outcome(
        name,
        seat=before.to_move,
        action=action,
        card_taken=taken.card if taken else None,
        stones_paid=was.stones + gained - now.stones,
        stones_gained=gained,
        cards_discarded=without_cards(after.discard, before.discard),
        dam_won=None if taken else now.dams[-1],
        ends_game=is_over(after),
    )


def _stand_in(view: View) -> State:
    """A state to try the action on. No outcome depends on a hidden card, so none is guessed."""
    pile = (view.pile_top,) * view.pile_size if view.pile_top else ()
    players = [Player(p.hand or (), p.stones, p.dams, p.garbage) for p in view.players]
    return State(
        view.edition, view.to_move, view.row, pile, view.stacks, view.discard, tuple(players)
    )
