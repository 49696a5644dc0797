"""How often the 95% intervals of paired games hold the true rate.

Run `python -m tests.tools.paired_coverage`. Each match is played once, and its deals then stand for
all deals. Studies of several sizes are drawn from them, with replacement.
"""

import runpy
from random import Random
from statistics import mean

import damit
from damit.bots import heuristic_bot
from damit.simulation import simulate
from damit.simulation._match import Outcome
from damit.simulation._summary import Tally
from tests.support import ROOT

DEALS = 600
STUDIES = 1000
SIZES = (10, 30, 100)


def played(bots, deals, edition):
    """The outcomes of the games of each deal."""
    outcomes = []

    def note(game):
        winners = damit.winners(damit.replay(game.record)[-1])
        outcomes.append(Outcome(game.seating, winners, 0, True, None))

    simulate(bots, games=deals * len(bots), seed=0, edition=edition, paired=True, on_game=note)
    return [outcomes[start : start + len(bots)] for start in range(0, len(outcomes), len(bots))]


def rates(deals, by_deal):
    players = len(deals[0])
    tally = Tally(players, games_a_deal=players if by_deal else 1)
    for deal in deals:
        for outcome in deal:
            tally.add(outcome)
    summary = tally.summary()
    return summary.by_bot + summary.by_seat


def coverage(deals, size, studies, by_deal=True):
    """For each bot and then each seat, the share of studies whose interval holds the truth."""
    rng, truth = Random(size), rates(deals, by_deal)
    found = [rates(rng.choices(deals, k=size), by_deal) for _ in range(studies)]
    return [
        mean(study[index].low <= true.rate <= study[index].high for study in found)
        for index, true in enumerate(truth)
    ]


if __name__ == "__main__":
    greedy_bot = runpy.run_path(str(ROOT / "docs/examples/greedy_bot.py"))["greedy_bot"]
    for bots in (
        [heuristic_bot] * 2,
        [heuristic_bot, greedy_bot],
        [heuristic_bot, heuristic_bot, greedy_bot],
        [heuristic_bot, greedy_bot] * 2,
    ):
        deals = played(bots, DEALS, damit.PROVISIONAL_2)
        print(*(bot.__name__ for bot in bots))
        for size in SIZES:
            for unit, by_deal in [("deal", True), ("game", False)]:
                shares = coverage(deals, size, STUDIES, by_deal)
                print(f"  {size:3} deals, by {unit}:", *(f"{share:6.1%}" for share in shares))
