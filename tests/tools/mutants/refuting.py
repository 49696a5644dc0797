"""Measures the proofs alone against mutants of the rules code.

mutmut makes the mutants, but each is written out as plain source, since that is what the proofs
read. Run as a program, this module tries the proofs on whichever damit it imports.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import damit

SOURCE = Path(damit.__file__).parent
SECONDS = 900
# The public functions whose theorems are tried on a mutant, by its file or function.
CONCERNS = {
    "_rules/build.py": ["apply"],
    "_rules/ending.py": ["is_over"],
    "_rules/listing.py": ["legal_actions"],
    "_rules/scoring.py": ["score", "winners"],
    "_rules/seats.py": ["apply"],
    "_rules/setup.py": ["new_game"],
    "_rules/take.py": ["apply"],
    "_rules/turn.py": ["apply"],
    "_rules/views.py": ["view"],
    "_model/cards.py": ["apply"],
    "_model/constants.py": ["score", "new_game", "apply"],
}
HEAPS = ("with_cards", "without_cards")  # the part of cards.py that is rules code


def mutants(file):
    """Each mutant of a file as its function, its changed line and its whole text."""
    from mutmut.mutation.file_mutation import create_mutations

    text = (SOURCE / file).read_text("utf-8")
    if file.endswith("constants.py"):  # mutmut changes only functions
        for number in re.finditer(r"^\w+ = (\d+)(?=  # [a-z]+\.[a-z])", text, re.M):
            line = f"{number[0].removesuffix(number[1])}{int(number[1]) + 1}"
            yield "", line, text.replace(number[0], line)
        return
    module, mutations, *_ = create_mutations(file, text)
    for mutation in mutations:
        function = mutation.contained_by_top_level_function
        if hasattr(function, "name") and (
            file.startswith("_rules") or function.name.value in HEAPS
        ):
            mutated = module.deep_replace(mutation.original_node, mutation.mutated_node).code
            old, new = text.splitlines(), mutated.splitlines()
            changed = [x.strip() for x in new if x not in old]
            removed = [f"without {x.strip()}" for x in old if x not in new]
            yield function.name.value, " ".join(changed or removed), mutated


def refute_all(files):
    """How many mutants there are, and those for which no counterexample is found."""
    last_to_refute = {}

    def survives(file, function, line, text):
        with tempfile.TemporaryDirectory(prefix="damit-mutant-") as folder:
            shutil.copytree(SOURCE, Path(folder, "damit"), ignore=shutil.ignore_patterns("data"))
            Path(folder, "damit", file).write_text(text, "utf-8")
            first = last_to_refute.get((file, function), last_to_refute.get(file, ""))
            command = [sys.executable, "-m", __name__, first, *CONCERNS[file]]
            env = os.environ | {"PYTHONPATH": folder}
            try:
                said = subprocess.run(
                    command, env=env, capture_output=True, text=True, timeout=SECONDS
                )
            except subprocess.TimeoutExpired:
                return "the proofs did not end"
        verdict, _, case = said.stdout.strip().partition(": ")
        print(f"{verdict or 'failed'} {file} {function}: {line}", flush=True)
        if verdict == "refuted":
            last_to_refute[file] = last_to_refute[file, function] = case
            return None
        cannot_be_imported = not verdict and "import damit" in said.stderr
        return None if cannot_be_imported else said.stdout + said.stderr

    every = [(file, *mutant) for file in files for mutant in mutants(file)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda mutant: survives(*mutant), every))
    survivors = [
        (f"{file.removesuffix('.py').replace('/', '.')}.{function}: {line}", result)
        for (file, function, line, _), result in zip(every, results, strict=True)
        if result
    ]
    return len(every), survivors


def main(first, *functions):
    """`first` names the case to begin with: what refutes one mutant often refutes the next."""
    from tests.proofs.command import cases
    from tests.proofs.stating import REFUTED, UNDECIDED

    verdict = "passed: "
    for length in ("quick", "usual"):
        for case in sorted(cases(functions, length), key=lambda case: str(case) != first):
            status, words = case.check()
            if status == REFUTED:
                return f"refuted: {case}"
            if status == UNDECIDED:
                verdict = f"undecided: {case} {words}"
    return verdict


if __name__ == "__main__":
    print(main(*sys.argv[1:]))
