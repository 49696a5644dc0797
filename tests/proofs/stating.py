"""How a theorem is stated."""

import inspect
from dataclasses import dataclass
from itertools import product

PROVED, REFUTED, UNDECIDED = 0, 1, 2  # the exit status
THEOREMS = []


class Excluded(Exception):
    """These arguments are not what the theorem is about."""


def assume(condition):
    if not condition:
        raise Excluded


def already_proved(claim):
    """An instance of another theorem. The solver may rely on it; CPython checks it."""
    assert claim


@dataclass(frozen=True)
class Theorem:
    function: object
    about: tuple  # the public names that it concerns
    unknowns: dict  # for each parameter, the name of its unknown
    shortcut: bool = False  # whether it may rely on the theorems about reading cards
    stepwise: bool = False  # whether each line that may raise is a query of its own
    samples: object = None  # gives real arguments, if it is only run on those


def theorem(*about, shortcut=False, stepwise=False, **choices):
    """A keyword gives a parameter several unknowns, and the theorem is proved for each in turn."""

    def register(function):
        names = list(inspect.signature(function).parameters)
        for chosen in product(*[choices.get(name, [name]) for name in names]):
            unknowns = dict(zip(names, chosen, strict=True))
            THEOREMS.append(Theorem(function, about, unknowns, shortcut, stepwise))
        return function

    return register


def tried(*about, samples=lambda: [()]):
    """Not proved but run: on each tuple of arguments that `samples` gives, or once with none."""

    def register(function):
        THEOREMS.append(Theorem(function, about, {}, samples=samples))
        return function

    return register
