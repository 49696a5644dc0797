"""Mutation testing: `python -m tests.tools.mutants` runs mutmut in a temporary copy of the project.

It fails unless the mutants of the core that survive the quick tests are exactly those listed in
equivalent.toml. With --proofs, the same holds of the rules code and the proofs alone.
 mutmut changes only the bodies of functions and methods: not module-level or
class-level code, decorated functions (properties), an enum's `__init__`, or what is inside a call
of `len` or `isinstance`.
"""

import argparse
import sys
import tempfile
import tomllib
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path

from tests.tools.mutants.refuting import CONCERNS, refute_all
from tests.tools.mutants.running import Mutant, run_mutmut

CORE = ["_model/*", "_rules/*", "_api/*", "_formats/*"]
RULES = ["_rules/*"]
# These sample at random, start processes or read the source, so they are slow or see no mutant.
SLOW = [
    "changed_constants",
    "fuzzing",
    "machines",
    "named_invariants",
    "processes",
    "purity",
    "rule_ids",
    "strategies",
    "validity",
]
QUICK_TESTS = [
    "tests/core",
    *(f"--ignore=tests/core/test_{name}.py" for name in SLOW),
    "--deselect=tests/core/test_checkpoints.py::test_perft[deep]",
]
VECTOR_TESTS = ["tests/conformance/test_vectors_alone.py"]


def listed_as_equivalent():
    groups = tomllib.loads(Path(__file__).with_name("equivalent.toml").read_text("utf-8"))
    return Counter(key for group in groups["group"] if group["reason"] for key in group["mutants"])


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.tools.mutants", description=__doc__)
    parser.add_argument("modules", nargs="*", help="mutate only these, such as _rules/take")
    against = parser.add_mutually_exclusive_group()
    against.add_argument("--vectors", action="store_true", help="measure the vectors alone")
    against.add_argument("--proofs", action="store_true", help="measure the proofs alone")
    options = parser.parse_args()
    if options.proofs:
        modules = options.modules or [file.removesuffix(".py") for file in CONCERNS]
        total, found = refute_all([f"{module}.py" for module in modules])
        survivors = [Mutant(*each) for each in found]
    else:
        modules = options.modules or (RULES if options.vectors else CORE)
        with tempfile.TemporaryDirectory(prefix="damit-mutants-") as folder:
            tests = VECTOR_TESTS if options.vectors else QUICK_TESTS
            total, survivors = run_mutmut(Path(folder), modules, tests)

    patterns = [f"{module.replace('/', '.')}.*" for module in modules]
    listed = Counter(
        key for key in listed_as_equivalent().elements() if any(fnmatch(key, x) for x in patterns)
    )
    surviving = Counter(mutant.key for mutant in survivors)
    unlisted, stale = surviving - listed, listed - surviving
    for mutant in survivors:
        if options.vectors or mutant.key in unlisted:
            print(f"\nSURVIVED{' (listed)' * (mutant.key in listed)} {mutant.key}\n{mutant.diff}")
    if options.proofs:
        stale.clear()  # the list also has mutants of code that the proofs are not about
    if not options.vectors:
        for key in stale:
            print(f"\nLISTED, BUT NO LONGER A SURVIVOR {key}")
    killed = total - len(survivors)
    print(
        f"\nkilled {killed}/{total} ({killed / total:.1%});"
        f" {(surviving & listed).total()} survivors are listed as equivalent,"
        f" {unlisted.total()} are not"
    )
    return int(not options.vectors and bool(unlisted or stale))


if __name__ == "__main__":
    sys.exit(main())
