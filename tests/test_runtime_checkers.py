"""Libraries that check annotations while a program runs can be turned on for all of damit."""

import subprocess
import sys

import pytest

GAME = """
import random, damit
rng, start = random.Random(1), damit.new_game(3, seed=42)
state, actions = start, []
while legal := damit.legal_actions(state):
    actions.append(rng.choice(legal))
    assert actions[-1] in legal and damit.why_illegal(state, actions[-1]) is None
    seen = damit.loads(damit.dumps(damit.view(state, state.to_move)), damit.View)
    assert set(damit.cheapest_dam(seen.hand, 3) + damit.best_dam(seen.hand)) <= set(seen.hand)
    assert damit.view(damit.determinize(seen, seed=1), seen.seat) == seen
    state = damit.apply(state, actions[-1])
record = damit.loads(damit.dumps(damit.Record(start, actions)), damit.Record)
print(damit.replay(record)[-1] == state, damit.winners(state) != (), len(damit.score(state)))
"""
HOOKS = [
    "import typeguard; typeguard.install_import_hook('damit')",
    "from beartype.claw import beartype_package; beartype_package('damit')",
]


@pytest.mark.parametrize("hook", HOOKS, ids=["typeguard", "beartype"])
def test_a_game_can_be_played(hook):
    command = [sys.executable, "-B", "-c", hook + GAME]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("True True 3\n", "")
