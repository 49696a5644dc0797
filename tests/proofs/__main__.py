"""Confirm every lemma and refute every planted fault, or only those of the names given."""

import argparse
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

from . import jobs, theorems
from .lemmas import LEMMAS


def main():
    parser = argparse.ArgumentParser("python -m tests.proofs", description=__doc__)
    listed = ", ".join(theorems.__all__)
    parser.add_argument("names", nargs="*", help=f"a theorem ({listed}), or THEOREM.LEMMA")
    wanted = set(parser.parse_args().names or theorems.__all__)
    if unknown := wanted - {*theorems.__all__, *LEMMAS}:
        parser.error(f"no theorem or lemma is named {', '.join(sorted(unknown))}")
    names = [name for name in LEMMAS if wanted & {name, name.partition(".")[0]}]
    work = [(name, fault) for name in names for fault in (None, *LEMMAS[name].faults)]

    failures = 0
    with ProcessPoolExecutor(mp_context=_processes(), max_tasks_per_child=1) as pool:
        # Faults are quick to refute, so starting them last keeps every core busy to the end.
        lemmas_first = sorted(work, key=lambda job: job[1] is not None)
        results = {job: pool.submit(jobs.run, *job) for job in lemmas_first}
        for name, fault in work:
            passed, verdict, seconds = results[name, fault].result()
            failures += not passed
            title = f"  fault in {fault.file} against '{fault.claim}'" if fault else name
            mark = "ok" if passed else "FAIL"
            print(f"{mark:4} {seconds:5.1f} s  {title}: {verdict}", flush=True)
    print(f"{len(names)} lemmas, {len(work) - len(names)} planted faults, {failures} failed")
    return 1 if failures else 0


def _processes():
    """Processes that start without damit, and where possible with CrossHair already imported."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([jobs.__name__])
    return context


if __name__ == "__main__":
    sys.exit(main())
