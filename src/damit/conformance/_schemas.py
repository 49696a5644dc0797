"""JSON Schemas for the documents, the protocol and the vectors, as damit writes them.

A schema checks shape and ranges. It cannot count cards, so a document that fits may be invalid.
"""

from damit import Card, Reason

from ._cases import VECTORS_FORMAT, rule_texts
from ._oracle import OPS, PROTOCOL, Json


def _integer(low: int, high: int | None = None) -> Json:
    return {"type": "integer", "minimum": low} | ({} if high is None else {"maximum": high})


def _list(items: Json, fewest: int = 0, most: int = 300) -> Json:
    return {"type": "array", "items": items, "minItems": fewest, "maxItems": most}


def _object(**properties: Json) -> Json:
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def _ref(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def _or_null(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


def _document(kind: str, **properties: Json) -> Json:
    return _object(format={"const": f"damit-{kind}/1"}, **properties)


def _stacks(fewest_cards: int) -> Json:
    return _list(_object(cost=_COST, points=_list(_POINTS, fewest_cards, 20)), 1, 9)


def _request(op: str, **properties: Json) -> Json:
    return _object(op={"const": op}, id=_ID, **properties)


_ID, _TEXT, _FLAG = {"type": "integer"}, {"type": "string"}, {"type": "boolean"}
_COST, _POINTS, _COUNT, _STONES = (
    _integer(1, 21),
    _integer(0, 999),
    _integer(0, 300),
    _integer(0, 80),
)
_SEAT, _CARDS, _STATE = _integer(0, 3), _list(_ref("card")), _ref("state")
_PUBLIC = {
    "stones": _STONES,
    "dams": _list(_object(cost=_COST, points=_POINTS), 0, 180),
    "garbage": _COUNT,
}
_TABLE = {
    "edition": _ref("edition"),
    "to_move": _SEAT,
    "row": _list(_object(card=_ref("card"), stones=_STONES), 4, 4),
    "stacks": _stacks(0),
    "discard": _CARDS,
}
_SETUP = {"edition": _ref("edition"), "players": _integer(2, 4), "first": _SEAT}
_SCORE = _object(
    dam_points=_integer(0), stone_points=_integer(0), penalty=_integer(0), total={"type": "integer"}
)


def _definitions() -> Json:
    trees = {species: _list(_integer(1, 3)) for species in "ABEMOPW"}
    return {
        "card": {"enum": [card.value for card in Card]},
        "reason": {"enum": [reason.value for reason in Reason]},
        "action": _TEXT
        | {"pattern": "^(take [0-4]( dispose)?|build [1-9][0-9]?( ([ABEMOPW][1-3]|C|G)){0,20})$"},
        "edition": _document(
            "edition",
            name=_TEXT | {"maxLength": 100},
            trees=_object(**trees) | {"required": []},
            collectors=_COUNT,
            garbage=_COUNT,
            stones=_integer(0, 20),
            stacks=_stacks(1),
        ),
        "state": _document(
            "state", **_TABLE, pile=_CARDS, players=_list(_object(hand=_CARDS, **_PUBLIC), 2, 4)
        ),
        "view": _document(
            "view",
            **_TABLE,
            seat=_or_null(_SEAT),
            pile_top=_or_null(_ref("card")),
            pile_size=_COUNT,
            players=_list(_object(hand=_or_null(_CARDS), hand_size=_COUNT, **_PUBLIC), 2, 4),
        ),
        "record": _document("record", start=_STATE, actions=_list(_ref("action"), 0, 10_000)),
        "request": {
            "anyOf": [
                _request("hello", protocol={"const": PROTOCOL}),
                _request("new_game", **_SETUP, seed=_TEXT),
                _request("new_game", **_SETUP, deck=_CARDS),
                _request("apply", action=_ref("action"), state=_STATE),
                _request("legal_actions", state=_STATE),
                _request("score", state=_STATE),
                _request("view", seat=_or_null(_SEAT), open_hands=_FLAG, state=_STATE),
                _request("replay", record=_ref("record")),
                _request("perft", depth=_integer(0), state=_STATE),
            ]
        },
        "response": {
            "anyOf": [
                _object(id=_ID, state=_STATE),
                _object(id=_ID, illegal=_ref("reason")),
                _object(id=_ID, illegal=_ref("reason"), index=_integer(0)),
                _object(id=_ID, actions=_list(_ref("action"), 0, 20_000) | {"uniqueItems": True}),
                _object(
                    id=_ID,
                    over=_FLAG,
                    winners=_list(_SEAT, 0, 4),
                    scores=_list(_SCORE, 2, 4),
                    tiebreaks=_list(_integer(0), 2, 4),
                ),
                _object(id=_ID, view=_ref("view")),
                _object(id=_ID, nodes=_integer(0)),
                _object(
                    id=_ID, protocol={"const": PROTOCOL}, name=_TEXT, ops=_list({"enum": list(OPS)})
                ),
                _object(id=_or_null(_ID), error=_TEXT),
            ]
        },
        "vectors": _object(
            format={"const": VECTORS_FORMAT},
            vectors=_list(
                _object(
                    id=_TEXT,
                    description=_TEXT,
                    rules=_list({"enum": list(rule_texts())}, 1),
                    request=_ref("request"),
                    response=_ref("response"),
                ),
                0,
                100_000,
            ),
        ),
    }


def schemas() -> dict[str, Json]:
    """Each schema by name. Each stands alone: it holds the definitions that it refers to."""
    definitions = _definitions()

    def needs(name: str) -> set[str]:
        direct = [other for other in definitions if str(_ref(other)) in str(definitions[name])]
        return set(direct).union(*map(needs, direct))

    return {
        name: {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": f"damit {name}",
            **definitions[name],
            "$defs": {other: definitions[other] for other in sorted(needs(name))},
        }
        for name in ("edition", "state", "view", "record", "request", "response", "vectors")
    }
