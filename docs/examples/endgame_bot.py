"""A bot that solves the last moves of a two-player game exactly. It needs open hands."""

from collections import Counter
from fractions import Fraction
from random import Random

import damit
from damit.bots import heuristic_bot


def endgame_bot(view: damit.View, rng: Random) -> damit.Action:
    if view.pile_size > 3:
        return heuristic_bot(view, rng)
    # With open hands this guesses only the order of the pile, which the search never relies on.
    state = damit.determinize(view, seed=0)
    chances = solve(state)
    return max(chances, key=chances.__getitem__)


def solve(state: damit.State) -> dict[damit.Action, Fraction]:
    """For each action, the mover's chance of winning against best play. A shared win is half."""
    # A spare card never does harm, so the minimal builds are enough.
    actions = damit.legal_actions(state, minimal=True)
    return {action: chance_after(state, action) for action in actions}


def chance_after(state: damit.State, action: damit.Action) -> Fraction:
    after = damit.apply(state, action)
    if damit.is_over(after):
        winners = damit.winners(after)
        return Fraction(winners.count(state.to_move), len(winners))
    if isinstance(action, damit.Build):
        return 1 - max(solve(after).values())
    # A take turns up the next card, and that may be any card of the pile.
    rivals_chance = Fraction(0)
    for card, copies in Counter(after.pile).items():
        rest = list(after.pile)
        rest.remove(card)
        branch = damit.with_pile(after, [card, *rest])
        rivals_chance += Fraction(copies, after.pile_size) * max(solve(branch).values())
    return 1 - rivals_chance


if __name__ == "__main__":
    puzzle = damit.arrange(row=["G", "E2", "B1", "G"], pile=["G", "C", "A3", "G"])
    for action, chance in solve(puzzle).items():
        print(f"{action}: {chance}")
