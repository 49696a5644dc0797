"""What makes a state or a view valid, once each of its parts has the right shape."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .cards import GARBAGE, Card, Cards
from .errors import Fault

if TYPE_CHECKING:  # their constructors call the functions here
    from .state import State, Table, View


def cards_shown(view: "View") -> Cards:
    """Every river card that a view names."""
    return _cards_off_the_pile(view) + ((view.pile_top,) if view.pile_top else ())


def _cards_off_the_pile(table: "Table") -> Cards:
    cards = tuple([slot.card for slot in table.row]) + table.discard
    for player in table.players:
        cards += (player.hand or ()) + (GARBAGE,) * player.garbage
    return cards


def miscounted(cards: Cards, wanted: Cards, path: str, whose: str = "the edition") -> list[Fault]:
    """Every river card is in exactly one place (box.cards)."""
    found, box = Counter(cards), Counter(wanted)
    return [
        Fault(path, f"there are {found[card]} of {card}, but {whose} has {box[card]}")
        for card in Card
        if found[card] != box[card]
    ]


def state_faults(state: "State") -> Iterator[Fault]:
    yield from _table_faults(state)
    yield from miscounted(state.pile + _cards_off_the_pile(state), state.edition.cards, "")


def view_faults(view: "View") -> Iterator[Fault]:
    """A view is valid if some valid state has it as a view."""
    yield from _table_faults(view)
    if view.seat is not None and view.seat >= len(view.players):
        yield _no_such_seat("seat", view.seat, view)
    if (view.pile_top is None) != (view.pile_size == 0):
        yield Fault("pile_top", "must be null if the pile is empty, and only then")
    yield from _hand_faults(view)

    shown = cards_shown(view)
    unseen = Counter(view.edition.cards) - Counter(shown)
    yield from miscounted((*shown, *unseen.elements()), view.edition.cards, "")
    in_pile = max(view.pile_size - 1, 0)
    hidden = in_pile + sum(player.hand_size for player in view.players if player.hand is None)
    if unseen.total() != hidden:
        cause = f"the pile and hands hide {hidden} cards, but {unseen.total()} are not shown"
        yield Fault("pile_size", cause)
    elif unseen[GARBAGE] > in_pile:
        cause = f"too small for the {unseen[GARBAGE]} unseen garbage cards, which no hand holds"
        yield Fault("pile_size", cause)


def _hand_faults(view: "View") -> Iterator[Fault]:
    """A view shows its own hand and no other, or else all of them (view.hands)."""
    others_show = any(
        player.hand is not None for seat, player in enumerate(view.players) if seat != view.seat
    )
    for seat, player in enumerate(view.players):
        path = f"players[{seat}]"
        if player.hand is not None:
            if len(player.hand) != player.hand_size:
                yield Fault(f"{path}.hand_size", f"the hand has {len(player.hand)} cards")
        elif seat == view.seat:
            yield Fault(f"{path}.hand", "a view shows its own seat's hand")
        elif view.pile_size == 0 or not any(stack.points for stack in view.stacks):
            yield Fault(f"{path}.hand", "all hands show once the game is over")
        elif others_show:
            yield Fault(f"{path}.hand", "a view that shows another seat's hand shows them all")


def _no_such_seat(path: str, seat: int, table: "Table") -> Fault:
    return Fault(path, f"must be from 0 to {len(table.players) - 1}, got {seat}")


def _table_faults(table: "Table") -> Iterator[Fault]:
    if table.to_move >= len(table.players):
        yield _no_such_seat("to_move", table.to_move, table)
    for seat in range(len(table.players)):
        if GARBAGE in (table.players[seat].hand or ()):
            yield Fault(f"players[{seat}].hand", "a hand never holds garbage (take.garbage)")
    stones = sum(slot.stones for slot in table.row) + sum(each.stones for each in table.players)
    if stones != (dealt := len(table.players) * table.edition.stones):
        yield Fault("", f"the players and the row have {stones} stones, but the game has {dealt}")
    yield from _dam_faults(table)


def _dam_faults(table: "Table") -> Iterator[Fault]:
    """The players hold exactly the cards that are gone from the tops of the stacks (box.dams)."""
    costs = [stack.cost for stack in table.edition.stacks]
    if [stack.cost for stack in table.stacks] != costs:
        yield Fault("stacks", f"must have the edition's costs, in order: {costs}")
        return
    gone: list[tuple[int, int]] = []
    for index, (stack, full) in enumerate(zip(table.stacks, table.edition.stacks, strict=True)):
        taken = max(len(full.points) - len(stack.points), 0)
        if stack.points != full.points[taken:]:
            cause = f"must be what remains of {list(full.points)} after taking from the top"
            yield Fault(f"stacks[{index}].points", cause)
        gone += [(full.cost, points) for points in full.points[:taken]]
    for seat in range(len(table.players)):
        for index, dam in enumerate(table.players[seat].dams):
            if (dam.cost, dam.points) in gone:
                gone.remove((dam.cost, dam.points))
            else:
                cause = f"no card of cost {dam.cost} and {dam.points} points is gone from a stack"
                yield Fault(f"players[{seat}].dams[{index}]", cause)
    for cost, points in gone:
        cause = f"the card of {points} points is gone from the stack, but no player has it"
        yield Fault(f"stacks[{costs.index(cost)}].points", cause)
