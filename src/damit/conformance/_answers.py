"""damit's own side of the port protocol: it reads any request, and answers each op."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Any

import attrs

import damit
from damit import Action, Edition, InvalidDataError, Record, State

from .._formats.json_text import parse_json
from .._model.actions import read_notation
from .._model.cards import read_cards
from .._model.constants import FEWEST_PLAYERS, MOST_PLAYERS
from .._model.reading import (
    Reader,
    at,
    fields,
    flag,
    invalid,
    list_of,
    number,
    optional,
    show,
    text,
)
from .._model.record import read_actions
from ..schemas._documents import Json
from ..schemas._protocol import (
    DEEPEST_PERFT,
    LONGEST_TRACE,
    MOST_ACTIONS,
    OPS,
    PROTOCOL_VERSION,
)

MOST_PERFT_STATES = 50_000  # that are visited
_LONGEST_LISTS = 1_000_000  # actions; more than a line of a log has room for


def answer(op: str, arguments: Mapping[str, Any], *, long_lists: bool = False) -> Json:
    """The fields of the response. Only with `long_lists` may it pass the limit on actions."""
    response = _ANSWERS[op](**arguments)
    listings = [part for part in response.get("steps", [response]) if "actions" in part]
    total = sum(len(part["actions"]) for part in listings)
    if total > (most := _LONGEST_LISTS if long_lists else MOST_ACTIONS):
        raise invalid(f"there are {total:,} actions; at most {most:,} are listed")
    for part in listings:
        part["actions"] = [str(action) for action in part["actions"]]
    return response


def tried(state: State, action: Action) -> State:
    """The state after an action. One that is refused leaves the game as it was."""
    return state if damit.why_illegal(state, action) else damit.apply(state, action)


Game = tuple[list[State], tuple[Action, ...]]


def game_of(arguments: Mapping[str, Any]) -> Game:
    """The states that a port passes through for these arguments of any op, and what it tries.

    The first state is given or dealt, and one follows each action. A record stops at a refusal.
    """
    if record := arguments.get("record"):
        start, actions = record.start, record.actions
    elif start := arguments.get("state"):
        actions = [arguments["action"]] if "action" in arguments else []
    else:
        setup = dict(arguments)
        actions = setup.pop("actions", ())
        start = damit.new_game(**setup)
    states = [start]
    for action in actions:
        states.append(tried(states[-1], action))
        if record and states[-1] is states[-2]:
            break
    return states, tuple(actions[: len(states) - 1])


def _hello(protocol: int) -> Json:
    """Whatever version is asked for, says which one damit speaks."""
    return {"protocol": PROTOCOL_VERSION, "name": "damit", "ops": list(OPS)}


def _new_game(**setup: Any) -> Json:
    return {"state": damit.to_data(damit.new_game(**setup))}


def _legal_actions(state: State) -> Json:
    return {"actions": damit.legal_actions(state)}


def _apply(state: State, action: Action) -> Json:
    if reason := damit.why_illegal(state, action):
        return {"illegal": reason.value}
    return {"state": damit.to_data(damit.apply(state, action))}


def _score(state: State) -> Json:
    return {
        "over": damit.is_over(state),
        "winners": list(damit.winners(state)),
        "scores": [attrs.asdict(each) for each in damit.score(state)],
        "tiebreaks": list(damit.tiebreaks(state)),
    }


def _view(state: State, seat: int | None, open_hands: bool) -> Json:
    return {"view": damit.to_data(damit.view(state, seat, open_hands=open_hands))}


def _replay(record: Record) -> Json:
    try:
        return {"state": damit.to_data(damit.replay(record)[-1])}
    except damit.IllegalActionError as error:
        return {"illegal": error.reason.value, "index": error.index}


def _perft(state: State, depth: int) -> Json:
    """Goes a level at a time, so that it knows a level is too big before making it."""
    level, nodes, visited = [state], 1, 0
    for remaining in reversed(range(depth)):
        nodes = sum(len(damit.legal_actions(each)) for each in level)
        if remaining:
            visited += nodes
            if visited > MOST_PERFT_STATES:
                cause = f"this needs more than {MOST_PERFT_STATES:,} positions to be visited"
                raise invalid(cause, "depth")
            level = [damit.apply(each, a) for each in level for a in damit.legal_actions(each)]
    return {"nodes": nodes}


def _live_game(arguments: Json) -> tuple[list[State], list[str | None]]:
    states, actions = game_of(arguments)
    reasons = map(damit.why_illegal, states, actions)
    return states, [reason.value if reason else None for reason in reasons]


def _reached(state: State) -> Json:
    return {"state": damit.to_data(state)} | _legal_actions(state) | _score(state)


def _play(**arguments: Any) -> Json:
    states, refusals = _live_game(arguments)
    return {"refusals": refusals} | _reached(states[-1])


def _trace(**arguments: Any) -> Json:
    states, refusals = _live_game(arguments)
    steps = zip([None, *refusals], states, strict=True)
    return {"steps": [{"refusal": refusal} | _reached(state) for refusal, state in steps]}


def traceable(play: Json, most: int) -> Json:
    """The arguments of a `play`, cut to what `trace` may ask with at most so many listed."""
    states, actions = game_of(play | {"actions": play["actions"][:LONGEST_TRACE]})
    totals = list(accumulate(len(damit.legal_actions(state)) for state in states))
    return play | {"actions": actions[: bisect_right(totals, min(most, MOST_ACTIONS)) - 1]}


_ANSWERS: dict[str, Callable[..., Json]] = {
    "hello": _hello,
    "new_game": _new_game,
    "apply": _apply,
    "legal_actions": _legal_actions,
    "score": _score,
    "view": _view,
    "replay": _replay,
    "perft": _perft,
    "play": _play,
    "trace": _trace,
}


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
    "trace": _setup | {"deck": read_cards, "actions": list_of(read_notation, 0, LONGEST_TRACE)},
}
_MAY_BE_EMPTY = ("pile", "discard", "hand", "dams", "points", "actions")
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
        mend_empty_lists(request)
        if isinstance(request, dict) and "id" in request:
            request_id = at("id", _id, request["id"])
        return {"id": request_id, **answer(*read_request(request))}
    except InvalidDataError as error:
        return {"id": request_id, "error": str(error)}


def mend_empty_lists(data: object) -> None:
    """Lua writes an empty list as {}, and Go as null."""
    if isinstance(data, dict):
        for key, value in data.items():
            if value in ({}, None) and key in _MAY_BE_EMPTY:
                data[key] = []
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, dict):
                    mend_empty_lists(part)
