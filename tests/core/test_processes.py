"""What shows only from a new process, or in the state of this one."""

import hashlib
import os
import random
import subprocess
import sys

import pytest

import damit
from tests.support import ROOT

IMPORT = """
import sys, attrs
before = set(sys.modules)
import damit
print(*set(sys.modules) - before)
"""
WITHOUT_HYPOTHESIS = """
import sys
sys.modules["hypothesis"] = None
try:
    import damit.testing
except ImportError as error:
    print(error)
"""


def output_of(code, **env):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=ROOT, env=os.environ | env, text=True)


def transcript():
    """A digest of a whole game: its deck, its orders of legal actions and its JSON texts."""
    state, lines = damit.new_game(3, seed="b\u00f3br", edition=damit.PROVISIONAL), []
    while legal := damit.legal_actions(state):
        seen = damit.view(state, 0)
        lines += map(damit.dumps, [state, seen, damit.determinize(seen, seed=1)])
        lines += map(str, legal)
        state = damit.apply(state, legal[len(lines) % len(legal)])
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


TRANSCRIPT = "3404c99ef680863c16a3d11944f9946caf0e2ba33216e7f2770697e21942f146"


def test_importing_damit_loads_only_the_core_and_attrs():
    loaded = set(output_of(IMPORT).split())
    ours = {name for name in loaded if name.split(".")[0] == "damit"}
    assert "damit._rules" in ours
    assert [name for name in ours if not name.startswith("damit._")] == ["damit"]
    assert {name.split(".")[0] for name in loaded - ours} <= sys.stdlib_module_names


def test_the_strategies_say_how_to_install_their_extra():
    assert "pip install '.[testing]'" in output_of(WITHOUT_HYPOTHESIS)


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_game_is_the_same_under_any_hash_seed_and_python(hash_seed):
    """setup.shuffle"""
    code = f"from {__name__} import transcript; print(transcript())"
    assert output_of(code, PYTHONHASHSEED=hash_seed).strip() == TRANSCRIPT


def test_a_game_leaves_the_stream_of_random_alone():
    before = random.getstate()
    transcript()
    assert random.getstate() == before


def test_a_game_leaves_the_stream_of_numpy_alone():
    numpy = pytest.importorskip("numpy")
    before = numpy.random.get_state()
    transcript()
    numpy.testing.assert_equal(numpy.random.get_state(), before)
