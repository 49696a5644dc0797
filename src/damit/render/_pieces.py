"""The pieces of the game as SVG, each drawn from its top left corner at (0, 0).

Nothing here has an id, a class or a style sheet, so pictures that share a page cannot clash.
"""

from html import escape
from string import ascii_uppercase
from textwrap import wrap

from damit import Card, Dam

from ._words import kind

INK = "#2f2a24"
PAPER = "#fffdf6"
FADED = "#6a6257"
WOOD = "#f1dfb8"
CARD_WIDTH, CARD_HEIGHT = 108, 144

_NARROW, _WIDE = 0.58, 1.1  # the width of a letter, as a share of the font's size
_WIDE_ASCII = ascii_uppercase + "mw@%&"
_BARK, _FUR = "#8a5a34", "#a56a3a"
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


# The drawings, each in a square of 60 units. They differ in outline, so colour is never needed.


def _shape(outline: str, fill: str) -> str:
    return f'<path d="{outline}" fill="{fill}"/>'


def _lines(outline: str) -> str:
    return f'<path d="{outline}" fill="none" stroke-width="1"/>'


def _disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def _drawing(*parts: str) -> str:
    pen = f'stroke="{INK}" stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round"'
    return f"<g {pen}>{''.join(parts)}</g>"


# By the first letter of a card's code.
CARD_ART = {
    "A": _drawing(  # flat umbrellas on a forked trunk
        _shape("M26 58Q29 46 26 41L12 28h5l11 9 1-19h4l-1 21 13-12h4L33 44q-1 7 2 14z", _BARK),
        _shape("M9 19q0-7 10-7 4-6 13-4 9-2 13 4 8 1 8 7-22 4-44 0z", "#b4c24e"),
        _shape("M1 29q1-6 8-6 6-3 10 1 5 1 5 5-12 3-23 0z", "#b4c24e"),
        _shape("M37 29q0-5 6-5 5-3 9 0 7 0 7 5-11 3-22 0z", "#b4c24e"),
    ),
    "B": _drawing(  # a slim crown on a striped trunk
        _shape("M30 1q8 4 8 12 6 6 3 13 4 11-6 15H25q-10-4-6-15-3-7 3-13 0-8 8-12z", "#d5e07a"),
        _shape("M26 58l2-26-4-7 1-1 4 4 1-13 2 17 4-5 1 1-5 9 2 21z", "#fff"),
        _lines("M27 53h3M33 49h-3M27 45h3M32 40h-2"),
    ),
    "C": _drawing(  # a beaver with a sack
        _shape("M21 54Q3 59 2 44q0-11 8-9 6 2 11 12z", "#6b452a"),
        _lines("M4 41l10 12M8 37l10 13M3 47l9-9M7 52l8-11"),
        _shape("M17 52q-3-20 13-24 16 4 13 24-1 6-13 6t-13-6z", _FUR),
        _shape("M23 51q0-12 7-13 7 1 7 13-7 6-14 0z", "#e6c79c"),
        _shape("M47 39l-3-6 5 2 5-2-3 6q9 6 8 14-1 5-10 5t-10-5q-1-8 8-14z", "#e9d8a6"),
        _shape("M38 37q6-2 12 1 2 3-2 4-7 2-10-1z", _FUR),
        _disc(19, 8, 4, "#6b452a"),
        _disc(41, 8, 4, "#6b452a"),
        _shape("M15 22Q15 4 30 4t15 18q0 11-15 11T15 22z", _FUR),
        _shape("M26.5 25h7v8h-7zM30 25v8", "#fff"),
        _shape("M30 19q-9-1-9 4t9 2q9 3 9-2t-9-4z", "#e6c79c"),
        _shape("M27 18h6l-3 4z", INK),
        _disc(23.5, 14, 1.2, INK),
        _disc(36.5, 14, 1.2, INK),
    ),
    "E": _drawing(  # a fan on a vase of branches
        _shape("M26 58q3-14-1-20L14 24h5l9 12V22h4v14l9-12h5L35 38q-4 6-1 20z", _BARK),
        _shape(
            "M13 29Q2 22 6 13 9 5 18 6q5-5 12-4 7-1 12 4 9-1 12 7 4 9-7 16-7-5-17-5t-17 5z",
            "#6fb06a",
        ),
        _lines("M19 20l-4-7M30 18v-9M41 20l4-7"),
    ),
    "G": _drawing(  # a bottle and an open tin
        _shape("M14 5h8v13q6 4 6 11v26q0 3-3 3H11q-3 0-3-3V29q0-7 6-11z", "#8fb5ad"),
        _shape("M13 2h10v5H13zM8 34h20v13H8z", "#eee"),
        _shape("M53 33q4-14-5-17-7 6 5 17z", "#ddd"),
        _shape("M31 34q11-5 23 0l-2 11 2 10q-12 6-23 0z", "#aab0b6"),
        _shape("M31 34q11-5 23 0-12 5-23 0z", "#555"),
        _lines("M31 42q11 5 21 0M31 49q11 5 21 0M35 26q-3-3 0-6t0-6M41 24q-3-3 0-6t0-6"),
    ),
    "M": _drawing(  # a crown like its own leaf
        _shape("M27 58l1-18h4l1 18z", _BARK),
        _shape(
            "M30 1l5 10 5-2-2 14 8-7 2 4 9-1-4 10 3 3-14 8 2 6-14-3-14 3 2-6-14-8 3-3-4-10 9 1"
            " 2-4 8 7-2-14 5 2z",
            "#e2743a",
        ),
        _lines("M30 43V15M30 39L13 27M30 39l17-12"),
    ),
    "O": _drawing(  # a broad cloud on a stout trunk
        _shape("M19 58q7-6 5-20h12q-2 14 5 20z", _BARK),
        _shape(
            "M14 40A8 8 0 0 1 5 27a8 8 0 0 1 6-13 9 9 0 0 1 12-7 9 9 0 0 1 14 0 9 9 0 0 1 12 7"
            " 8 8 0 0 1 6 13 8 8 0 0 1-9 13 9 9 0 0 1-16 1 9 9 0 0 1-16-1z",
            "#4f9445",
        ),
        _lines("M14 25q3 4 7 2M26 16q4 4 8 0M38 28q4 3 8-1M25 32q3 3 6 1"),
    ),
    "P": _drawing(  # three tiers
        _shape("M27 58V48h6v10z", _BARK),
        _shape("M30 24l22 26H8z", "#2f7d62"),
        _shape("M30 12l17 24H13z", "#2f7d62"),
        _shape("M30 1l12 21H18z", "#2f7d62"),
    ),
    "W": _drawing(  # a dome that hangs to the ground
        _shape("M25 58q3-12 2-32h6q-1 20 2 32z", _BARK),
        _shape(
            "M4 52Q1 6 30 5q29 1 26 47-4-2-5-9l-3 11q-4-4-4-13l-4 8q-3-8-4-17l-6 5-6-5q-1 9-4 17"
            "l-4-8q0 9-4 13L9 43q-1 7-5 9z",
            "#9ccb8f",
        ),
        _lines("M21 13Q10 22 9 43M25 15q-8 9-9 26M39 13q11 9 12 30M35 15q8 9 9 26M30 14v14"),
    ),
}

STONE = _drawing(
    '<path d="M6 36Q7 14 29 11q24 0 26 22 0 17-25 17Q7 50 6 36z" fill="#b9bcc0" stroke-width="4"/>',
    '<path d="M18 29q3-8 12-8" fill="none" stroke="#fff" stroke-width="5"/>',
)

DAM = _drawing(  # log ends, piled in the water
    _shape("M0 58V42q5-5 10 0t10 0 10 0 10 0 10 0 10 0v16z", "#a9d6e5"),
    *(
        _disc(x, y, 7.5, _BARK) + _disc(x, y, 4.5, "#e9cf9f")
        for y, row in ((49, (15, 30, 45)), (36, (22.5, 37.5)), (23, (30,)))
        for x in row
    ),
)
