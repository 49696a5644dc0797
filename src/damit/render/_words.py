"""The wording that the pictures, the log and the commands share."""

import re
from collections.abc import Sequence

from damit import Card, Edition, View, is_over, score, tiebreaks, winners

from .._model.cards import SPECIES
from .._model.edition import is_provisional
from .._model.reading import at, first_items, invalid, list_of, text
from .._model.state import Table

Names = tuple[str, ...]
"""By seat, and fit to print. A seat with no name has an empty one."""

_UNPRINTABLE = re.compile(
    "["
    "\x00-\x1f\x7f-\x9f"  # control characters
    "\u2028\u2029"  # line and paragraph separators
    "\u202a-\u202e\u2066-\u2069"  # these turn round the text that follows them
    "\ud800-\udfff\ufffe\uffff"  # not characters, and forbidden in XML
    "]"
)


def printable(text: str, *, keep: str = "") -> str:
    """Spells out each character that a terminal would act on, or that XML forbids."""
    return _UNPRINTABLE.sub(lambda c: c[0] if c[0] in keep else ascii(c[0])[1:-1], text)


def read_names(names: object, table: Table) -> Names:
    seats = len(table.players)

    def read(value: object) -> Names:
        given = first_items(value, seats + 1)
        if len(given) != seats:
            got = len(given) if len(given) < seats else "more"
            raise invalid(f"expected a name for each of the {seats} seats, got {got}")
        return tuple(printable(name.strip()) for name in list_of(text, seats, seats)(given))

    return ("",) * seats if names is None else at("names", read, names)


def kind(card: Card) -> str:
    return SPECIES[card.species] if card.species else card.name.lower()


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}" if abs(number) == 1 else f"{number:,} {thing}s"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def called(seat: int, name: str | None) -> str:
    return name or f"Seat {seat}"


def headline(table: Table, names: Names) -> str:
    """Whose turn it is, or who has won."""
    if not is_over(table):
        return f"{called(table.to_move, names[table.to_move])} to move"
    seats = winners(table)
    if len(seats) > 1 and not any(names):
        who = f"seats {listed([str(seat) for seat in seats])}"
    else:
        who = listed([names[seat] or f"seat {seat}" for seat in seats])
    wins = "share the win" if len(seats) > 1 else "wins"
    totals = [each.total for each in score(table)]
    best = max(totals)
    how = ", on the tie-break" if totals.count(best) > len(seats) else ""
    return f"Game over: {who} {wins} with {counted(best, 'point')}{how}"


def seat_title(table: Table, seat: int, names: Names) -> str:
    title = called(seat, names[seat])
    if isinstance(table, View) and table.seat == seat:
        title += " (you)"
    status = seat_status(table, seat)
    return f"{title}, {status}" if status else title


def seat_status(table: Table, seat: int) -> str:
    if is_over(table):
        return "winner" if seat in winners(table) else ""
    return "to move" if seat == table.to_move else ""


def hand_summary(table: Table, seat: int) -> str:
    """The size of a hand, and its worth once that can decide the game (score.tiebreak)."""
    hand = table.players[seat].hand
    size = table.players[seat].hand_size if isinstance(table, View) else len(hand or ())
    if not size:
        return "empty"
    if hand is None:
        return f"{counted(size, 'card')}, hidden"
    if is_over(table):
        return f"{counted(size, 'card')}, tie-break {tiebreaks(table)[seat]}"
    return counted(size, "card")


def edition_label(edition: Edition) -> str:
    note = ": provisional numbers, not the publisher's" if is_provisional(edition) else ""
    return f'Edition "{printable(edition.name)}"{note}'
