"""Reading a request of the port protocol, whatever it holds."""

from typing import Any

import damit
from damit import Edition, InvalidDataError, Record, State

from .._formats.json_text import parse_json
from .._model.actions import read_notation
from .._model.cards import read_cards
from .._model.constants import FEWEST_PLAYERS, MOST_PLAYERS
from .._model.reading import Reader, at, fields, flag, invalid, number, optional, show, text
from .._model.record import read_actions
from ._answers import answer
from ._protocol import DEEPEST_PERFT, Json


def _state(data: object) -> State:
    return damit.from_data(data, State)


_id = number(-(2**63), 2**63 - 1)
_seat = number(0, MOST_PLAYERS - 1)
_setup: dict[str, Reader[object]] = {
    "edition": lambda data: damit.from_data(data, Edition),
    "players": number(FEWEST_PLAYERS, MOST_PLAYERS),
    "first": _seat,
}
_FIELDS: dict[str, dict[str, Reader[object]]] = {
    "hello": {"protocol": number(1, 999)},
    "new_game": _setup | {"seed": optional(text), "deck": optional(read_cards)},
    "apply": {"state": _state, "action": read_notation},
    "legal_actions": {"state": _state},
    "score": {"state": _state},
    "view": {"state": _state, "seat": optional(_seat), "open_hands": flag},
    "replay": {"record": lambda data: damit.from_data(data, Record)},
    "perft": {"state": _state, "depth": number(0, DEEPEST_PERFT)},
    "play": _setup | {"deck": read_cards, "actions": read_actions},
}
_MAY_BE_NULL = {"new_game": {"seed", "deck"}, "view": {"seat"}}


def read_request(request: object) -> tuple[str, dict[str, Any]]:
    """The op of a request, and its arguments as damit's values."""
    if not isinstance(request, dict):
        raise invalid(f"expected an object, got {show(request)}")
    op = request.get("op")
    if not isinstance(op, str) or op not in _FIELDS:
        raise invalid(f"expected one of {', '.join(_FIELDS)}, got {show(op)}", "op")
    # As in responses, a key that may be null may be left out.
    absent = _MAY_BE_NULL.get(op, set()) - request.keys()
    present = {key: read for key, read in _FIELDS[op].items() if key not in absent}
    arguments: Json = fields(dict, id=_id, op=str, **present)(request)
    return op, {key: arguments.get(key) for key in _FIELDS[op]}


def respond(line: bytes) -> Json:
    """The response to one line of input. A bad line gets an `error`."""
    request_id = None
    try:
        request = parse_json(line)
        _empty_objects_to_lists(request)
        if isinstance(request, dict) and "id" in request:
            request_id = at("id", _id, request["id"])
        return {"id": request_id, **answer(*read_request(request))}
    except InvalidDataError as error:
        return {"id": request_id, "error": str(error)}


def _empty_objects_to_lists(data: object) -> None:
    """Lua writes an empty list as {}."""
    if isinstance(data, dict):
        for key, value in data.items():
            if value == {} and key in ("pile", "discard", "hand", "dams", "points", "actions"):
                data[key] = []
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, dict):
                    _empty_objects_to_lists(part)
