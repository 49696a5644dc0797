"""Vectors for what a player sees."""

from itertools import product

from tests.tools.vectors.parts import EDITIONS, endings, table, vector

HANDS = ["A1 C", "O1 O2 O3", "", "W3"]


def view(id, about, state, seat, open_hands=False):
    return vector(id, about, "view", seat=seat, open_hands=open_hands, state=state)


def vectors():
    for players in (2, 3, 4):
        phases = {"in play": {"pile_size": 20}} | {
            rule[4:]: e for rule, e in endings(players).items()
        }
        for (phase, parts), seat, is_open in product(
            phases.items(), [*range(players), None], (False, True)
        ):
            state = table(players=players, to_move=1, hands=HANDS[:players], **parts)
            who = "spectator" if seat is None else f"seat {seat}"
            if phase != "in play":
                about = "all hands show once the game is over"
            else:
                about = "open hands all show" if is_open else "only the viewer's own hand shows"
            id = f"view.hands/{who} of {players} {phase}{' open' if is_open else ''}"
            yield view(id, about, state, seat, is_open)
    yield view("view.hands/empty", "another's hand is hidden even when empty", table(), 0)
    for size in (1, 2, 62):
        about = "of the pile, only its top card and its size show"
        yield view(f"view.table/pile of {size}", about, table(pile_size=size), 0)
    state = table(
        hands=HANDS[:2], row_stones=[2, 1], garbage=[1, 3], built=[[7, 3], [3]], pile_size=12
    )
    for seat in (0, 1, None):
        about = "stones, stacks, scoring piles and discards are public"
        yield view(f"view.table/late for {seat}", about, state, seat)
    for name, edition in EDITIONS.items():
        about = "a view holds its edition"
        yield view(f"view.table/{name}", about, table(river="", edition=edition), 1)
