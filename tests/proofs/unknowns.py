"""What lemmas are written in: unknown values, assumptions, and logic that does not branch.

Every `if`, `and` or `or` on an unknown doubles the paths to explore. `&`, `|`, `all`, `any` and
the functions here do not, so lemmas use those, and only the shipped code branches.
"""

from contextlib import contextmanager

_sources = []


@contextmanager
def drawn_from(source):
    """Take unknowns from `source`: the solver, or a `Replay`."""
    _sources.append(source)
    try:
        yield
    finally:
        _sources.pop()


class Replay:
    """Plain integers in place of the unknowns, to run a counterexample without the solver."""

    def __init__(self, values):
        self._values = iter(values)

    def integer(self, low, high):
        value = next(self._values)
        self.assume((low is None or low <= value) and (high is None or value <= high))
        return value

    def assume(self, fact):
        if not fact:
            raise ValueError("these values break an assumption of the lemma")


def integer(low=None, high=None):
    """Any integer from `low` to `high`; None is no limit."""
    return _sources[-1].integer(low, high)


def boolean():
    return integer(0, 1) == 1


def one_of(options):
    """Any of these, as a plain value. Each is a path of its own."""
    index, low, high = integer(0, len(options) - 1), 0, len(options) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if index <= middle else (middle + 1, high)
    return options[low]


def assume(fact):
    """Leave out the cases where this is false."""
    _sources[-1].assume(fact)


def implies(premise, conclusion):
    return (not premise) | conclusion


# The solver has its own form of the next two, which makes one term of each and does not branch.


def either(condition, if_true, if_false):
    """One of two integers."""
    return if_true if condition else if_false


def look_up(table, index):
    """One of a table of integers, for an index that is in range."""
    return table[index]
