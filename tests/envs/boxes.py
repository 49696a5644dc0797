"""Editions unlike the default one."""

from damit import Edition, Stack

SMALL = Edition(
    name="small",
    trees={"A": [1, 2, 3], "E": [1, 3, 3], "W": [2, 2]},
    collectors=4,
    garbage=3,
    stones=2,
    stacks=[Stack(1, (1,)), Stack(4, (6, 3)), Stack(8, (9,))],
)
# At the limits of costs, points and stones.
EXTREME = Edition(
    name="extreme",
    trees=dict.fromkeys("ABEMOPW", (3, 3, 3)),
    collectors=20,
    garbage=0,
    stones=20,
    stacks=[Stack(2, (999,) * 20), Stack(14, (0,)), Stack(21, (999, 999))],
)
# One take ends the game, and nobody can win it alone.
ALL_LEVEL = Edition(
    name="level", trees={}, collectors=5, garbage=0, stones=0, stacks=[Stack(3, (1,))]
)
