"""The full exhaustive checks: `python -m tests.exhaustive`."""

import gc
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from damit import PROVISIONAL_2, Reason
from tests.core.invariants import EVERY_EVENT
from tests.exhaustive.games import explore, small
from tests.exhaustive.hands import try_sets
from tests.support import CHECKPOINTS

FEWEST_STATES = 1_000_000
# Players, and an edition: its river cards, stones a player, and the points of each stack by cost.
# No two are alike, so no state is counted twice. The largest come first, to share out the work.
GAMES = [
    (4, small("A1 C C C C C C C G G", 2, {2: (2, 1)})),
    (2, small("A1 A2 B3 C C G G G", 2, {2: (2, 1), 3: (3,)})),
    (3, small("A1 B2 C C C C C G G", 1, {1: (1,), 2: (2,)})),
    (2, small("A1 A2 C C C C C C G G", 1, {3: (1,), 4: (2,)})),
    (2, small("A1 B3 C C C G G", 4, {2: (1,), 3: (3,)})),
    (2, small("C " * 21 + "G", 0, {3: (1,), 14: (3,)})),  # long enough for a hand of eight
]


def main():
    if not __debug__:
        sys.exit("these checks are assertions: run them without -O")
    start, games, sets = time.perf_counter(), Counter(), Counter()
    # A layer is millions of objects with no cycles, which the collector would scan in vain.
    with ProcessPoolExecutor(initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        explored = [pool.submit(explore, edition, players) for players, edition in GAMES]
        tried = [pool.submit(try_sets, stack.cost) for stack in PROVISIONAL_2.stacks]
        for (players, edition), job in zip(GAMES, explored, strict=True):
            met = job.result()
            games += met
            counts = f"{met['deck orders']:,} deck orders, {met['states']:,} states"
            print(f"{players} players, {edition.name}: {counts}", flush=True)
        for job in tried:
            sets += job.result()
    for title, met in [("Small editions", games), ("Sets of cards, for each cost", sets)]:
        print(f"\n{title}:", *(f"{n:>12,}  {what}" for what, n in sorted(met.items())), sep="\n")
    print(f"\n{games['states']:,} states visited in {time.perf_counter() - start:.0f} s")

    assert games["states"] >= FEWEST_STATES
    assert set(games) >= EVERY_EVENT | set(Reason) - {Reason.NOT_YOUR_TURN}
    assert sets["builds"] == CHECKPOINTS["fullest_hand"]["builds"]
    assert sets["minimal builds"] == CHECKPOINTS["fullest_hand"]["minimal_builds"]


if __name__ == "__main__":
    main()
