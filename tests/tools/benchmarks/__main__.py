"""Prints the table of docs/speed.md."""

import platform
import shutil
from importlib.metadata import version
from random import Random
from statistics import median, quantiles

from tests.tools.benchmarks import cold, playouts

ROUNDS = 21
DOMINOES = "python_block_dominoes"
WORK = {
    "step": playouts.damit_steps,
    "chess": playouts.chess_steps,
    "dominoes": lambda rng: playouts.openspiel_steps(rng, DOMINOES),
    "dominoes dealt": lambda rng: playouts.openspiel_steps(rng, DOMINOES, count_chance=True),
    "300 cards": lambda rng: playouts.damit_steps(rng, playouts.LARGEST),
    "uno": playouts.uno_steps,
    "eights": lambda rng: playouts.openspiel_steps(rng, "crazy_eights"),
    "child": playouts.damit_children,
    "chess child": playouts.chess_children,
    "dominoes child": lambda rng: playouts.openspiel_children(rng, DOMINOES),
    "hoard": lambda rng: cold.hoard_seconds(),
    "import": lambda rng: cold.import_seconds("damit"),
    "chess import": lambda rng: cold.import_seconds("chess"),
}
if shutil.which("node"):
    WORK["javascript"] = playouts.javascript_steps

# The work, what is timed, what it is compared with, and the target for other / timed.
SPEEDS = [
    ("Playout step, against python-chess", "step", "chess", "3; aim 5"),
    ("Playout step, against OpenSpiel's `python_block_dominoes`", "step", "dominoes", "3"),
    ("The same, if each tile dealt counts as a step too", "step", "dominoes dealt", ""),
    ("Playout step, against rlcard's Uno", "step", "uno", ""),
    ("Playout step, against OpenSpiel's C++ `crazy_eights`", "step", "eights", ""),
    ("Playout step, against the JavaScript port", "step", "javascript", ""),
    ("Child state, against python-chess", "child", "chess child", "1"),
    ("Child state, against `python_block_dominoes`", "child", "dominoes child", "1"),
    ("`import damit`, against `import chess`", "import", "chess import", "1"),
]
COSTS = [
    ("`len`, one index and `in` among 202,942 builds, cold", "hoard", "500; aim 50"),
    ("A step in an edition of 300 cards", "300 cards", "3"),
]

rng = Random(0)
rounds = [{name: work(rng) for name, work in WORK.items()} for _ in range(ROUNDS + 1)][1:]


def duration(name):
    seconds = median(each[name] for each in rounds)
    return f"{seconds * 1e3:.0f} ms" if seconds > 0.01 else f"{seconds * 1e6:.1f} µs"


def ratio(above, below):
    low, middle, high = quantiles((each[above] / each[below] for each in rounds), n=4)
    return f"**{middle:.2f}** ({low:.2f} to {high:.2f})"


peers = ", ".join(f"{name} {version(name)}" for name in ("chess", "open_spiel", "rlcard"))
print(f"Python {platform.python_version()} on {platform.machine()}; {peers}.")
print("The peers play other games, so a step is not the same work in each.\n")
print("| work | damit | peer | times as fast | target |\n|---|---|---|---|---|")
for title, ours, theirs, target in SPEEDS:
    if theirs in WORK:
        cells = title, duration(ours), duration(theirs), ratio(theirs, ours), target
        print(f"| {' | '.join(cells)} |")
print("\n| work | time | in ordinary steps | at most |\n|---|---|---|---|")
for title, name, target in COSTS:
    print(f"| {title} | {duration(name)} | {ratio(name, 'step')} | {target} |")
print(f"\nPeak memory among the 202,942 builds: {cold.hoard_bytes() / 1000:.0f} kB.")
blocks = ", ".join(f"{count:,}" for count in cold.blocks_in_use())
print(f"Memory blocks in use after 100,000, 500,000 and 1,000,000 steps: {blocks}.")
