"""Tries every set of at most one tree a species and 0 to 8 collectors, in the default edition."""

from collections import Counter
from itertools import product

import damit
from damit import Build
from tests.core import invariants
from tests.proofs import spec
from tests.support import FULLEST_HAND


def try_sets(cost, species="ABEMOPW"):
    """Checks each set of these species against this cost. Returns a count of the verdicts."""
    hand = [card for card in [*FULLEST_HAND, "C"] if card[0] in species + "C"]
    state = damit.arrange(hands=[hand, []])
    model = invariants.model_of(state)
    legal, minimal = damit.legal_actions(state), damit.legal_actions(state, minimal=True)
    met, builds = Counter(), []
    for *values, collectors in product(*[range(4)] * len(species), range(9)):
        trees = [f"{s}{value}" for s, value in zip(species, values, strict=True) if value]
        build = Build(cost, trees + ["C"] * collectors)
        allowed = len(trees) + collectors <= 7 and sum(values) + 2 * collectors >= cost
        reason = invariants.check_verdict(state, model, build, legal)
        assert (reason is None) == allowed
        assert (build in minimal) == (allowed and spec.is_minimal(build.cards, cost))
        met.update(["sets tried", reason or "builds"])
        if allowed:
            after = damit.apply(state, build)
            invariants.check_step(state, build, after)
            assert invariants.model_of(after) == spec.after(model, invariants.meaning_of(build))
            builds.append(build)
    builds.sort(key=str)
    assert _costing(cost, legal) == builds
    assert _costing(cost, minimal) == [build for build in builds if build in minimal]
    met["minimal builds"] = len(_costing(cost, minimal))
    return met


def _costing(cost, actions):
    return [action for action in actions if isinstance(action, Build) and action.cost == cost]
