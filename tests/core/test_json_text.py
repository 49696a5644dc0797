"""JSON text, however it was saved or mistyped."""

import json

import pytest

from damit import Edition, dumps, loads, to_data
from tests.core.tools import complaint, edition

BOX = edition(name='b\u00f3br \U0001f9ab \\" ' + "[{" * 20)
TEXT = json.dumps(to_data(BOX), indent=2, ensure_ascii=False)
MIB = 2**20


@pytest.mark.parametrize("bom", ["", "\ufeff"], ids=["plain", "bom"])
@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_file_saved_on_windows(bom, encoding):
    text = bom + TEXT.replace("\n", "\r\n")
    assert loads(text.encode(encoding) if encoding else text, Edition) == BOX


def test_dumps_writes_one_line_of_ascii():
    assert dumps(BOX).isascii()
    assert dumps(BOX).isprintable()
    assert loads(bytearray(dumps(BOX), "ascii"), Edition) == BOX


def test_a_document_may_have_exactly_one_mebibyte():
    full = TEXT + " " * (MIB - len(TEXT.encode()))
    assert loads(full, Edition) == loads(full.encode(), Edition) == BOX
    for source in (full + " ", full.encode() + b" ", " " * (MIB + 1)):
        assert complaint(loads, source, Edition) == "the document is over 1 MiB"


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"cost": 3', '"cost": 03'),
        ('"cost": 11', '"cost": 0011'),
        ('"stones": 4', '"stones": 04.0'),
        ("edition/1", "edition/1 "),
        ('"damit-', '"\xa0damit-'),
        *(("  ", f"{space} ") for space in "\xa0\u2003\u202f\u3000\u200b\u200e\ufeff"),
        ("\n", "\u2028"),
    ],
)
def test_a_slip_with_one_meaning_is_read(clean, typed):
    assert clean in TEXT
    assert loads(TEXT.replace(clean, typed).encode(), Edition) == BOX


def test_mending_a_slip_changes_no_text_and_no_other_number():
    box = edition(name='\\" 007\xa0\u200b', garbage=0, collectors=100)
    typed = json.dumps(to_data(box), ensure_ascii=False).replace('"garbage": 0', '"garbage": 00')
    assert loads(typed.replace('"stones": 4', '"stones": 40e-01'), Edition) == box


def test_a_stack_for_each_dam_card():
    cards = [{"cost": s.cost, "points": [points]} for s in BOX.stacks for points in s.points]
    assert complaint(loads, json.dumps(to_data(BOX) | {"stacks": cards}), Edition) == (
        "stacks: expected 1 to 9 stacks, got 15; the cards of one cost make one stack,"
        ' as in {"cost": 3, "points": [5, 4, 3]}'
    )


PLAIN = "save the file as plain text in UTF-8"
COMMA, COMMENT = "JSON allows no trailing comma", "JSON allows no comments"
QUOTES = 'JSON needs straight double quotes (")'
UNCLOSED = 'the line ends inside a text; close it with a straight double quote (")'
BAD_TEXTS = [
    ({}, "expected JSON as text or bytes, got an object"),
    ("", "line 1, column 1: the document is empty"),
    (b" \n ", "line 1, column 1: the document is empty"),
    ('{"a": 1,\r\n "b": 2 ,\r\n}', f"line 2, column 9: {COMMA}"),
    ("\ufeff [1,]", f"line 1, column 4: {COMMA}"),
    ("[1,}", f"line 1, column 3: {COMMA}"),
    ("[, ]", f"line 1, column 2: {COMMA}"),
    ("[1,\r2,\n// two\n3]", f"line 3, column 1: {COMMENT}"),
    ("[1 /* one */]", f"line 1, column 4: {COMMENT}"),
    ("# mine\n{}", f"line 1, column 1: {COMMENT}"),
    *(
        (f"{{{quote}a", f"line 1, column 2: {QUOTES}")
        for quote in "'\u2018\u2019\u201c\u201d\u201e"
    ),
    *((f'["a\u201d{end}]', f"line 1, column 5: {UNCLOSED}") for end in ("\n", "\r\n")),
    ('["a\t"]', 'line 1, column 4: not JSON at "\\t\\"]": Invalid control character'),
    ('{"a": [1,', "line 1, column 10: the document ends too soon"),
    ("[1 2]\n\n", """line 1, column 4: not JSON at "2]": Expecting ',' delimiter"""),
    ("[1}", """line 1, column 3: not JSON at "}": Expecting ',' delimiter"""),
    ('["a', 'line 1, column 2: not JSON at "\\"a": Unterminated string starting'),
    ("X1", 'line 1, column 1: not JSON at "X1": Expecting value'),
    ("\ud800", 'line 1, column 1: not JSON at "\\ud800": Expecting value'),
    (b'[\n"b\xf3br"]', "line 2, column 3: this is not UTF-8; " + PLAIN),
    (b'\xef\xbb\xbf"b\xf3br"', "line 1, column 3: this is not UTF-8; " + PLAIN),
    (b"X \xf3", "line 1, column 3: this is not UTF-8; " + PLAIN),
    (b"\xff\xfe1\x002", "line 1, column 2: this is not UTF-16-LE; " + PLAIN),
    (b"PK\3\4\x14\0\xe9", f"line 1, column 7: this is not UTF-8; {PLAIN}"),
    ("[\xa0007,\xa0]", f"line 1, column 6: {COMMA}"),
    ("[1\xa0000]", """line 1, column 6: not JSON at "0]": Expecting ',' delimiter"""),
    (TEXT.replace('"stones": 4', '"stones": -04'), "stones: must be from 0 to 20, got -4"),
    ("```json\n{}\n```", "line 1, column 1: remove the Markdown fence (```) from around the JSON"),
    ("[" * 32 + "]" * 32, "expected an object, got a list"),
    ("[" + "[],{}," * 40 + "1]", "expected an object, got a list"),
    ("[" * 33 + "]" * 33, "line 1, column 33: nested more than 32 deep"),
    ("[[]," + "[" * 32 + "]" * 33, "line 1, column 36: nested more than 32 deep"),
    ('{"":' * 100_000, "line 1, column 129: nested more than 32 deep"),
    (TEXT.replace('"stones": 4', '"stones": 4, "stones": 4'), "stones: this key is repeated"),
    (
        TEXT.replace('"stones": 4', '"stones": 4, "stones": 21'),
        "stones: must be from 0 to 20, got 21\nstones: this key is repeated",
    ),
    (TEXT.replace('"A": [', '"A": [1], "A": ['), "trees.A: this species is repeated"),
    (TEXT.replace('"stones": 4', '"stones": NaN'), "stones: expected an integer, got NaN"),
    (TEXT.replace('"stones": 4', '"stones": 1e999'), "stones: expected an integer, got Infinity"),
    (
        TEXT.replace('"stones": 4', '"stones": ' + "9" * 5000),
        "stones: must be from 0 to 20, got a huge number",
    ),
]


@pytest.mark.parametrize(("source", "message"), BAD_TEXTS, ids=range(len(BAD_TEXTS)))
def test_an_error_gives_the_place_and_the_cause(source, message):
    assert complaint(loads, source, Edition) == message
