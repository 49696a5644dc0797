"""Vectors for the two ways that a game ends."""

from itertools import product

import damit
from tests.tools.vectors.building import worth
from tests.tools.vectors.parts import (
    COSTS,
    EDITIONS,
    EVERY_DAM,
    SEATINGS,
    endings,
    listing,
    play,
    river_with,
    scores,
    table,
)


def over(id, about, state, is_over):
    assert damit.is_over(state) == is_over, id
    return scores(id, about, state, damit.winners(state))


def vectors():
    for topic in (river, dams, at_once):
        yield from topic()


def river():
    for size in range(7):
        state, about = table("O3", pile_size=size), f"the pile has {size} left"
        refused = None if size else "game-over"
        yield over(f"end.river/pile of {size}", about, state, size == 0)
        yield listing(f"end.river/list with a pile of {size}", about, state)
        yield play(f"end.river/take with a pile of {size}", about, state, "take 0", refused)
        yield play(f"end.river/build with a pile of {size}", about, state, "build 3 O3", refused)
    for p in range(5):
        state = table("C", river=river_with("G", p), pile_size=1, players=3, to_move=p % 3)
        about = "the last take is like any other, and discards never return"
        yield play(f"end.river/last take {p}", about, state, f"take {p}")
        yield play(f"end.river/last take {p} dispose", about, state, f"take {p} dispose")
    state = table("C", river="B1 O1 W2 W2 G", pile_size=1, stones=4, edition=EDITIONS["small"])
    yield listing(
        "take.dispose/list the last card", "the pile's last card is like any other", state
    )


def dams():
    for cost in COSTS:
        all_but_one = list(EVERY_DAM)
        all_but_one.remove(cost)
        state = table(worth(cost), built=[all_but_one[::2], all_but_one[1::2]])
        about = f"one dam card is left, of cost {cost}"
        yield over(f"end.dams/one {cost} left", about, state, False)
        yield listing(f"end.dams/list with one {cost} left", about, state)
        yield play(f"end.dams/take with one {cost} left", about, state, "take 0")
        yield play(f"end.dams/last dam {cost}", about, state, f"build {cost} {worth(cost)}")
        state = table(built=[[cost] * 3, []])
        yield over(f"end.dams/only {cost} empty", "one empty stack ends nothing", state, False)
    stoneless = {"edition": EDITIONS["stoneless"], "river": "E1 M1 P2 E2 M3"}
    state = table("E3", built=[[6], [6]], **stoneless)
    about = "a dam card worth 0 points is still a card"
    yield over("end.dams/only worthless left", about, state, False)
    yield play("end.dams/take with only worthless left", about, state, "take 0")
    yield listing("build.stack/list worthless", about, table("E3", **stoneless))
    yield play("build.stack/worthless", about, table("E3", **stoneless), "build 1 E3")
    yield scores("score.dams/worthless", about, table(built=[[1], [1, 6]], **stoneless))
    state = table(built=[[6, 6], []], **stoneless)
    yield scores("score.dams/equal cards", "two equal dam cards both score", state)
    state, about = table(**endings()["end.dams"]), "every stack is empty"
    yield over("end.dams/none left", about, state, True)
    yield listing("end.dams/list with none left", about, state)
    yield play("end.dams/take with none left", about, state, "take 0", "game-over")


def at_once():
    for players, seat in SEATINGS:
        for rule, ending in endings(players).items():
            state = table("O3", players=players, to_move=seat, **ending)
            name, about = f"{rule[4:]} at seat {seat} of {players}", "the round is not finished"
            yield over(f"end.at-once/{name}", about, state, True)
            yield listing(f"end.at-once/list {name}", about, state)
            yield play(f"end.at-once/take {name}", about, state, "take 0", "game-over")
    both = table(pile_size=0, **endings()["end.dams"])
    yield over("end.at-once/both endings", "the pile and the stacks are empty", both, True)
    also = {
        "not-enough-stones": "take 4",
        "not-garbage": "take 1 dispose",
        "no-collector": "take 0 dispose",
        "no-such-dam": "build 2 O3",
        "stack-empty": "build 5 A2 O3",
        "cards-not-in-hand": "build 3 W3",
        "duplicate-species": "build 3 O1 O3",
        "too-many-cards": "build 3 A2 B2 C E1 M1 O1 P1 W2",
        "value-too-low": "build 3 O1",
    }
    for (rule, ending), (reason, action) in product(endings().items(), also.items()):
        hand = "A2 B2 E1 M1 O1 O3 P1 W2" + ("" if reason == "no-collector" else " C")
        parts = {"river": river_with("G", 0), "stones": 1, "built": [[], [5] * 3]}
        assert damit.why_illegal(table(hand, **parts), damit.parse_action(action)) == reason
        id, about = (
            f"refuse.order/{rule[4:]} game-over+{reason}",
            f"these apply: game-over, {reason}",
        )
        yield play(id, about, table(hand, **parts | ending), action, "game-over")
