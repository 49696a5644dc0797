"""The text and SVG pictures."""

import importlib
import io
import itertools
import os
import re
from functools import partial
from random import Random
from xml.etree import ElementTree

import attrs
import pytest
from PIL import Image

import damit
from damit import Take, render
from tests.core.test_documents import subclassed
from tests.core.tools import complaint
from tests.support import RECORD, ROOT

NASTY = '</text><script>alert(1)</script>]]>&amp;"\x1b[2J\x9b\x00\r\n\u202e\uffff'.ljust(100, "W")
HUGE = damit.Edition(
    name=NASTY,
    trees=dict.fromkeys("ABEMOPW", (1, 2, 3) * 12),
    collectors=24,
    garbage=24,
    stones=20,
    stacks=[damit.Stack(cost, (999,) * 20) for cost in range(13, 22)],
)
EXTREME = damit.arrange(
    players=4,
    edition=HUGE,
    hands=[[card for card in HUGE.cards if card != "G"][:270], [], [], []],
    garbage=[0, 20, 0, 0],
    built=[[], [13] * 20 + [14] * 19, [], []],
    row_stones=[80],
)
PILE = "P3 A1 A2 A2 A3 B1 B2 B3 C C C C C C E1 E1 E2 G G G G G G G M2 M3 O1 O2 P1 P1 W1"
MIDGAME = damit.arrange(
    players=4,
    to_move=1,
    hands=[
        ["A1", "E2", "O1"],
        ["A3", "B2", "C", "E3", "M1", "M1"],
        ["P2"],
        ["B1", "C", "W1", "W3"],
    ],
    stones=[2, 5, 3, 2],
    garbage=[1, 0, 2, 0],
    built=[[7], [5, 3], [9], [5]],
    row=["G", "W2", "C", "O3"],
    row_stones=[3, 1],
    pile=PILE.split(),
)
FINISHED = damit.replay(RECORD)[-1]


def svg_lines(table, **options):
    texts = ElementTree.fromstring(render.svg(table, **options).encode()).iterfind(".//{*}text")
    return [element.text for element in texts]


def svg_words(table, **options):
    return "\n".join(svg_lines(table, **options))


each_picture = pytest.mark.parametrize("words", [render.text, svg_words])


def test_text_shows_the_whole_table():
    assert render.text(damit.view(MIDGAME, 1)) == TABLE


TABLE = """\
Seat 1 to move

   take 0        take 1        take 2        take 3        take 4
+-----------+ +-----------+ +-----------+ +-----------+ +-----------+
|     G     | |    W2     | |     C     | |    O3     | |    P3     |
|  garbage  | |  willow   | | collector | |    oak    | |   pine    |
+-----------+ +-----------+ +-----------+ +-----------+ +-----------+
  3 stones       1 stone                                 pile of 31

Dam cost     3     5     7     9    11
Points       4     6    10    13    17
             3           9    12    16
                                    15

Seat 0
  Score: 11 = dams 11 (+11), 2 stones (+1), 1 garbage (-1)
  Hand:  3 cards, hidden
Seat 1 (you), to move
  Score: 15 = dams 8 5 (+13), 5 stones (+2), no garbage
  Hand:  A3 B2 C E3 M1 M1 (6 cards)
Seat 2
  Score: 12 = dams 14 (+14), 3 stones (+1), 2 garbage (-3)
  Hand:  1 card, hidden
Seat 3
  Score: 8 = dams 7 (+7), 2 stones (+1), no garbage
  Hand:  4 cards, hidden

Discards: B3 C C C E3 G M2 M3 O2 O3 P2 P3 W2 W3
Edition "provisional-2": provisional numbers, not the publisher's"""


def test_svg_shows_the_whole_table():
    assert " | ".join(svg_lines(damit.view(MIDGAME, 1))).startswith(
        "Seat 1 to move | take 0 | G | garbage | 3 stones | take 1 | W2 | willow | 1 stone"
        " | take 2 | C | collector | take 3 | O3 | oak | take 4 | P3 | pine | pile of 31"
        " | build 3 | 4 | points | then 3 | build 5 | 6 | points | build 7 | 10 | points | then 9"
        " | build 9 | 13 | points | then 12 | build 11 | 17 | points | then 16, 15"
        " | Seat 0 | 11 points | 1 dam | +11 | 2 stones | +1 | 1 garbage | -1 | 11"
        " | Hand: 3 cards, hidden"
        " | Seat 1 (you), to move | 15 points | 2 dams | +13 | 5 stones | +2 | 0 garbage | 0"
        " | 8 | 5 | Hand: 6 cards | A3 | B2 | C | E3 | M1 | \N{MULTIPLICATION SIGN}2 | Seat 2"
    )


