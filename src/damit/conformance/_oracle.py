"""damit's own answers in the port protocol."""

from collections.abc import Callable, Mapping
from typing import Any

import attrs

import damit
from damit import Action, Card, Edition, InvalidDataError, Record, State

from .._formats.json_text import parse_json
from .._model.cards import read_cards
from .._model.notation import read_notation
from .._model.reading import Reader, at, fields, flag, invalid, number, optional, show, text

Json = dict[str, Any]

PROTOCOL = 1
REQUIRED_OPS = ("new_game", "apply", "legal_actions", "score")
OPS = (*REQUIRED_OPS, "view", "replay", "perft")
MOST_ACTIONS = 20_000
MOST_PERFT_POSITIONS = 50_000


def hello(protocol: int) -> Json:
    """Whatever version is asked for, says which one damit speaks."""
    return {"protocol": PROTOCOL, "name": "damit", "ops": list(OPS)}


def new_game(
    edition: Edition,
    players: int,
    first: int,
    seed: str | None = None,
    deck: tuple[Card, ...] | None = None,
) -> Json:
    state = damit.new_game(players, seed=seed, deck=deck, first=first, edition=edition)
    return {"state": damit.to_data(state)}


def legal_actions(state: State) -> Json:
    actions = damit.legal_actions(state)
    if len(actions) > MOST_ACTIONS:
        raise invalid(f"there are {len(actions):,} actions; at most {MOST_ACTIONS:,} are listed")
    return {"actions": [str(action) for action in actions]}


def apply(state: State, action: Action) -> Json:
    if reason := damit.why_illegal(state, action):
        return {"illegal": reason.value}
    return {"state": damit.to_data(damit.apply(state, action))}


def score(state: State) -> Json:
    return {
        "over": damit.is_over(state),
        "winners": list(damit.winners(state)),
        "scores": [attrs.asdict(each) for each in damit.score(state)],
        "tiebreaks": list(damit.tiebreaks(state)),
    }


def view(state: State, seat: int | None, open_hands: bool) -> Json:
    return {"view": damit.to_data(damit.view(state, seat, open_hands=open_hands))}


def replay(record: Record) -> Json:
    try:
        return {"state": damit.to_data(damit.replay(record)[-1])}
    except damit.IllegalActionError as error:
        return {"illegal": error.reason.value, "index": error.index}


def perft(state: State, depth: int) -> Json:
    """Goes a level at a time, so that it knows a level is too big before making it."""
    level, nodes, visited = [state], 1, 0
    for remaining in reversed(range(depth)):
        nodes = sum(len(damit.legal_actions(each)) for each in level)
        if remaining:
            visited += nodes
            if visited > MOST_PERFT_POSITIONS:
                cause = f"this needs more than {MOST_PERFT_POSITIONS:,} positions to be visited"
                raise invalid(cause, "depth")
            level = [damit.apply(each, a) for each in level for a in damit.legal_actions(each)]
    return {"nodes": nodes}


def _state(data: object) -> State:
    return damit.from_data(data, State)


_seat = number(0, 3)
_OPS: dict[str, tuple[Callable[..., Json], dict[str, Reader[object]]]] = {
    "hello": (hello, {"protocol": number(1, 999)}),
    "new_game": (
        new_game,
        {
            "edition": lambda data: damit.from_data(data, Edition),
            "players": number(2, 4),
            "first": _seat,
            "seed": optional(text),
            "deck": optional(read_cards),
        },
    ),
    "apply": (apply, {"state": _state, "action": read_notation}),
    "legal_actions": (legal_actions, {"state": _state}),
    "score": (score, {"state": _state}),
    "view": (view, {"state": _state, "seat": optional(_seat), "open_hands": flag}),
    "replay": (replay, {"record": lambda data: damit.from_data(data, Record)}),
    "perft": (perft, {"state": _state, "depth": number(0, 500)}),
}
_read_id = number(-(2**63), 2**63 - 1)


def read_request(request: object) -> tuple[str, dict[str, Any]]:
    """The op of a request, and its arguments as damit's values."""
    if not isinstance(request, dict):
        raise invalid(f"expected an object, got {show(request)}")
    op = request.get("op")
    if not isinstance(op, str) or op not in _OPS:
        raise invalid(f"expected one of {', '.join(_OPS)}, got {show(op)}", "op")
    readers = _OPS[op][1]
    # As in responses, a key that may be null may be left out.
    absent = {"seed", "deck", "seat"} - request.keys()
    present = {key: read for key, read in readers.items() if key not in absent}
    arguments: Json = fields(dict, id=_read_id, op=str, **present)(request)
    return op, {key: arguments.get(key) for key in readers}


def answer(op: str, arguments: Mapping[str, Any]) -> Json:
    return _OPS[op][0](**arguments)


def _empty_objects_to_lists(data: object) -> None:
    """Lua writes an empty list as {}."""
    if isinstance(data, dict):
        for key, value in data.items():
            if value == {} and key in ("pile", "discard", "hand", "dams", "points", "actions"):
                data[key] = []
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, dict):
                    _empty_objects_to_lists(part)


def respond(line: bytes) -> Json:
    """The response to one line of input, whatever it holds."""
    request_id = None
    try:
        request = parse_json(line)
        _empty_objects_to_lists(request)
        if isinstance(request, dict) and "id" in request:
            request_id = at("id", _read_id, request["id"])
        return {"id": request_id, **answer(*read_request(request))}
    except InvalidDataError as error:
        return {"id": request_id, "error": str(error)}
