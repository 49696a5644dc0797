"""The port protocol around the specification. `wrong_ports` makes programs of this text."""

import json
import sys
from functools import cache

from tests import oracle
from tests.proofs import spec

OPS = ["new_game", "legal_actions", "apply", "score", "view", "replay", "perft", "play", "trace"]


def new_game(request):
    edition, players, first = request["edition"], request["players"], request["first"]
    return oracle.new_game(edition, players, first, request.get("seed"), request.get("deck"))


def legal_actions(data):
    return [] if oracle.is_over(data) else oracle.legal_actions(data)


def perft(data, depth):
    if depth == 0:
        return 1
    actions = legal_actions(data)
    return sum(perft(oracle.apply(data, action), depth - 1) for action in actions)


def replay(record):
    state = oracle.read_state(record["start"])
    for index, action in enumerate(map(oracle.read_action, record["actions"])):
        if refused := spec.refusal(state, state.to_move, action):
            return {"illegal": refused[0], "index": index}
        state = spec.after(state, action)
    return {"state": oracle.write_state(state, record["start"]["edition"])}


def live_game(request):
    """The refusal and the state, at the deal and after each action."""
    state = oracle.read_state(new_game(request))
    yield None, state
    for action in map(oracle.read_action, request["actions"]):
        refusal, _ = spec.refusal(state, state.to_move, action) or (None, None)
        if refusal is None:
            state = spec.after(state, action)
        yield refusal, state


def look(state, request):
    data = oracle.write_state(state, request["edition"])
    return {"state": data, "actions": legal_actions(data), **oracle.score(data)}


def play(request):
    refusals, states = zip(*live_game(request), strict=True)
    return {"refusals": list(refusals[1:]), **look(states[-1], request)}


def trace(request):
    steps = []
    for refusal, state in live_game(request):
        step = {"refusal": refusal, **look(state, request)}
        steps.append(step)
    return {"steps": steps}


def answer(request):
    op, data = request["op"], request.get("state")
    if op == "hello":
        return {"protocol": 1, "name": "spec", "ops": OPS}
    if op == "new_game":
        return {"state": new_game(request)}
    if op == "legal_actions":
        return {"actions": legal_actions(data)}
    if op == "apply":
        refusal = oracle.why_illegal(data, request["action"])
        return {"illegal": refusal} if refusal else {"state": oracle.apply(data, request["action"])}
    if op == "score":
        return oracle.score(request["state"])
    if op == "view":
        return {"view": oracle.view(data, request["seat"], request["open_hands"])}
    if op == "replay":
        return replay(request["record"])
    if op == "perft":
        return {"nodes": perft(data, request["depth"])}
    return {"play": play, "trace": trace}[op](request)


def respond(request):
    try:
        response = answer(request)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        response = {"error": repr(error)}
    return {"id": request.get("id"), **response}


# The specification is written to be read. Each program has its own copy of it to speed up.
for name in ("heap", "refusal_of_cards", "score", "tiebreak", "worth"):
    setattr(spec, name, cache(getattr(spec, name)))
oracle.selections = cache(oracle.selections)

if __name__ == "__main__":
    for line in sys.stdin.buffer:
        reply = respond(json.loads(line.decode("utf-8")))
        print(json.dumps(reply), flush=True)