def test_a_screen_reader_is_told_what_the_picture_shows():
    root = ElementTree.fromstring(render.svg(damit.view(MIDGAME, 1)))
    assert (root.get("role"), root.get("aria-label")) == ("img", "Seat 1 to move")
    said = " ".join(root.find("{*}desc").text.split())
    assert said.startswith(
        "Take 0: garbage, 3 stones. Take 1: willow W2, 1 stone. Take 2: collector, 0 stones."
        " Take 3: oak O3, 0 stones. Take 4: pine P3, 0 stones. Pile: 31 cards."
        " Build 3: 4 points, then 3 points. Build 5: 6 points. Build 7: 10 points, then 9 points."
    )
    assert said.endswith(" ".join(". ".join(filter(None, TABLE.splitlines()[14:])).split()) + ".")


def test_the_picture_in_the_docs_is_fresh():
    """To draw it again, run this test with DAMIT_REDRAW=1."""
    file, picture = ROOT / "docs" / "position.svg", render.svg(damit.view(MIDGAME, 1)) + "\n"
    if os.environ.get("DAMIT_REDRAW"):
        file.write_text(picture, "utf-8")
    assert file.read_text("utf-8") == picture


@pytest.mark.parametrize("draw", [render.text, render.svg])
def test_only_a_state_shows_other_hands_and_nothing_shows_the_pile(draw):
    seen = damit.view(MIDGAME, 1)
    other = damit.determinize(seen, seed=1)
    assert draw(other) != draw(MIDGAME)
    assert draw(damit.view(other, 1)) == draw(seen)
    top, *below = MIDGAME.pile
    assert draw(attrs.evolve(MIDGAME, pile=(top, *reversed(below)))) == draw(MIDGAME)


@each_picture
def test_a_hand_shows_to_its_seat_and_with_open_hands(words):
    state = damit.arrange(hands=[["W3"], []])
    assert "W3" in words(damit.view(state, 0))
    assert "W3" in words(damit.view(state, None, open_hands=True))
    assert "W3" not in words(damit.view(state, 1)) + words(damit.view(state, None))


@each_picture
@pytest.mark.parametrize(
    ("parts", "headline"),
    [
        ({"built": [[], [3], []]}, "seat 1 wins with 7 points\n"),
        ({"hands": [[], [], ["O1"]]}, "seat 2 wins with 2 points, on the tie-break\n"),
        ({"garbage": [0, 1, 0]}, "seats 0 and 2 share the win with 2 points\n"),
        ({}, "seats 0, 1 and 2 share the win with 2 points\n"),
    ],
)
def test_a_finished_game_names_its_winners(words, parts, headline):
    state = damit.arrange(players=3, pile=[], **parts)
    assert words(state).startswith(f"Game over: {headline}")
    assert words(state).count(", winner") == len(damit.winners(state))
    assert "to move" not in words(state)


@each_picture
@pytest.mark.parametrize("built_in", [damit.PROVISIONAL, damit.PROVISIONAL_2])
def test_the_built_in_numbers_are_labelled_under_any_name(words, built_in):
    def labelled(**changes):
        edition = attrs.evolve(built_in, **changes)
        return "provisional numbers, not the publisher's" in words(damit.arrange(edition=edition))

    assert labelled()
    assert labelled(name="real")
    assert labelled(garbage=6)
    assert not labelled(trees={"O": [3]})


@each_picture
def test_a_name_stays_text(words):
    shown = "".join(words(EXTREME).split())
    assert shown.isprintable()
    assert r'</text><script>alert(1)</script>]]>&amp;"\x1b[2J\x9b\x00\r\n\u202e\uffffWW' in shown


@each_picture
@pytest.mark.parametrize(
    "name",
    [
        "\u0633\u06af\u200c\u0622\u0628\u06cc\u200f",  # "beaver" in Persian, with its joiner
        "Le\xa0Castor\u202f!",
        "\U0001f43b\u200d\u2744\ufe0f \U0001fae9",  # emoji, one of them newer than Python 3.11
    ],
)
def test_a_name_in_any_script_is_shown_as_typed(words, name):
    state = damit.arrange(edition=attrs.evolve(damit.PROVISIONAL, name=name))
    assert f'Edition "{name}"' in words(state)
    assert words(state, names=[name, "Heron"]).startswith(f"{name} to move\n")


@each_picture
def test_names_stand_for_seats(words):
    shown = words(damit.view(MIDGAME, 1), names=["Otter", "Heron", "", "Vole"])
    titles = [line for line in shown.splitlines() if re.match("Otter|Heron|Seat|Vole", line)]
    assert titles == ["Heron to move", "Otter", "Heron (you), to move", "Seat 2", "Vole"]


@each_picture
@pytest.mark.parametrize(
    ("garbage", "headline"),
    [([1, 0, 1], "Heron wins"), ([0, 0, 0], "otter, Heron and seat 2 share the win")],
)
def test_names_stand_for_winners(words, garbage, headline):
    state = damit.arrange(players=3, pile=[], garbage=garbage)
    shown = " ".join(words(state, names=["otter", "Heron", ""]).split())
    assert shown.startswith(f"Game over: {headline} with 2 points")


