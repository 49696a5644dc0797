"""Proves that the installed damit follows the rules.

The exit status is 0 if all is proved, 1 at a counterexample, and 2 if anything is undecided.
"""

import argparse
import os
import traceback
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from importlib import import_module
from multiprocessing import active_children, get_context

from .stating import PROVED, REFUTED, THEOREMS, UNDECIDED

MODULES = ["theorems", "builds", "listing", "dams", "validity"]


def cases(functions, length, with_cvc5=False):
    """What a "quick", "usual" or "long" run checks of these functions, or of all."""
    from .proving import cases_of  # damit may fail to import, which must not look like a verdict

    for module in MODULES:
        import_module(f".{module}", __package__)
    wanted = [x for x in THEOREMS if not functions or set(functions) & set(x.about)]
    found = [case for theorem in wanted for case in cases_of(theorem, length, with_cvc5)]
    return sorted(found, key=lambda case: (not case.theorem.samples, case.players))


def attempt(number, *choice):
    return cases(*choice)[number].check()


def results(count, choice, jobs):
    """Those of the cases in their order, so the same counterexample is found on any machine."""
    if jobs == 1:
        yield from (attempt(number, *choice) for number in range(count))
        return
    with ProcessPoolExecutor(jobs, mp_context=get_context("spawn")) as pool:
        try:
            futures = [pool.submit(attempt, number, *choice) for number in range(count)]
            yield from (future.result() for future in futures)
        finally:
            for process in active_children():
                process.kill()


def check_all(every, outcomes, verbose):
    status = PROVED
    for case, (result, words) in zip(every, outcomes, strict=True):
        if result == REFUTED:
            print(f"# COUNTEREXAMPLE to {case}\n{words}")
            return REFUTED
        if result == UNDECIDED:
            print(f"# UNDECIDED {case}: {words}", flush=True)
            status = UNDECIDED
        elif verbose:
            print(f"# holds: {case}", flush=True)
    if status == PROVED:
        print(f"All {len(every)} cases hold.")
    return status


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.proofs", description=__doc__)
    option, length = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    option("functions", nargs="*", metavar="FUNCTION", help="prove only what concerns these")
    length("--quick", action="store_true", help="only two players, with one or two stacks")
    length("--long", action="store_true", help="every edition")
    option("--cvc5", action="store_true", help="have cvc5 check the same queries")
    option("--jobs", type=int, default=min(os.cpu_count() or 1, 8), help="processes")
    option("--verbose", action="store_true", help="name each case as it is proved")
    options = parser.parse_args()
    if not __debug__:
        parser.error("the theorems are assertions, which python -O leaves out")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    length = "long" if options.long else "quick" if options.quick else "usual"
    choice = options.functions, length, options.cvc5
    try:
        every = cases(*choice)
        known = sorted({name for theorem in THEOREMS for name in theorem.about})
        if strangers := set(options.functions) - set(known):
            parser.error(f"nothing is proved of {min(strangers)}; try {', '.join(known)}")
        with closing(results(len(every), choice, options.jobs)) as outcomes:
            return check_all(every, outcomes, options.verbose)
    except Exception:
        traceback.print_exc()
        return UNDECIDED
