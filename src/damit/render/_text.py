"""A position as plain text."""

from itertools import zip_longest
from textwrap import wrap

from damit import State, View, score

from ._words import counted, edition_label, hand_summary, headline, kind, seat_title

_WIDTH = 79


def text(state_or_view: State | View) -> str:
    """A picture in lines of under 80 characters, all ASCII but for an edition's name.

    It shows the hands that the state or view shows, and of the pile only the top card.
    """
    table = state_or_view
    blocks = [
        [headline(table)],
        _river(table),
        _stacks(table),
        [line for seat in range(len(table.players)) for line in _player(table, seat)],
        [
            *_wrap(f"Discards: {' '.join(table.discard) or 'none'}", indent=10),
            *_wrap(edition_label(table.edition), indent=2),
        ],
    ]
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks)


def _wrap(line: str, indent: int) -> list[str]:
    return wrap(line, _WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)


def _river(table: State | View) -> list[str]:
    cards = [*(slot.card for slot in table.row), table.pile_top]
    notes = [counted(slot.stones, "stone") if slot.stones else "" for slot in table.row]
    notes.append(f"pile of {table.pile_size}" if table.pile_top else "")
    edge = f"+{'-' * 11}+"
    columns = [
        [f"take {position}", edge, f"|{card:^11}|", f"|{kind(card):^11}|", edge, note]
        if card
        else ["", "", "the pile", "is empty", "", ""]
        for position, (card, note) in enumerate(zip(cards, notes, strict=True))
    ]
    return [" ".join(f"{cell:^13}" for cell in line) for line in zip(*columns, strict=True)]


def _stacks(table: State | View) -> list[str]:
    """A column a stack, top card first."""
    columns = [[stack.cost, *(stack.points or ["-"])] for stack in table.stacks]
    return [
        f"{label:<8}" + "".join(f"{cell:>6}" for cell in cells)
        for label, *cells in zip_longest(["Dam cost", "Points"], *columns, fillvalue="")
    ]


def _player(table: State | View, seat: int) -> list[str]:
    player, points = table.players[seat], score(table)[seat]
    dams = " ".join(str(dam.points) for dam in player.dams)
    parts = [
        f"dams {dams} (+{points.dam_points})" if dams else "no dams",
        f"{counted(player.stones, 'stone')} (+{points.stone_points})",
        f"{player.garbage} garbage (-{points.penalty})" if player.garbage else "no garbage",
    ]
    summary = hand_summary(table, seat)
    hand = f"{' '.join(player.hand)} ({summary})" if player.hand else summary
    return [
        seat_title(table, seat),
        *_wrap(f"  Score: {points.total} = {', '.join(parts)}", indent=9),
        *_wrap(f"  Hand:  {hand}", indent=9),
    ]
