"""Prints the tables of docs/speed.md."""

import platform
import shutil
from importlib.metadata import version
from random import Random
from statistics import median, quantiles

from tests.tools.benchmarks import calls, cold, playouts

ROUNDS = 15
WORK = {
    "step": playouts.damit_steps,
    "chess": playouts.chess_steps,
    "dominoes": lambda rng: playouts.openspiel_steps(rng, "python_block_dominoes"),
    "300 cards": lambda rng: playouts.damit_steps(rng, playouts.LARGEST),
    "uno": playouts.uno_steps,
    "eights": lambda rng: playouts.openspiel_steps(rng, "crazy_eights"),
    "child": playouts.damit_children,
    "chess child": playouts.chess_children,
    "env": playouts.damit_env_steps,
    "tictactoe": playouts.tictactoe_steps,
    "loads": calls.loads,
    "json.loads": calls.json_loads,
    "dumps": calls.dumps,
    "json.dumps": calls.json_dumps,
    "with_pile": calls.with_pile,
    "listed": calls.listed_build,
    "hoard": lambda rng: cold.hoard_seconds(),
    "import": lambda rng: cold.import_seconds("damit"),
    "chess import": lambda rng: cold.import_seconds("chess"),
}
if shutil.which("node"):
    WORK["javascript"] = playouts.javascript_steps

# The work, what is timed, and what it is compared with.
SPEEDS = [
    ("Playout step, against python-chess", "step", "chess"),
    ("Playout step, against OpenSpiel's `python_block_dominoes`", "step", "dominoes"),
    ("Playout step, against rlcard's Uno", "step", "uno"),
    ("Playout step, against OpenSpiel's C++ `crazy_eights`", "step", "eights"),
    ("Playout step, against the JavaScript port", "step", "javascript"),
    ("Child state, against python-chess", "child", "chess child"),
    ("`import damit`, against `import chess`", "import", "chess import"),
]
COSTS = [
    ("`loads` of a state, against `json.loads`", "loads", "json.loads"),
    ("`dumps` of a state, against `json.dumps`", "dumps", "json.dumps"),
    ("Each build when all are listed, against `apply`", "listed", "child"),
    ("`with_pile`, against `apply`", "with_pile", "child"),
    ("PettingZoo step, against `tictactoe_v3`", "env", "tictactoe"),
    ("`len`, an index and `in` among 202,942 builds, against a step", "hoard", "step"),
    ("A step with 300 cards, against one with 66", "300 cards", "step"),
]

# Within a round every kind of work has the same seed, so that damit and json get the same states.
rounds = [{name: work(Random(seed)) for name, work in WORK.items()} for seed in range(ROUNDS + 1)]
del rounds[0]  # it warmed the caches


def duration(name):
    seconds = median(each[name] for each in rounds)
    return f"{seconds * 1e3:.0f} ms" if seconds > 0.01 else f"{seconds * 1e6:.1f} µs"


def ratio(above, below):
    low, middle, high = quantiles((each[above] / each[below] for each in rounds), n=4)
    return f"**{middle:.2f}** ({low:.2f} to {high:.2f})"


def print_row(*cells):
    print(f"| {' | '.join(cells)} |")


peers = ("chess", "open_spiel", "pettingzoo", "rlcard")
print(f"Python {platform.python_version()} on {platform.machine()}, with", end=" ")
print(", ".join(f"{name} {version(name)}" for name in peers), end=".\n")
print("\n| work | damit | peer | times as fast |\n|---|---|---|---|")
for title, ours, theirs in SPEEDS:
    if theirs in WORK:
        print_row(title, duration(ours), duration(theirs), ratio(theirs, ours))
print("\n| work | damit | peer | times as long |\n|---|---|---|---|")
for title, ours, theirs in COSTS:
    print_row(title, duration(ours), duration(theirs), ratio(ours, theirs))
print(f"\nPeak memory among the 202,942 builds: {cold.hoard_bytes() / 1000:.0f} kB.")
blocks = ", ".join(f"{count:,}" for count in cold.blocks_in_use())
print(f"Memory blocks in use after 100,000, 500,000 and 1,000,000 steps: {blocks}.")
print(f"The caches, filled from the largest hands: {cold.cache_bytes() / 1e6:.1f} MB.")
