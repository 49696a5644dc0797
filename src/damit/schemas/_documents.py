"""The schemas of the four documents, and short ways to write JSON Schema."""

from collections.abc import Iterator, Mapping
from typing import Any

from .._formats.documents import FORMATS
from .._model.cards import SPECIES, Card
from .._model.constants import (
    FEWEST_PLAYERS,
    HIGHEST_COST,
    HIGHEST_COST_NAMED,
    HIGHEST_TREE_VALUE,
    LONGEST_NAME,
    MOST_CARDS,
    MOST_CARDS_NAMED,
    MOST_IN_A_RECORD,
    MOST_IN_A_STACK,
    MOST_PLAYERS,
    MOST_POINTS,
    MOST_STACKS,
    MOST_STONES,
    ROW_SIZE,
)
from .._model.edition import Edition
from .._model.errors import Reason
from .._model.record import Record
from .._model.state import State, View

Json = dict[str, Any]

TEXT: Json = {"type": "string"}
FLAG: Json = {"type": "boolean"}

_DEFINITIONS = "#/$defs/"


def integer(low: int, high: int | None = None) -> Json:
    schema = {"type": "integer", "minimum": low}
    return schema if high is None else schema | {"maximum": high}


def array(items: Json, fewest: int, most: int) -> Json:
    return {"type": "array", "items": items, "minItems": fewest, "maxItems": most}


def short_array(items: Json, fewest: int, most: int) -> Json:
    """The same as `array`, but without `maxItems`.

    Where that is small, json-schema-to-typescript writes out a tuple type for every length.
    """
    return {"type": "array", "items": items, "minItems": fewest, "not": {"minItems": most + 1}}


def exactly(**properties: Json) -> Json:
    """An object with these keys and no others."""
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def one_of_texts(*texts: str) -> Json:
    return TEXT | {"enum": [str(text) for text in texts]}


