"""Proves that the installed damit follows the rules.

The exit status is 0 if all is proved, 1 at a counterexample, and 2 if anything is undecided.
"""

import argparse
import os
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, as_completed
from multiprocessing import active_children, get_context

from .jobs import attempt, jobs, public_names
from .stating import PROVED, REFUTED, UNDECIDED


def check_all(todo, workers, verbose):
    status = PROVED
    with ProcessPoolExecutor(workers, mp_context=get_context("spawn")) as pool:
        futures = {pool.submit(attempt, job): job for job in todo}
        try:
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
        finally:
            for process in active_children():
                process.kill()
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
    if strangers := set(options.functions) - set(public_names()):
        parser.error(f"nothing is proved of {min(strangers)}; try {', '.join(public_names())}")
    todo = jobs(options.functions, options.long, options.cvc5 or options.long)
    start = time.monotonic()
    status = check_all(todo, options.jobs, options.verbose)
    if status == PROVED:
        print(f"All {len(todo)} cases hold, in {time.monotonic() - start:.0f} s.")
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Exception:  # such as a worker that was killed; it must not look like a counterexample
        traceback.print_exc()
        sys.exit(UNDECIDED)
