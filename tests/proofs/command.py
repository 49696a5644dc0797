"""Proves that the installed damit follows the rules.

The exit status is 0 if all is proved, 1 at a counterexample, and 2 if anything is undecided.
"""

# Only other processes import damit. So the library has no say in whether its code is found to be
# reviewed, or in the exit status.

import argparse
import os
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, as_completed
from importlib import import_module
from multiprocessing import active_children, get_context

from . import reviewed
from .stating import PROVED, REFUTED, UNDECIDED


def in_worker(function, *arguments):
    return getattr(import_module(".jobs", __package__), function)(*arguments)


def check_all(pool, choice, verbose):
    """`choice` holds the arguments of `jobs.jobs`."""
    start, status = time.monotonic(), PROVED
    for doubt in reviewed.doubts_about_the_core():
        print(f"# UNDECIDED {doubt}", flush=True)
        status = UNDECIDED
    names = pool.submit(in_worker, "job_names", *choice).result()
    futures = {pool.submit(in_worker, "attempt_nth", n, *choice): x for n, x in enumerate(names)}
    for future in as_completed(futures):
        result, words = future.result()
        if result == REFUTED:
            print(f"# COUNTEREXAMPLE to {futures[future]}\n{words}")
            return REFUTED
        if result == UNDECIDED:
            print(f"# UNDECIDED {futures[future]}: {words}", flush=True)
            status = UNDECIDED
        elif verbose:
            print(f"# holds: {futures[future]}", flush=True)
    if status == PROVED:
        print(f"All {len(names)} cases hold, in {time.monotonic() - start:.0f} s.")
    return status


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.proofs", description=__doc__)
    parser.add_argument(
        "functions", nargs="*", metavar="FUNCTION", help="prove only what concerns these"
    )
    parser.add_argument(
        "--long", action="store_true", help="every shape, every kind of hand, and --cvc5"
    )
    parser.add_argument("--cvc5", action="store_true", help="have cvc5 check the same queries")
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count() or 1, 8), help="processes")
    parser.add_argument("--verbose", action="store_true", help="name each case as it is proved")
    options = parser.parse_args()
    if not __debug__:
        parser.error("the theorems are assertions, which python -O leaves out")
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    choice = options.functions, options.long, options.cvc5 or options.long
    with ProcessPoolExecutor(options.jobs, mp_context=get_context("spawn")) as pool:
        try:
            known = pool.submit(in_worker, "public_names").result()
            if not (strangers := set(options.functions) - set(known)):
                return check_all(pool, choice, options.verbose)
        except (Exception, SystemExit):  # from a worker; it must not look like a verdict
            traceback.print_exc()
            return UNDECIDED
        finally:
            for process in active_children():
                process.kill()
    parser.error(f"nothing is proved of {min(strangers)}; try {', '.join(known)}")