def or_null(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


def described(description: str, schema: Json) -> Json:
    return {"description": description, **schema}


def ref(name: str) -> Json:
    return {"$ref": _DEFINITIONS + name}


def referred_to(schema: Json) -> str:
    """The name that `ref` was given; empty for any other schema."""
    return str(schema.get("$ref", "")).removeprefix(_DEFINITIONS)


def parts_used(schema: Json, parts: Mapping[str, Json]) -> list[str]:
    """The names of the parts that a schema refers to, directly or through other parts."""
    direct = set(_references(schema))
    return sorted(direct.union(*(parts_used(parts[name], parts) for name in direct)))


def _references(schema: object) -> Iterator[str]:
    if isinstance(schema, dict):
        if name := referred_to(schema):
            yield name
        schema = list(schema.values())
    if isinstance(schema, list):
        for item in schema:
            yield from _references(item)


SEAT = integer(0, MOST_PLAYERS - 1)
CARDS = array(ref("Card"), 0, MOST_CARDS)

_COUNT = integer(0, MOST_CARDS)
_COST = integer(1, HIGHEST_COST)
_POINTS = integer(0, MOST_POINTS)
_STONES = integer(0, MOST_PLAYERS * MOST_STONES)


def definitions() -> dict[str, Json]:
    return _words() | _parts() | _whole_documents()


def _words() -> dict[str, Json]:
    tree = f"[{''.join(SPECIES)}][1-{HIGHEST_TREE_VALUE}]"
    cards = f"( ({tree}|{Card.COLLECTOR}|{Card.GARBAGE})){{0,{MOST_CARDS_NAMED}}}"
    take = f"take [0-{ROW_SIZE}]( dispose)?"
    cost = f"[1-9][0-9]{{0,{len(str(HIGHEST_COST_NAMED)) - 1}}}"
    return {
        "Card": described(
            "A river card: a tree as its species letter and value, C for a collector, or G for"
            " garbage.",
            one_of_texts(*Card),
        ),
        "Action": described(
            'An action in notation: "take 2", "take 2 dispose" or "build 7 B2 C O3".',
            TEXT | {"pattern": f"^({take}|build {cost}{cards})$"},
        ),
        "Take": described(
            'A take in notation: "take 2", or "take 2 dispose".',
            TEXT | {"pattern": f"^{take}$", "examples": ["take 0"]},
        ),
        "Build": described(
            'A build in notation, with the cost and then the cards: "build 7 B2 C O3".',
            TEXT | {"pattern": f"^build {cost}{cards}$", "examples": ["build 7 B2 C O3"]},
        ),
        "Reason": described("Why an action is illegal.", one_of_texts(*Reason)),
    }


def _parts() -> dict[str, Json]:
    public = {
        "stones": _STONES,
        "dams": described(
            "In the order built.", array(ref("Dam"), 0, MOST_STACKS * MOST_IN_A_STACK)
        ),
        "garbage": described("How many garbage cards the player has kept.", _COUNT),
    }
    values = array(integer(1, HIGHEST_TREE_VALUE), 0, MOST_CARDS)
    return {
        "Trees": described(
            "For each species letter, the values of its cards.",
            exactly(**dict.fromkeys(SPECIES, values)) | {"required": []},
        ),
        "Slot": described(
            "A card in the river, with the stones that lie on it.",
            exactly(card=ref("Card"), stones=_STONES),
        ),
        "Stack": described(
            "The dam cards of one cost, with the points of each, top first.",
            exactly(cost=_COST, points=short_array(_POINTS, 0, MOST_IN_A_STACK)),
        ),
        "FullStack": described(
            "A stack as the game starts with it, so never empty.",
            exactly(cost=_COST, points=short_array(_POINTS, 1, MOST_IN_A_STACK)),
        ),
        "Dam": described("A dam card that a player has won.", exactly(cost=_COST, points=_POINTS)),
        "Player": described("What one seat has.", exactly(hand=CARDS, **public)),
        "PlayerView": described(
            "A player as a view shows them. A hidden hand is null.",
            exactly(hand=or_null(CARDS), hand_size=_COUNT, **public),
        ),
        "Score": described(
            "One seat's points. The total is dam_points + stone_points - penalty.",
            exactly(
                dam_points=integer(0),
                stone_points=integer(0),
                penalty=integer(0),
                total={"type": "integer"},
            ),
        ),
        "Outcome": described(
            "What an action does. None of it is secret.",
            exactly(
                seat=SEAT,
                name=described("The name of the seat, if names were given.", or_null(TEXT)),
                action=ref("Action"),
                card_taken=or_null(ref("Card")),
                stones_paid=_STONES,
                stones_gained=_STONES,
                cards_discarded=CARDS,
                dam_won=or_null(ref("Dam")),
                ends_game=FLAG,
                text=described("The same in an English sentence, for a log.", TEXT),
            ),
        ),
    }


def _whole_documents() -> dict[str, Json]:
    table = {
        "edition": ref("Edition"),
        "to_move": described("The seat whose turn it is.", SEAT),
        "row": described("By position, from 0.", array(ref("Slot"), ROW_SIZE, ROW_SIZE)),
        "stacks": described(
            "The dam cards not yet won, by ascending cost.",
            short_array(ref("Stack"), 1, MOST_STACKS),
        ),
        "discard": described("The cards played in dams and disposed of.", CARDS),
    }
    return {
        "Edition": _document(
            Edition,
            "What is in the box: the numbers on the cards.",
            name=TEXT | {"maxLength": LONGEST_NAME},
            trees=ref("Trees"),
            collectors=_COUNT,
            garbage=_COUNT,
            stones=described("How many each player starts with.", integer(0, MOST_STONES)),
            stacks=short_array(ref("FullStack"), 1, MOST_STACKS),
        ),
        "State": _document(
            State,
            "A game at one moment, secrets included.",
            **table,
            pile=described("The cards to come, top first.", CARDS),
            players=array(ref("Player"), FEWEST_PLAYERS, MOST_PLAYERS),
        ),
        "View": _document(
            View,
            "What one seat sees of a game.",
            **table,
            seat=described("Who is looking; null for a spectator.", or_null(SEAT)),
            pile_top=or_null(ref("Card")),
            pile_size=described("How many cards the pile has, with its top card.", _COUNT),
            players=array(ref("PlayerView"), FEWEST_PLAYERS, MOST_PLAYERS),
        ),
        "Record": _document(
            Record,
            "A game as its start and its actions.",
            start=ref("State"),
            actions=array(ref("Action"), 0, MOST_IN_A_RECORD),
        ),
    }


def _document(cls: type, description: str, /, **properties: Json) -> Json:
    return described(description, exactly(format=TEXT | {"const": FORMATS[cls]}, **properties))
