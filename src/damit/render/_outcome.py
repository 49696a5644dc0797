"""What an action does."""

import attrs

from damit import Action, Card, Dam, State, Take, View, apply, determinize, is_over

from ._words import counted, kind, listed


@attrs.frozen(kw_only=True)
class Outcome:
    """What an action does. All of it is public, and `str(outcome)` says it in a sentence."""

    seat: int
    action: Action
    card_taken: Card | None
    """None for a build."""

    stones_paid: int
    """One goes on each card before the one taken (take.price)."""

    stones_gained: int
    cards_discarded: tuple[Card, ...]
    """The cards of a build, or a collector and the garbage that it disposes of."""

    dam_won: Dam | None
    """None for a take."""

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
        return f"Seat {self.seat} {listed(deeds)}{', which ends the game' * self.ends_game}."


def describe(state_or_view: State | View, action: Action) -> Outcome:
    """What an action would do in this position, or `IllegalActionError`.

    As with `why_illegal`, a view speaks for its own seat, and is refused out of turn.
    """
    is_over(state_or_view)  # refuses anything but a state or a view
    if isinstance(state_or_view, View):
        # No outcome depends on a hidden card, so any state behind the view will do.
        before = determinize(state_or_view, seed=0)
        after = apply(before, action, seat=state_or_view.seat)
    else:
        before = state_or_view
        after = apply(before, action)

    seat = before.to_move
    if isinstance(action, Take):
        card, paid, dam = before.river[action.position].card, action.position, None
        discarded: tuple[Card, ...] = (Card.COLLECTOR, Card.GARBAGE) if action.dispose else ()
    else:
        card, paid, dam = None, 0, after.players[seat].dams[-1]
        discarded = action.cards
    return Outcome(
        seat=seat,
        action=action,
        card_taken=card,
        stones_paid=paid,
        stones_gained=after.players[seat].stones - before.players[seat].stones + paid,
        cards_discarded=discarded,
        dam_won=dam,
        ends_game=is_over(after),
    )
