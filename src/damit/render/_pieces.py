"""The pieces of the game as SVG, each drawn from its top left corner at (0, 0).

Nothing here has an id, a class or a style sheet, so pictures that share a page cannot clash.
"""

from html import escape
from string import ascii_uppercase
from textwrap import wrap

from damit import Card, Dam

from ._art import CARD_ART, DAM, INK, STONE
from ._words import kind

PAPER = "#fffdf6"
FADED = "#6a6257"
WOOD = "#f1dfb8"
CARD_WIDTH, CARD_HEIGHT = 108, 144

_NARROW, _WIDE = 0.58, 1.1  # the width of a letter, as a share of the font's size
_WIDE_ASCII = ascii_uppercase + "mw@%&"
_FACES = {Card.COLLECTOR: "#fdf0d2", Card.GARBAGE: "#e3e1de"}


def label(
    x: float,
    y: float,
    words: object,
    size: int = 13,
    *,
    anchor: str = "start",
    bold: bool = False,
    fill: str = INK,
) -> str:
    """Text on the baseline `y`."""
    weight = "bold" if bold else "normal"
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" font-weight="{weight}"'
        f' text-anchor="{anchor}" fill="{fill}">{escape(str(words), quote=False)}</text>'
    )


def heading(x: float, y: float, words: str, size: int, width: float) -> tuple[str, int]:
    """Bold text from the baseline `y` down, and the height of its lines after the first."""
    for letters in range(int(width / size / _NARROW), 0, -1):
        lines = wrap(words, letters, break_on_hyphens=False)
        if all(size * _ems(line) <= width for line in lines):
            break
    step = size + 4
    parts = [label(x, y + step * row, line, size, bold=True) for row, line in enumerate(lines)]
    return "".join(parts), step * (len(lines) - 1)


def _ems(line: str) -> float:
    """A generous guess at the width of a line, since the viewer chooses the font."""
    narrow = [letter for letter in line if " " <= letter <= "z" and letter not in _WIDE_ASCII]
    return _NARROW * len(narrow) + _WIDE * (len(line) - len(narrow))


def box(
    x: float, y: float, width: float, height: float, fill: str, edge: str = INK, line: float = 1
) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="6" fill="{fill}"'
        f' stroke="{edge}" stroke-width="{line:g}"/>'
    )


def gap(width: float, height: float) -> str:
    """Where a pile or a stack was."""
    outline = f'<g stroke-dasharray="5 4">{box(0, 0, width, height, "none", FADED)}</g>'
    return outline + label(width / 2, height / 2 + 4, "empty", anchor="middle", fill=FADED)


def placed(x: float, y: float, content: str, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{content}</g>'


def river_card(card: Card) -> str:
    pips = [
        f'<circle cx="{CARD_WIDTH - 14 - 12 * pip}" cy="17" r="4" fill="{INK}"/>'
        for pip in range(card.build_value)
    ]
    return "".join(
        [
            box(0, 0, CARD_WIDTH, CARD_HEIGHT, _FACES.get(card, PAPER), line=1.5),
            label(9, 24, card, 19, bold=True),
            *pips,
            placed(12, 33, CARD_ART[card[0]], 1.4),
            label(CARD_WIDTH / 2, 134, kind(card), anchor="middle"),
        ]
    )


def small_card(card: Card, copies: int) -> str:
    """36 by 52. Several copies are one card with a count."""
    face = _FACES.get(card, PAPER)
    front = "".join(
        [
            box(0, 0, 36, 52, face),
            placed(3, 4, CARD_ART[card[0]], 0.5),
            label(18, 47, card, 12, anchor="middle", bold=True),
        ]
    )
    if copies == 1:
        return front
    count = label(18, 65, f"\N{MULTIPLICATION SIGN}{copies}", 11, anchor="middle")
    return box(3, -3, 36, 52, face) + front + count


def card_back() -> str:
    waves = "".join(f"M6 {y}q3-4 6 0t6 0 6 0 6 0" for y in (16, 26, 36))
    return box(0, 0, 36, 52, "#4f8fa8") + f'<path d="{waves}" fill="none" stroke="{PAPER}"/>'


def dam_card(points: int, width: float) -> str:
    """54 high. A narrow one has no room for the drawing."""
    art, middle = (placed(8, 3, DAM, 0.75), 80.0) if width >= CARD_WIDTH else ("", width / 2)
    return "".join(
        [
            box(0, 0, width, 54, WOOD, line=1.5),
            art,
            label(middle, 29, points, 22, anchor="middle", bold=True),
            label(middle, 45, "point" if points == 1 else "points", 11, anchor="middle"),
        ]
    )


def dam_token(dam: Dam) -> str:
    """30 by 22."""
    return box(0, 0, 30, 22, WOOD) + label(15, 15.5, dam.points, 12, anchor="middle", bold=True)


def stones(number: int) -> str:
    """A line of stones centred on x = 0. Past six, only the count beside it grows."""
    shown = min(number, 6)
    return "".join(placed(16 * each - 8 * shown - 4, 0, STONE, 0.4) for each in range(shown))
