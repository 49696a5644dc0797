"""What a lemma is: a function that returns named claims, and the faults that must break them."""

import builtins
from collections.abc import Callable
from contextlib import contextmanager
from typing import NamedTuple


class Fault(NamedTuple):
    """With `old` changed to `new` in this file of damit, the claim must have a counterexample.

    `hint` fixes the lemma's first unknowns, where the search would be slow to come to them.
    """

    claim: str
    file: str
    old: str
    new: str
    hint: tuple[int, ...] = ()


class Lemma(NamedTuple):
    claims: Callable[[], dict[str, bool]]
    faults: tuple[Fault, ...]
    uses_solver: bool


LEMMAS: dict[str, Lemma] = {}
_BUILTINS = vars(builtins)


def proved(*faults):
    """A lemma whose claims must hold for every value of its unknowns."""
    return lambda claims: _register(Lemma(claims, faults, uses_solver=True))


def enumerated(*faults):
    """A lemma with no unknowns, which goes through every case itself."""
    return lambda claims: _register(Lemma(claims, faults, uses_solver=False))


def _register(lemma):
    theorem = lemma.claims.__module__.rpartition(".")[2]
    LEMMAS[f"{theorem}.{lemma.claims.__name__}"] = lemma
    return lemma.claims


@contextmanager
def replaced(module, **substitutes):
    """Give some names another meaning inside one module of damit, for a while."""
    names = vars(module)
    if missing := [name for name in substitutes if name not in names and name not in _BUILTINS]:
        raise NameError(f"{module.__name__} has no {', '.join(missing)}")
    before = {name: names[name] for name in substitutes if name in names}
    names.update(substitutes)
    try:
        yield
    finally:
        for name in substitutes:
            del names[name]
        names.update(before)


def returning(result):
    """A substitute for a function, with the same result whatever it is asked."""
    return lambda *arguments: result
