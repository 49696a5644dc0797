"""Scenes of the set-up."""

from collections.abc import Iterator
from typing import Any

import damit
from damit import Edition

from ..._model.constants import FEWEST_PLAYERS
from ..._rules.setup import shuffled
from .._cases import ESCAPED
from .rigging import SEATINGS
from .scene import Scene, playing

SEEDS = {
    "empty": ("", "the empty text is a seed"),
    "negative": ("-1", "a seed is text, sign and all"),
    "leading zeros": ("007", "a seed is not read as a number"),
    "exponent": ("1e3", "a seed is not read as a number"),
    "decimal point": ("1.0", "a seed is not read as a number"),
    "past 32 bits": ("4294967297", "a seed need not fit 32 bits"),
    "past a double": ("9007199254740993", "a seed does not survive being read as a double"),
    "past 64 bits": ("18446744073709551617", "a seed need not fit 64 bits"),
    "null": ("null", "a seed that looks like JSON is still text"),
    "lower case": ("beaver", "letter case matters in a seed"),
    "upper case": ("BEAVER", "letter case matters in a seed"),
    "spaces": (" 42 ", "a seed is not trimmed"),
    "colon": ("4:2", "a seed may hold a colon"),
    "placeholders": ("%d {0} $1", "a seed is not a format string"),
    "escapes": ('a"b\\c\n\t', "a seed may need escaping in JSON"),
    "composed": ("b\u00f3br", "a seed is hashed as UTF-8"),
    "decomposed": ("bo\u0301br", "a seed is not normalised"),
    "three bytes": ("\u6d77\u72f8", "a seed is hashed as UTF-8"),
    "four bytes": ("\U0001f9ab", "a seed is hashed as UTF-8, not as UTF-16 units"),
}
MORE_SEEDS = {
    "nul": ("a\0b", "a seed does not end at a NUL"),
    "controls": ("\x01\b\f\r\x1f\x7f", "a seed may hold any control character"),
    "escape as text": ("\\u0041\\n/\\", "a backslash in a seed is only a backslash"),
    "json as text": ('"},{"seed":[', "a seed that looks like JSON is still text"),
    "line end": ("42\r\n", "a seed is not trimmed"),
    "line separators": ("a\x85b\u2028c\u2029d", "only a newline ends a request"),
    "byte order mark": ("\ufeff42", "a seed keeps a byte order mark"),
    "last characters": ("\ufffd\uffff\U0010ffff", "a seed may hold any Unicode character"),
    "long and wide": ("\u6d77" * 3000, "a character may straddle two reads of the input"),
}
_EVERY_PLANE = "".join(map(chr, range(0x0ABC, 0x110000, 0x10000)))
BLOCK_EDGES = (52, 53, 54, 61, 62, 63, 117, 1000)  # lengths of seed
# Found by trying random words. Under each, two keys share their first four bytes: those of the two
# cards with these numbers, the lower key first. Both orders occur, so a sort that reads only part
# of each key goes wrong, whichever way it breaks ties.
CLOSE_KEYS = {
    "nxglbkgz": (36, 46),
    "vxglynls": (28, 27),
    "wxglsgia": (6, 62),
    "zxglygwb": (65, 4),
    "cyglozrz": (35, 56),
    "qyglwkye": (61, 28),
    "ryglcvux": (20, 5),
    "tyglmsoc": (64, 6),
    "oncepczk": (8, 1),
    "yncerxvw": (5, 23),
    "fpcelwvl": (23, 8),
    "hqceixpn": (14, 11),
    "uqceokag": (18, 19),
    "qyjbtnpc": (5, 2),
    "xfkbznhr": (2, 4),
    "mukbjmdd": (2, 0),
    "salbnskb": (5, 3),
}


def scenes(edition: Edition) -> Iterator[Scene]:
    mixed = shuffled(edition.cards, "deck")
    decks = {"mixed": mixed, "sorted": edition.cards, "reversed": edition.cards[::-1]}
    for name, deck in decks.items():
        yield _dealt(
            f"setup.river/{name} deck", "a deck is dealt in the order given", edition, deck
        )
    for players, first in SEATINGS:
        rule = "setup.first" if first else "setup.players"
        about = f"{players} play, and seat {first} is asked to start"
        yield _dealt(f"{rule}/seat {first} of {players}", about, edition, mixed, players, first)
    plain = {f"seed {seed}": (seed, "a plain seed") for seed in ("42", "0", "1")}
    long = {f"{n} letters": ("x" * n, "a seed may fill a block of SHA-256") for n in BLOCK_EDGES}
    for name, (seed, about) in (plain | SEEDS | long).items():
        yield _seeded(name, about, edition, seed)
    yield from rare_seeds(edition)


def rare_seeds(edition: Edition) -> Iterator[Scene]:
    for name, (seed, about) in MORE_SEEDS.items():
        yield _seeded(name, about, edition, seed)
    escaped = {name: SEEDS[name][0] for name in ("composed", "four bytes")}
    for name, seed in (escaped | {"every plane": _EVERY_PLANE}).items():
        yield _seeded(f"{name}{ESCAPED}", "JSON may write any character as escapes", edition, seed)
    cards = edition.cards
    for seed, (one, other) in CLOSE_KEYS.items():
        if max(one, other) < len(cards) and cards[one] != cards[other]:
            about = f"the keys of cards {one} and {other} share their first four bytes"
            yield _seeded(f"close keys {seed}", about, edition, seed)


def _dealt(
    name: str,
    about: str,
    edition: Edition,
    deck: tuple[damit.Card, ...],
    players: int = FEWEST_PLAYERS,
    first: int = 0,
) -> Scene:
    setup: dict[str, Any] = {"edition": edition, "players": players, "first": first, "deck": deck}
    return Scene(name, about, {"new_game": setup} | playing(damit.new_game(**setup), []))


def _seeded(name: str, about: str, edition: Edition, seed: str) -> Scene:
    setup = {"edition": edition, "players": FEWEST_PLAYERS, "first": 0, "seed": seed}
    return Scene(f"setup.shuffle/{name}", about, {"new_game": setup})
