"""Measures that need a new process, in which no cache is warm."""

import subprocess
import sys

HOARD = """
import time, tracemalloc, damit
hand = [card for card in damit.Card if card.species] + ["C"] * 7
state = damit.arrange(hands=[hand, []])
build = damit.Build(11, ["A3", "C", "C", "O2", "W2"])
{before}
actions = damit.legal_actions(state)
found = len(actions), actions[123_456], build in actions
print({after})
assert found[0] == 202_947 and found[2]
"""

MILLION = """
import gc, random, sys, damit
rng, steps = random.Random(0), 0
for goal in (100_000, 500_000, 1_000_000):
    while steps < goal:
        state = damit.new_game(3, seed=steps)
        while actions := damit.legal_actions(state):
            state = damit.apply(state, rng.choice(actions))
            steps += 1
    del state
    gc.collect()
    print(sys.getallocatedblocks())
"""

# The cheapest minimal builds ask the least of each hand, so the caches hold the most hands.
CACHES = """
import random, tracemalloc, attrs, damit
trees, stacks = dict.fromkeys("ABEMOPW", (1, 2, 3) * 14), [damit.Stack(1, [1])]
edition = attrs.evolve(damit.PROVISIONAL_2, trees=trees, collectors=6, garbage=0, stacks=stacks)
rng = random.Random(0)
tracemalloc.start()
for _ in range(400):
    state = damit.arrange(hands=[rng.sample(edition.cards, 290), []], edition=edition)
    damit.legal_actions(state, minimal=True)
print(tracemalloc.get_traced_memory()[1])
"""


def numbers(program):
    run = subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, check=True)
    return [float(word) for word in run.stdout.split()]


def import_seconds(module):
    timer = "time.perf_counter()"
    return numbers(f"import time; start = {timer}; import {module}; print({timer} - start)")[0]


def hoard_seconds():
    timing = {"before": "start = time.perf_counter()", "after": "time.perf_counter() - start"}
    return numbers(HOARD.format(**timing))[0]


def hoard_bytes():
    tracing = {"before": "tracemalloc.start()", "after": "tracemalloc.get_traced_memory()[1]"}
    return numbers(HOARD.format(**tracing))[0]


def cache_bytes():
    return numbers(CACHES)[0]


def blocks_in_use():
    """After 100,000, 500,000 and 1,000,000 steps."""
    return [int(blocks) for blocks in numbers(MILLION)]
