"""A state or a view as plain text."""

from collections.abc import Iterable
from itertools import zip_longest
from textwrap import wrap

from damit import State, View, score

from .._api.arguments import read_table
from .._model.state import Table
from ._words import (
    Names,
    counted,
    edition_label,
    hand_summary,
    headline,
    kind,
    read_names,
    seat_title,
)

_WIDTH = 79


def text(state_or_view: State | View, *, names: Iterable[str] | None = None) -> str:
    """A picture in plain text.

    Args:
        state_or_view: What to draw. The picture has the hands that it shows, and of the pile only
            the top card.
        names: A name for each seat. An empty one stays "Seat 0" and so on.

    Returns:
        Lines of under 80 characters. Only the names of the edition and the players can be other
        than ASCII.

    Raises:
        InvalidDataError: An argument is of the wrong type, or there is not one name for each seat.

    >>> from damit import render
    >>> render.text(damit.new_game(2, seed=42), names=["Otter", "Heron"]).splitlines()[0]
    'Otter to move'
    """
    table = read_table(state_or_view)
    names = read_names(names, table)
    blocks = [
        _wrap(headline(table, names), indent=2),
        _river(table),
        _stacks(table),
        [line for seat in range(len(table.players)) for line in _player(table, seat, names)],
        [
            *_wrap(_discards(table), indent=10),
            *_wrap(edition_label(table.edition), indent=2),
        ],
    ]
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks)


def spoken(table: Table, names: Names) -> str:
    """What a picture shows under its headline, in sentences."""
    said = []
    for position, slot in enumerate(table.river):
        card = f"{kind(slot.card)} {slot.card}" if slot.card.species else kind(slot.card)
        said.append(f"Take {position}: {card}, {counted(slot.stones, 'stone')}")
    said.append(f"Pile: {counted(table.pile_size, 'card')}")
    for stack in table.stacks:
        points = ", then ".join(counted(each, "point") for each in stack.points)
        said.append(f"Build {stack.cost}: {points or 'empty'}")
    for seat in range(len(table.players)):
        said += [seat_title(table, seat, names), *_holdings(table, seat)]
    return ". ".join([*said, _discards(table), edition_label(table.edition)]) + "."


def _wrap(line: str, indent: int) -> list[str]:
    return wrap(line, _WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)


def _river(table: Table) -> list[str]:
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


def _stacks(table: Table) -> list[str]:
    """A column a stack, top card first."""
    columns = [[stack.cost, *(stack.points or ["-"])] for stack in table.stacks]
    return [
        f"{label:<8}" + "".join(f"{cell:>6}" for cell in cells)
        for label, *cells in zip_longest(["Dam cost", "Points"], *columns, fillvalue="")
    ]


def _player(table: Table, seat: int, names: Names) -> list[str]:
    holdings = [line for each in _holdings(table, seat) for line in _wrap(f"  {each}", indent=9)]
    return _wrap(seat_title(table, seat, names), indent=4) + holdings


def _holdings(table: Table, seat: int) -> list[str]:
    player, points = table.players[seat], score(table)[seat]
    dams = " ".join(str(dam.points) for dam in player.dams)
    parts = [
        f"dams {dams} (+{points.dam_points})" if dams else "no dams",
        f"{counted(player.stones, 'stone')} (+{points.stone_points})",
        f"{player.garbage} garbage (-{points.penalty})" if player.garbage else "no garbage",
    ]
    summary = hand_summary(table, seat)
    hand = f"{' '.join(player.hand)} ({summary})" if player.hand else summary
    return [f"Score: {points.total} = {', '.join(parts)}", f"Hand:  {hand}"]


def _discards(table: Table) -> str:
    return f"Discards: {' '.join(table.discard) or 'none'}"
