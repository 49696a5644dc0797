"""The worked examples: `games` holds them, this makes them vectors, and `page` shows the vectors.

`python -m tests.tools.vectors` writes both the vectors and docs/examples.md.
"""

from damit import Card, parse_action
from damit.conformance._answers import game_of
from damit.conformance._cases import make_case
from tests.tools.examples.games import EXAMPLES, WHOLE_GAME


def example_vectors():
    """Each example, and its twin for `trace` if that op can show the same."""
    for rule, name, game, asked, why in EXAMPLES:
        id, (verb, _, detail) = f"example/{rule}/{name}", asked.partition(" ")
        setup, actions = _setup(game), _actions(game)
        state = game_of(setup | {"actions": actions})[0][-1]
        match verb:
            case "deal":
                op, arguments = "new_game", setup
            case "seed":
                op, arguments = "new_game", setup | {"deck": None, "seed": detail}
            case "list":
                op, arguments = "legal_actions", {"state": state}
            case "score":
                op, arguments = "score", {"state": state}
            case "view":
                seat = int(detail) if detail.isdigit() else None
                op, arguments = "view", {"state": state, "seat": seat, "open_hands": False}
            case _:
                actions += (parse_action(asked),)
                op, arguments = "apply", {"state": state, "action": actions[-1]}
        yield make_case(id, why, [rule], op, **arguments)
        if verb not in ("seed", "view"):
            yield make_case(f"{id}/trace", why, [rule], "trace", **setup, actions=actions)

    game = _setup(WHOLE_GAME) | {"actions": _actions(WHOLE_GAME)}
    about = "A whole game, which ends with the last dam."
    yield make_case("example/whole-game", about, ["end.dams"], "play", **game)
    yield make_case("example/whole-game/trace", about, ["end.dams"], "trace", **game)


def _setup(game):
    deck = tuple(map(Card, game.deck))
    return {"edition": game.edition, "players": game.players, "first": game.first, "deck": deck}


def _actions(game):
    return tuple(map(parse_action, game.actions))
