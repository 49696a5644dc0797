"""A state or a view as SVG: the sections of the table, from top to bottom."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from textwrap import wrap

from damit import Card, Stack, State, View, score

from .._api.arguments import read_table
from .._model.constants import ROW_SIZE
from .._model.state import Table
from ._pieces import (
    CARD_ART,
    CARD_HEIGHT,
    CARD_WIDTH,
    DAM,
    FADED,
    INK,
    PAPER,
    STONE,
    box,
    card_back,
    dam_card,
    dam_token,
    gap,
    heading,
    label,
    placed,
    river_card,
    small_card,
    stones,
)
from ._text import spoken
from ._words import (
    Names,
    counted,
    edition_label,
    hand_summary,
    headline,
    read_names,
    seat_status,
    seat_title,
)

_MARGIN = 16
_WIDTH = 728  # inside the margins
_HALF = (_WIDTH - 12) // 2

# To a browser, block-size is the height. CairoSVG would take "height:auto" as 0, and draw nothing.
_SHRINK_TO_FIT = "max-width:100%;block-size:auto"

# resvg draws no text unless a font is named that the machine has, so those of Linux are here too.
_FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, Noto Sans, sans-serif"

Section = tuple[str, int]  # a drawing that starts at (0, 0), and its height


def svg(state_or_view: State | View, *, names: Iterable[str] | None = None) -> str:
    """A picture in SVG.

    Args:
        state_or_view: What to draw. The picture has the hands that it shows, and of the pile only
            the top card.
        names: A name for each seat. An empty one stays "Seat 0" and so on.

    Returns:
        One `<svg>` element, to put in a page or to save as UTF-8. Its `<desc>` says the same in
        words, for a screen reader.

    Raises:
        InvalidDataError: An argument is of the wrong type, or there is not one name for each seat.

    >>> from damit import render
    >>> "Otter to move" in render.svg(damit.new_game(2, seed=42), names=["Otter", "Heron"])
    True
    """
    table = read_table(state_or_view)
    names = read_names(names, table)
    title = headline(table, names)
    title_lines, deeper = heading(0, 18, title, 19, _WIDTH)
    seats = range(len(table.players))
    sections = [
        (title_lines, 24 + deeper),
        _river(table),
        _stacks(table.stacks),
        *(_players(table, seats[first : first + 2], names) for first in seats[::2]),
        *([_discards(table.discard)] if table.discard else []),
        _footer(table),
    ]
    parts, y = [], _MARGIN
    for drawing, tall in sections:
        parts.append(placed(_MARGIN, y, drawing))
        y += tall + 12
    width = _WIDTH + 2 * _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y}"'
            f' viewBox="0 0 {width} {y}" style="{_SHRINK_TO_FIT}" direction="ltr"'
            f' font-family="{_FONTS}" role="img" aria-label="{escape(title)}">',
            f"<desc>{escape(spoken(table, names), quote=False)}</desc>",
            box(0, 0, width, y, "#f3eedd", "none"),
            *parts,
            "</svg>",
        ]
    )


def _river(table: Table) -> Section:
    height, top, step = 220, 32, (_WIDTH - 28) // (ROW_SIZE + 1)
    ripples = "".join(
        f"M{8 + step * column} {y}q4-5 8 0t8 0"
        for column in range(ROW_SIZE + 2)
        for y in (66, 108, 150)
    )
    parts = [
        box(0, 0, _WIDTH, height, "#bfe0ea", "none"),
        f'<path d="{ripples}" fill="none" stroke="#fff" stroke-width="1.5"/>',
    ]
    middle, bottom = CARD_WIDTH / 2, top + CARD_HEIGHT
    columns = []
    for slot in table.row:
        column = placed(0, top, river_card(slot.card))
        if slot.stones:
            column += placed(middle, bottom - 3, stones(slot.stones))
            column += label(middle, height - 10, counted(slot.stones, "stone"), anchor="middle")
        columns.append(column)
    if table.pile_top:
        under = range(min(table.pile_size - 1, 2), 0, -1)
        columns.append(
            "".join(box(3 * deep, top + 4 * deep, CARD_WIDTH, CARD_HEIGHT, PAPER) for deep in under)
            + placed(0, top, river_card(table.pile_top))
            + label(middle, height - 10, f"pile of {table.pile_size}", anchor="middle")
        )
    else:
        parts.append(placed(30 + ROW_SIZE * step, top, gap(CARD_WIDTH, CARD_HEIGHT)))
    for position, column in enumerate(columns):
        caption = label(middle, 22, f"take {position}", anchor="middle", bold=True)
        parts.append(placed(30 + position * step, 0, caption + column))
    return "".join(parts), height


def _stacks(stacks: Sequence[Stack]) -> Section:
    step = min(140, _WIDTH // len(stacks))
    left = (_WIDTH - step * len(stacks)) / 2
    width = min(CARD_WIDTH, step - 8)
    parts, most_lines = [], 0
    for index, stack in enumerate(stacks):
        column = label(width / 2, 13, f"build {stack.cost}", anchor="middle", bold=True)
        column += placed(
            0, 21, dam_card(stack.points[0], width) if stack.points else gap(width, 54)
        )
        rest = ", ".join(map(str, stack.points[1:]))
        lines = wrap(f"then {rest}", width // 6) if rest else []
        for row, line in enumerate(lines):
            column += label(width / 2, 91 + 14 * row, line, 12, anchor="middle", fill=FADED)
        most_lines = max(most_lines, len(lines))
        parts.append(placed(left + index * step + (step - width) / 2, 0, column))
    return "".join(parts), 80 + 14 * most_lines


def _players(table: Table, seats: Sequence[int], names: Names) -> Section:
    """One or two panels, side by side."""
    panels = [_player(table, seat, names) for seat in seats]
    height = max(tall for _, tall in panels)
    parts = []
    for seat, (drawing, _) in zip(seats, panels, strict=True):
        edge, line = (INK, 2.5) if seat_status(table, seat) else ("#cfc6ae", 1)
        frame = box(0, 0, _HALF, height, PAPER, edge, line)
        parts.append(placed(seat % 2 * (_WIDTH - _HALF), 0, frame + drawing))
    return "".join(parts), height


def _player(table: Table, seat: int, names: Names) -> Section:
    total = counted(score(table)[seat].total, "point")
    room = _HALF - 32 - 8 * len(total)
    title, deeper = heading(12, 24, seat_title(table, seat, names), 15, room)
    holdings, tall = _holdings(table, seat)
    points = label(_HALF - 12, 24, total, 15, anchor="end", bold=True)
    return title + points + placed(0, deeper, holdings), deeper + tall


def _holdings(table: Table, seat: int) -> Section:
    player, points = table.players[seat], score(table)[seat]
    parts = []
    tallies = [
        (DAM, counted(len(player.dams), "dam"), points.dam_points),
        (STONE, counted(player.stones, "stone"), points.stone_points),
        (CARD_ART[Card.GARBAGE], f"{player.garbage} garbage", -points.penalty),
    ]
    for column, (icon, amount, worth) in enumerate(tallies):
        x = 12 + 112 * column
        parts += [
            placed(x, 34, icon, 0.48),
            label(x + 35, 47, amount, 12),
            label(x + 35, 62, f"{worth:+}" if worth else 0, 12, bold=True),
        ]
    tokens, tall = _grid([dam_token(dam) for dam in player.dams], 10, 33.5, 26)
    parts.append(placed(12, 72, tokens))
    y = 86 + tall
    parts.append(label(12, y, f"Hand: {hand_summary(table, seat)}", 12, fill=FADED))
    if isinstance(table, View) and player.hand is None:
        hand, tall = _grid([card_back()] * min(table.players[seat].hand_size, 20), 20, 15.5, 56)
    else:
        hand, tall = _heap(player.hand or (), 8)
    parts.append(placed(12, y + 10, hand))
    return "".join(parts), y + 14 + tall


def _discards(cards: Sequence[Card]) -> Section:
    heap, height = _heap(cards, 17)
    caption = label(0, 12, f"Discards: {counted(len(cards), 'card')}", 12, fill=FADED)
    return caption + placed(0, 22, heap), 20 + height


def _footer(table: Table) -> Section:
    lines = wrap(edition_label(table.edition), 66)  # so that even square letters fit
    parts = [label(0, 10 + 14 * row, line, 11, fill=FADED) for row, line in enumerate(lines)]
    return "".join(parts), 14 * len(lines)


def _heap(cards: Sequence[Card], across: int) -> Section:
    copies = Counter(cards)
    down = 74 if len(copies) < len(cards) else 58
    return _grid([small_card(card, number) for card, number in copies.items()], across, 42.5, down)


def _grid(pieces: Sequence[str], across: int, step: float, down: int) -> Section:
    parts = [
        placed(index % across * step, index // across * down, piece)
        for index, piece in enumerate(pieces)
    ]
    return "".join(parts), (len(pieces) + across - 1) // across * down
