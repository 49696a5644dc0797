"""Tries every set of at most one tree a species and 0 to 8 collectors, in the default edition."""

from collections import Counter
from itertools import product

import damit
from damit import Build
from tests import naive
from tests.core import invariants
from tests.support import FULLEST_HAND


def try_sets(cost, species="ABEMOPW"):
    """Checks each set of these species against this cost. Returns a count of the verdicts."""
    hand = [card for card in [*FULLEST_HAND, "C"] if card[0] in species + "C"]
    state = damit.arrange(hands=[hand, []])
    data = damit.to_data(state)
    legal, minimal = damit.legal_actions(state), damit.legal_actions(state, minimal=True)
    met, builds = Counter(), []
    for *values, collectors in product(*[range(4)] * len(species), range(9)):
        trees = [f"{s}{value}" for s, value in zip(species, values, strict=True) if value]
        build = Build(cost, trees + ["C"] * collectors)
        allowed = len(trees) + collectors <= 7 and sum(values) + 2 * collectors >= cost
        reason = invariants.check_verdict(state, data, build, legal)
        assert (reason is None) == allowed
        assert (build in minimal) == (allowed and naive.is_minimal(str(build)))
        met.update(["sets tried", reason or "builds"])
        if allowed:
            after = damit.apply(state, build)
            invariants.check_step(state, build, after)
            assert invariants.as_data(after) == naive.apply(data, str(build))
            builds.append(build)
    builds.sort(key=str)
    assert _costing(cost, legal) == builds
    assert _costing(cost, minimal) == [build for build in builds if build in minimal]
    met["minimal builds"] = len(_costing(cost, minimal))
    return met


def _costing(cost, actions):
    return [action for action in actions if isinstance(action, Build) and action.cost == cost]
