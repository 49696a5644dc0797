"""Vectors for scores and winners."""

from itertools import combinations

from tests.tools.vectors.parts import COSTS, EDITIONS, SEATINGS, endings, scores, table


def vectors():
    for topic in (points, winner, ties):
        yield from topic()


def finished(**parts):
    return table(river="G G G G", pile_size=0, **parts)


def points():
    for cost in COSTS:
        state = table(built=[[cost], [cost, cost]])
        yield scores(f"score.dams/stack {cost}", "a dam scores its points, not its cost", state)
        state = table(built=[[cost], [cost, cost]], edition=EDITIONS["renumbered"])
        yield scores(f"box.values/score {cost}", "a dam's points come from the edition", state)
    yield scores("score.dams/one of each", "dams add up", table(built=[COSTS, []]))
    state = table(built=[[21, 21, 20], [1] * 20], edition=EDITIONS["largest"])
    yield scores("score.dams/largest", "dams add up, equal ones too", state)
    for held in range(17):
        state = table(players=4, stones=held)
        yield scores(f"score.stones/{held}", "two stones a point, rounded down", state)
    state = table(stones=1, row_stones=[3, 2, 1, 0])
    yield scores("score.stones/on the row", "stones on the row score nothing", state)
    for count in range(13):
        state = table(garbage=[count, 0], built=[[11] * 3 + [9] * 3 + [7] * 3, []])
        yield scores(f"score.garbage/{count}", f"the penalty for {count} cards", state)
        state = table(players=3, garbage=[0, 0, count])
        yield scores(f"score.garbage/{count} and no dams", "a total may be negative", state)
    for count in (13, 23, 100):
        state = table(garbage=[0, count], edition=EDITIONS["largest"])
        yield scores(f"score.garbage/{count}", "the penalty goes on past twelve cards", state)
    about = "discarded garbage costs nothing"
    yield scores("score.garbage/discarded", about, table(garbage=[1, 0], pile_size=2))


def winner():
    for players, seat in SEATINGS:
        built = [[3] if each == seat else [] for each in range(players)]
        hands = ["" if each == seat else f"{'ABEM'[each]}3" for each in range(players)]
        state = finished(players=players, built=built, hands=hands)
        about = "the highest total wins, whatever is in hand"
        yield scores(f"score.winner/seat {seat} of {players}", about, state, [seat])
    cases = {
        "by one point": ("a point is enough", {"stones": [3, 5]}),
        "penalty decides": (
            "the total counts, not the dams",
            {"built": [[3], []], "garbage": [3, 0]},
        ),
        "fewer dams": ("points count, not dam cards", {"built": [[3, 3], [11]]}),
        "ten beats nine": ("totals compare as numbers", {"built": [[7], [7]], "stones": [2, 6]}),
        "all negative": ("the highest total wins, though below zero", {"garbage": [4, 3]}),
        "zero": ("a total of zero can win", {"garbage": [2, 1], "stones": [5, 3]}),
    }
    for name, (about, parts) in cases.items():
        yield scores(f"score.winner/{name}", about, finished(**parts), [1])
    state = table(players=3, **endings(3)["end.dams"])
    yield scores("score.winner/last dam", "the highest total wins after either ending", state, [0])
    yield scores("score.winner/not yet", "nobody wins before the end", table(built=[[11], []]))
    yield scores("score.winner/level but not yet", "nobody wins before the end", table())


def ties():
    for players in (2, 3, 4):
        seats = range(players)
        for level in subsets(seats):
            if len(level) > 1:
                garbage = [int(seat not in level) for seat in seats]
                for best in subsets(level):
                    # Whoever is not level on points has the richest hand, which must not count.
                    values = [3 if s not in level else 2 if s in best else 1 for s in seats]
                    hands = [f"{'ABEM'[seat]}{value}" for seat, value in enumerate(values)]
                    rule = "score.shared" if len(best) > 1 else "score.tiebreak"
                    name = f"{digits(best)} among {digits(level)} of {players}"
                    about = (
                        f"seats {list(level)} are level on points, and {list(best)} best in hand"
                    )
                    state = finished(players=players, garbage=garbage, hands=hands)
                    yield scores(f"{rule}/{name}", about, state, best)
    hands = {
        "collectors": ("C C C", "A1", "collectors count nothing"),
        "one species": ("A3", "O1 O1 O2", "trees of one species all count"),
        "values not cards": ("A1 B1", "O3", "values count, not cards"),
        "sum not best": ("A3", "B2 O2", "the sum counts, not the best tree"),
        "ten beats nine": ("A3 B3 E3", "A3 B3 E3 O1", "tie-breaks compare as numbers"),
        "more than a dam": ("A3 B3 E3 M3 O3 P3 W3", "A2 A3 B3 E3 M3 O3 P3 W3", "every tree counts"),
    }
    for name, (loser, best, about) in hands.items():
        yield scores(f"score.tiebreak/{name}", about, finished(hands=[loser, best]), [1])
    state = table(hands=["A1 C O3", "W2"])
    yield scores("score.tiebreak/during play", "the tie-break is given at any point", state)
    nothing_else = {
        "empty hands": {},
        "odd stone": {"stones": [3, 2], "row_stones": [3]},
        "dams and garbage": {"built": [[3], [3]], "garbage": [1, 0]},
        "collectors": {"hands": ["C C", ""]},
        "cards in hand": {"hands": ["A3", "B1 O2"]},
    }
    for name, parts in nothing_else.items():
        yield scores(f"score.shared/{name}", "nothing else breaks a tie", finished(**parts), [0, 1])


def subsets(items):
    return [some for size in range(1, len(items) + 1) for some in combinations(items, size)]


def digits(seats):
    return "".join(map(str, seats))
