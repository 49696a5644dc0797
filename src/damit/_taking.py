"""Taking a card from the river."""

from ._actions import ROW_SIZE, Take
from ._cards import COLLECTOR, GARBAGE, Card, Cards, with_cards, without_cards
from ._errors import Reason
from ._making import new_player, new_slot
from ._state import Player, Position, Slot, State


def card_at(table: Position, position: int) -> Card | None:
    """The river is the row, and then the top of the pile (setup.river)."""
    return table.row[position].card if position < ROW_SIZE else table.pile_top


def why_not_take(action: Take, table: Position, stones: int, hand: Cards) -> Reason | None:
    """Why a player with these stones and this hand may not make this take (refuse.order)."""
    if stones < action.position:  # take.price
        return Reason.NOT_ENOUGH_STONES
    if action.dispose and card_at(table, action.position) != GARBAGE:  # take.dispose
        return Reason.NOT_GARBAGE
    if action.dispose and COLLECTOR not in hand:
        return Reason.NO_COLLECTOR
    return None


def take_from_river(state: State, position: int) -> tuple[Slot, tuple[Slot, ...]]:
    """The card taken, with its stones (take.stones), and the row afterwards."""
    row = state.row
    paid: tuple[Slot, ...] = ()
    for slot in row[:position]:  # take.price
        paid += (new_slot(slot.card, slot.stones + 1),)
    pile_top = new_slot(state.pile[0], 0)
    if position == ROW_SIZE:  # take.refill
        return pile_top, paid
    return row[position], paid + row[position + 1 :] + (pile_top,)


def receive(player: Player, action: Take, taken: Slot, discard: Cards) -> tuple[Player, Cards]:
    """The player and the discards, once the player has paid and put the card where it goes."""
    hand, garbage = player.hand, player.garbage
    if action.dispose:  # take.dispose
        hand = without_cards(hand, (COLLECTOR,))
        discard = with_cards(discard, (COLLECTOR, GARBAGE))
    elif taken.card == GARBAGE:  # take.garbage
        garbage += 1
    else:  # take.hand
        hand = with_cards(hand, (taken.card,))
    stones = player.stones - action.position + taken.stones  # take.price, take.stones
    return new_player(hand, stones, player.dams, garbage), discard
