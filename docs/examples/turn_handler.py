"""The heart of a game server: a seat and a line of text come in, and a message a seat goes out.

The state never leaves the server. Between turns, store it with `damit.dumps`.
"""

import json
import secrets
from typing import Any

import damit
from damit import render

Messages = dict[int, dict[str, Any]]  # plain JSON data, by the seat to send it to


def start_game(players: int) -> tuple[damit.State, Messages]:
    # Whoever can guess the seed knows the whole deck (setup.shuffle).
    state = damit.new_game(players, seed=secrets.token_hex(16))
    return state, _tell_everyone(state, "The game begins.")


def handle_turn(state: damit.State, seat: int, text: str) -> tuple[damit.State, Messages]:
    """`text` may be anything. `seat` must come from the server's own login, not the request."""
    try:
        action = damit.parse_action(text)
        after = damit.apply(state, action, seat=seat)
    except damit.InvalidDataError as error:
        return state, {seat: {"refused": "not-an-action", "message": str(error)}}
    except damit.IllegalActionError as error:
        # Only the sender hears of it, since a refusal can tell what is in their hand.
        return state, {seat: {"refused": error.reason.value, "message": str(error)}}
    return after, _tell_everyone(after, str(render.describe(state, action)))


def _tell_everyone(state: damit.State, log: str) -> Messages:
    return {
        seat: {
            "log": log,
            "view": damit.to_data(damit.view(state, seat)),
            "winners": list(damit.winners(state)),
        }
        for seat in range(len(state.players))
    }


if __name__ == "__main__":
    game, _ = start_game(2)
    for sender, line in [(1, "take 0"), (0, "pass"), (0, "take 1")]:
        game, messages = handle_turn(game, sender, line)
        print(f"from seat {sender}: {line}")
        for receiver, message in messages.items():
            print(f"  to seat {receiver}: {json.dumps(message)[:80]}")
