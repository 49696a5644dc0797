"""The wording that the pictures, the log and the commands share."""

from collections.abc import Sequence

from damit import PROVISIONAL, Card, Edition, State, View, is_over, score, tiebreaks, winners

_KINDS = {
    "A": "acacia",
    "B": "birch",
    "C": "collector",
    "E": "elm",
    "G": "garbage",
    "M": "maple",
    "O": "oak",
    "P": "pine",
    "W": "willow",
}


def kind(card: Card) -> str:
    return _KINDS[card[0]]


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (abs(number) != 1)}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def headline(table: State | View) -> str:
    """Whose turn it is, or who has won."""
    if not is_over(table):
        return f"Seat {table.to_move} to move"
    seats = winners(table)
    totals = [each.total for each in score(table)]
    best = max(totals)
    if len(seats) > 1:
        who = f"seats {listed([str(seat) for seat in seats])} share the win"
    else:
        who = f"seat {seats[0]} wins"
    how = ", on the tie-break" * (totals.count(best) > len(seats))
    return f"Game over: {who} with {counted(best, 'point')}{how}"


def seat_title(table: State | View, seat: int) -> str:
    you = " (you)" * (isinstance(table, View) and table.seat == seat)
    status = seat_status(table, seat)
    return f"Seat {seat}{you}, {status}" if status else f"Seat {seat}{you}"


def seat_status(table: State | View, seat: int) -> str:
    if is_over(table):
        return "winner" * (seat in winners(table))
    return "to move" * (seat == table.to_move)


def hand_summary(table: State | View, seat: int) -> str:
    """The size of a hand, and its worth once that can decide the game (score.tiebreak)."""
    hand = table.players[seat].hand
    size = table.players[seat].hand_size if isinstance(table, View) else len(hand or ())
    if not size:
        return "empty"
    if hand is None:
        return f"{counted(size, 'card')}, hidden"
    return counted(size, "card") + f", tie-break {tiebreaks(table)[seat]}" * is_over(table)


def printable(text: str, *, keep: str = "") -> str:
    """Spells out each character that a terminal would act on, or that XML forbids."""
    return "".join(c if c.isprintable() or c in keep else ascii(c)[1:-1] for c in text)


def is_provisional(edition: Edition) -> bool:
    """Whether the tree values and dam points are the guessed ones, under any name."""
    return (edition.trees, edition.stacks) == (PROVISIONAL.trees, PROVISIONAL.stacks)


def edition_label(edition: Edition) -> str:
    note = ": provisional numbers, not the publisher's" * is_provisional(edition)
    return f'Edition "{printable(edition.name)}"{note}'