def test_a_players_name_stays_text_and_a_long_one_is_wrapped():
    names = [NASTY, "Heron"]
    state = damit.arrange()
    spelled = r'</text><script>alert(1)</script>]]>&amp;"\x1b[2J\x9b\x00\r\n\u202e\uffff'
    for shown in (render.text(state, names=names), svg_words(state, names=names)):
        assert "".join(shown.split()).count(spelled + "W" * NASTY.count("W")) == 2
        assert max(map(len, shown.splitlines())) < 80
    root = ElementTree.fromstring(render.svg(state, names=names).encode())
    assert root.get("aria-label").startswith(spelled)
    assert all(y <= int(root.get("height")) for _, y in corners(root))


@pytest.mark.parametrize(
    "call", [render.text, render.svg, partial(render.describe, action=Take(0))]
)
@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["Otter"], "names: expected a name for each of the 2 seats, got 1"),
        (itertools.repeat("Otter"), "names: expected a name for each of the 2 seats, got more"),
        ("NS", 'names: expected a list, got "NS"'),
        (["Otter", 1], "names[1]: expected text, got 1"),
    ],
)
def test_bad_names_are_refused(call, names, message):
    assert complaint(call, damit.arrange(), names=names) == message


def test_a_subclass_is_drawn_as_its_base():
    for table in (MIDGAME, damit.view(MIDGAME, 1)):
        for draw in (render.text, render.svg, partial(render.describe, action=Take(0))):
            assert draw(subclassed(table)) == draw(table)


@pytest.mark.once
@pytest.mark.parametrize("converter", ["cairosvg", "resvg_py"])
def test_the_svg_becomes_a_png(converter):
    module, picture = importlib.import_module(converter), render.svg(MIDGAME)
    png = module.svg2png(picture) if converter == "cairosvg" else module.svg_to_bytes(picture)
    image = Image.open(io.BytesIO(png)).convert("RGB")
    root = ElementTree.fromstring(picture)
    assert image.size == (int(root.get("width")), int(root.get("height")))
    assert image.getpixel((24, 260)) == (0xBF, 0xE0, 0xEA)  # the river
    assert image.getpixel((380, image.height - 3)) == (0xF3, 0xEE, 0xDD)  # the table
    assert len(image.crop((16, 16, 160, 40)).getcolors(4000)) > 1, "the headline is missing"


def tables():
    """Of the largest edition, the smallest, and the default."""
    stacks = [damit.Stack(1, (0,))]
    tiny = damit.Edition(name="", trees={}, collectors=0, garbage=5, stones=0, stacks=stacks)
    yield from (EXTREME, damit.view(EXTREME, None), MIDGAME, FINISHED, damit.view(FINISHED, 0))
    rng = Random(0)
    for edition in (tiny, HUGE):
        state = damit.new_game(3, seed=0, edition=edition)
        yield state
        while not damit.is_over(state):
            state = damit.apply(state, rng.choice(damit.legal_actions(state)))
        yield state


@pytest.mark.parametrize("table", list(tables()))
def test_any_table_fits_and_keeps_to_itself(table):
    text = render.text(table)
    assert text.isascii()
    assert max(map(len, text.splitlines())) < 80

    root = ElementTree.fromstring(render.svg(table).encode())
    tags = {element.tag.partition("}")[2] for element in root.iter()}
    assert tags <= {"svg", "desc", "g", "rect", "circle", "path", "text"}
    assert not {"id", "class", "href"} & {key for element in root.iter() for key in element.attrib}
    for x, y in corners(root):
        assert 0 <= x <= int(root.get("width"))
        assert 0 <= y <= int(root.get("height"))


def corners(element, x=0.0, y=0.0):
    """The far corner of every box, and the anchor of every text."""
    if move := element.get("transform"):
        right, down = map(float, move.removeprefix("translate(").partition(")")[0].split())
        x, y = x + right, y + down
    if "x" in element.attrib:
        left, top, wide, tall = (float(element.get(k, 0)) for k in ("x", "y", "width", "height"))
        yield x + left + wide, y + top + tall
    for child in element:
        yield from corners(child, x, y)


def test_a_notebook_gets_the_svg():
    for table in (MIDGAME, damit.view(MIDGAME, 0)):
        assert table._repr_svg_() == render.svg(table)


@pytest.mark.parametrize("draw", [render.text, render.svg])
@pytest.mark.parametrize("bad", [None, "state", RECORD, damit.State])
def test_anything_else_is_refused(draw, bad):
    with pytest.raises(damit.InvalidDataError) as caught:
        draw(bad)
    assert caught.value.path == "state_or_view"
