"""Whole games, states from them, and perft counts."""

import hashlib

import damit
from damit import PROVISIONAL, Build, Record, Take
from damit.conformance._cases import make_case
from tests.tools.vectors.parts import EDITIONS, EVERY_DAM, listing, river_with, table, vector


def played(start, seed):
    """A game whose choices come from SHA-256, so that no Python version changes them."""
    state, actions = start, []
    while legal := damit.legal_actions(state, minimal=len(actions) % 3 > 0):
        draw = hashlib.sha256(f"{seed}:{len(actions)}".encode()).digest()
        actions.append(legal[int.from_bytes(draw) % len(legal)])
        state = damit.apply(state, actions[-1])
    return Record(start, actions)


def replay(name, about, record, rule=None):
    if not rule:
        rule = "end.dams" if damit.replay(record)[-1].pile else "end.river"
    return vector(f"{rule}/{name}", about, "replay", record=record)


def vectors():
    yield from whole_games()
    yield from broken_games()
    yield from perft()


def whole_games():
    editions = {"default": PROVISIONAL} | EDITIONS
    for name, edition in editions.items():
        for players in (2, 3, 4):
            game = f"game {name} for {players}"
            start = damit.new_game(players, seed=game, first=players - 2, edition=edition)
            record = played(start, game)
            yield replay(game, "a whole game", record)
            states = damit.replay(record)
            if name != "largest":
                yield from snapshots(game.replace(" ", "-"), states, record.actions)
    for players in (2, 3, 4):
        hands = ["A3 B3 C E3 M2 O3", "A2 B2 C C O3 P3 W3", "A3 C E1 W2", "C M1 P1"][:players]
        built = [EVERY_DAM[3:][seat::players] for seat in range(players)]
        record = played(table(players=players, hands=hands, built=built), "dams")
        assert damit.replay(record)[-1].pile
        yield replay(f"endgame for {players}", "a game that ends with the last dam card", record)


def snapshots(game, states, actions):
    about = "a position from a game"
    for step in range(5, len(actions), 16):
        state = states[step]
        yield make_case(f"{game}/{step}", about, [], "apply", action=actions[step], state=state)
        if len(damit.legal_actions(state)) < 200:
            yield listing(f"turn.one-action/{game} at {step}", about, state)
    yield vector(f"score.winner/{game}", "the end of a game", "score", state=states[-1])


def broken_games():
    start = damit.new_game(2, seed="42")
    whole = played(start, "broken").actions
    yield replay("no actions", "a game of no actions", Record(start, []), "turn.order")
    yield replay(
        "half a game", "a game need not be finished", Record(start, whole[:30]), "turn.order"
    )
    records = {
        "build.cards/replay fails at once": [Build(3, ["O3"]), Take(0)],
        "take.price/replay fails later": [Take(4), Take(4), Take(1), Take(0)],
        "build.stack/replay fails twice": [*whole[:20], Build(4, []), Take(0), Build(3, [])],
        "end.at-once/replay past the end": [*whole, Take(0)],
    }
    for id, actions in records.items():
        case = vector(
            id, "the first illegal action is named", "replay", record=Record(start, actions)
        )
        assert "illegal" in case.response
        yield case


def perft():
    all_but_two = [EVERY_DAM[2::2], EVERY_DAM[3::2]]
    states = {
        "seed 42": (damit.new_game(2, seed="42"), range(7)),
        "three players": (damit.new_game(3, seed="3", first=2), (2, 4)),
        "four players": (damit.new_game(4, seed="4"), (2, 4)),
        "full hands": (table(hands=["A1 C C O3", "B2 B3 C W2"], river=river_with("G", 1)), (1, 2)),
        "short pile": (table("A3 O3", pile_size=2), range(1, 6)),
        "last dams": (table(hands=["A3 O3", "W3"], built=all_but_two), (2, 3)),
        "game over": (table(pile_size=0), (0, 1)),
        "small": (damit.new_game(2, seed="1", edition=EDITIONS["small"]), (3, 5)),
    }
    for name, (state, depths) in states.items():
        for depth in depths:
            id, about = (
                f"turn.one-action/perft {name} to {depth}",
                f"the sequences of actions, {depth} deep",
            )
            yield vector(id, about, "perft", depth=depth, state=state)
