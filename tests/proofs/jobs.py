"""Checks one lemma, or one planted fault.

Each job needs a new process, which has not imported damit yet: a fault is planted in a copy of the
package, and that copy has to be the one that the lemma imports.
"""

import shutil
import sys
import time
import traceback
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from .lemmas import LEMMAS
from .solver import counterexample
from .unknowns import Replay, drawn_from


class FailedError(Exception):
    pass


def run(name, fault):
    """Whether the job passed, its verdict in words, and its CPU time."""
    start = time.process_time()
    try:
        passed, verdict = True, _refute(name, fault) if fault else _confirm(name)
    except FailedError as error:
        passed, verdict = False, str(error)
    except Exception:
        passed, verdict = False, traceback.format_exc()
    return passed, verdict, time.process_time() - start


def _confirm(name):
    lemma = _load(name)
    made = set()

    def holds():
        claims = lemma.claims()
        made.update(claims)
        return all(claims.values())

    if (values := _search(lemma, holds)) is not None:
        raise FailedError(f"{_false_claims(lemma, values)} false with the unknowns {values}")
    if unguarded := made - {fault.claim for fault in lemma.faults}:
        raise FailedError(f"no fault is planted for {sorted(unguarded)}")
    return "Confirmed over all paths" if lemma.uses_solver else "True in every case"


def _refute(name, fault):
    with TemporaryDirectory() as directory:
        _plant(fault, Path(directory))
        sys.path.insert(0, directory)
        lemma = _load(name)
        values = _search(lemma, lambda: lemma.claims().get(fault.claim, True), fault.hint)
        if values is None:
            raise FailedError(f"the claim holds even with {fault.new!r} for {fault.old!r}")
        if fault.claim not in _false_claims(lemma, values):
            raise FailedError(f"the counterexample {values} is none without the solver")
    return "Refuted"


def _plant(fault, directory):
    (installed,) = find_spec("damit").submodule_search_locations
    shutil.copytree(installed, directory / "damit", ignore=shutil.ignore_patterns("__pycache__"))
    file = directory / "damit" / fault.file
    source = file.read_text("utf-8")
    if (count := source.count(fault.old)) != 1:
        raise FailedError(f"{fault.file} has {fault.old!r} {count} times, not once")
    file.write_text(source.replace(fault.old, fault.new), "utf-8")


def _load(name):
    import_module(".theorems", __package__)
    return LEMMAS[name]


def _search(lemma, holds, hint=()):
    if lemma.uses_solver:
        return counterexample(holds, hint)
    return None if holds() else []


def _false_claims(lemma, values):
    with drawn_from(Replay(values)):
        return [claim for claim, holds in lemma.claims().items() if not holds]
