"""What a run checks, small shapes first."""

import gc
import traceback
from dataclasses import dataclass
from itertools import islice

from . import enumerations, examples, theorems  # noqa: F401 (for what it registers)
from .proving import ABOUT_THE_MOVER, Case
from .stating import ENUMERATIONS, PROVED, REFUTED, THEOREMS, UNDECIDED, Enumeration

# The number of players, and the most stacks. The first is only quicker at showing a fault.
SHAPES = [(2, 1), (2, 9), (3, 9), (4, 9)]
FEWER_SHAPES = [(2, 1), (2, 9), (3, 5), (4, 5)]  # in the usual run, for theorems about actions


@dataclass(frozen=True)
class Share:
    """Every nth case of an enumeration."""

    enumeration: Enumeration
    number: int
    long: bool

    def __str__(self):
        return f"{self.enumeration.function.__name__} (part {self.number + 1})"

    def check(self):
        cases = self.enumeration.cases(self.long)
        for arguments in islice(cases, self.number, None, self.enumeration.parts):
            if found := examples.failure(self.enumeration.function, arguments):
                return REFUTED, found
        return PROVED, ""


def attempt(job):
    gc.disable()  # a run makes millions of objects, and keeps most of them to its end
    try:
        return job.check()
    except BaseException:  # even SystemExit, which would otherwise end the run with its status
        return UNDECIDED, f"the evaluator failed\n{traceback.format_exc(limit=-3)}"
    finally:
        gc.enable()


def public_names():
    return sorted({name for each in THEOREMS + ENUMERATIONS for name in each.about})


def shapes(theorem, long):
    names = set(theorem.unknowns.values())
    if theorem.function is theorems.apply_is_exact and "build" in names:
        return [(2, 1)]
    if names & {"state", "seen", "edition"}:
        return FEWER_SHAPES if ABOUT_THE_MOVER.issuperset(theorem.about) and not long else SHAPES
    return [(2, stacks) for stacks in range(1, 10)] if "costs" in names else [(2, 1)]


def jobs(functions, long, with_cvc5):
    def wanted(each):
        return not functions or set(functions) & set(each.about)

    cases = [
        Case(theorem, players, stacks, with_cvc5)
        for theorem in filter(wanted, THEOREMS)
        for players, stacks in shapes(theorem, long)
    ]
    cases.sort(key=lambda case: (case.stacks, case.players))
    shares = [
        Share(each, number, long)
        for each in filter(wanted, ENUMERATIONS)
        if long or not each.only_long
        for number in range(each.parts)
    ]
    smallest = sum((case.players, case.stacks) == (2, 1) for case in cases)
    smallest = len(cases) if long else smallest
    return [*cases[:smallest], *shares, *cases[smallest:]]


def job_names(*choice):
    return [str(job) for job in jobs(*choice)]


def attempt_nth(number, *choice):
    return attempt(jobs(*choice)[number])
