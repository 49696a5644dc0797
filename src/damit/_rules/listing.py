"""All the legal actions, found by trying everything that could be one."""

from .._model.actions import Action, Build, Take
from .._model.cards import Cards
from .._model.constants import ROW_SIZE
from .._model.state import Table
from .build import value_of, why_not_play
from .turn import why_illegal


def legal_actions(table: Table, seat: int | None, minimal: bool) -> list[Action]:
    """Every action that this seat may make, once, in a fixed order.

    First come the takes, by position, keeping before disposing. Then come the builds, by cost, and
    within a cost by their sorted cards, as words sort in a dictionary. With `minimal`, the builds
    that are not minimal are left out.
    """
    candidates: list[Action] = []
    for position in range(ROW_SIZE + 1):
        candidates += [Take(position, dispose=False), Take(position, dispose=True)]
    sets = playable_sets(table.players[table.to_move].hand or ())
    for stack in table.stacks:
        for cards in sets:
            if not minimal or is_minimal(cards, stack.cost):
                candidates.append(Build(stack.cost, cards))
    return [action for action in candidates if why_illegal(table, seat, action) is None]


def playable_sets(hand: Cards) -> list[Cards]:
    """Every choice of cards that could go from a sorted hand into one dam, in order.

    Each card in turn is added to every choice so far that can take it. Copies of a card are alike,
    so a choice that comes up twice counts once.
    """
    sets: set[Cards] = {()}
    for card in hand:
        larger = [(*cards, card) for cards in sets]
        sets.update(cards for cards in larger if why_not_play(hand, cards) is None)
    return sorted(sets)


def is_minimal(cards: Cards, cost: int) -> bool:
    """Whether the cards fall below the cost when any one of them is left out."""
    return all(value_of(cards) - card.build_value < cost for card in cards)
