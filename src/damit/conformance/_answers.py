"""damit's own answer to each op of the port protocol."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs

import damit
from damit import Action, Card, Edition, Record, State

from .._model.reading import invalid
from ._protocol import MOST_ACTIONS, MOST_PERFT_STATES, OPS, PROTOCOL_VERSION, Json


def answer(op: str, arguments: Mapping[str, Any], *, long_lists: bool = False) -> Json:
    """The fields of the response. Only with `long_lists` may it pass the limit on actions."""
    response = _ANSWERS[op](**arguments)
    if "actions" in response:
        actions = response["actions"]
        if len(actions) > MOST_ACTIONS and not long_lists:
            cause = f"there are {len(actions):,} actions; at most {MOST_ACTIONS:,} are listed"
            raise invalid(cause)
        response["actions"] = [str(action) for action in actions]
    return response


def tried(state: State, action: Action) -> State:
    """The state after an action. One that is refused leaves the game as it was."""
    return state if damit.why_illegal(state, action) else damit.apply(state, action)


def states_of(start: State, actions: Iterable[Action]) -> list[State]:
    """The start, and then the state after each action is tried."""
    states = [start]
    for action in actions:
        states.append(tried(states[-1], action))
    return states


def game_of(op: str, arguments: Mapping[str, Any]) -> tuple[list[State], tuple[Action, ...]]:
    """The states and the actions of a `play`, or of a `replay` as far as its first refusal."""
    if op == "play":
        setup = {key: value for key, value in arguments.items() if key != "actions"}
        actions = tuple(arguments["actions"])
        return states_of(damit.new_game(**setup), actions), actions
    record: Record = arguments["record"]
    states = [record.start]
    for action in record.actions:
        states.append(tried(states[-1], action))
        if states[-1] is states[-2]:
            break
    return states, record.actions[: len(states) - 1]


def _hello(protocol: int) -> Json:
    """Whatever version is asked for, says which one damit speaks."""
    return {"protocol": PROTOCOL_VERSION, "name": "damit", "ops": list(OPS)}


def _new_game(
    edition: Edition,
    players: int,
    first: int,
    seed: str | None = None,
    deck: tuple[Card, ...] | None = None,
) -> Json:
    state = damit.new_game(players, seed=seed, deck=deck, first=first, edition=edition)
    return {"state": damit.to_data(state)}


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


def _play(
    edition: Edition, players: int, first: int, deck: tuple[Card, ...], actions: Iterable[Action]
) -> Json:
    state = damit.new_game(players, deck=deck, first=first, edition=edition)
    refusals = []
    for action in actions:
        reason = damit.why_illegal(state, action)
        refusals.append(reason.value if reason else None)
        if reason is None:
            state = damit.apply(state, action)
    reached = {"state": damit.to_data(state)} | _legal_actions(state) | _score(state)
    return {"refusals": refusals} | reached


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
}
