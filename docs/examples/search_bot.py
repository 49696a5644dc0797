"""A bot that searches: it guesses the hidden cards, and plays each candidate action to the end."""

from random import Random

import damit
from damit.bots import heuristic_bot


def search_bot(view: damit.View, rng: Random, guesses: int = 6) -> damit.Action:
    # Every candidate meets the same guesses, so that luck does not choose between them.
    worlds = [damit.determinize(view, seed=rng.getrandbits(64)) for _ in range(guesses)]
    return max(
        candidates(view),
        key=lambda action: sum(lead(damit.apply(w, action), view.to_move, rng) for w in worlds),
    )


def candidates(view: damit.View) -> list[damit.Action]:
    """Every take, and one minimal build of each cost."""
    kept: dict[object, damit.Action] = {}
    for action in damit.legal_actions(view, minimal=True):
        kept.setdefault(action.cost if isinstance(action, damit.Build) else action, action)
    return list(kept.values())


def lead(state: damit.State, seat: int, rng: Random) -> int:
    """How far ahead the seat ends, if heuristic bots finish the game."""
    while not damit.is_over(state):
        state = damit.apply(state, heuristic_bot(damit.view(state, state.to_move), rng))
    totals = [score.total for score in damit.score(state)]
    return totals.pop(seat) - max(totals)


if __name__ == "__main__":
    # Seat 0 leads, and any take ends the game. A build would let seat 1 build a bigger dam.
    hands = [["A3"], ["B3", "E3", "M3", "O3"]]
    state = damit.arrange(hands=hands, built=[[5], []], pile=["P1"])
    puzzle = damit.view(state, 0)
    print("heuristic:", heuristic_bot(puzzle, Random(0)))
    print("search:", search_bot(puzzle, Random(0)))
