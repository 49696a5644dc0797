"""How a theorem or an enumeration is stated."""

import inspect
from dataclasses import dataclass
from itertools import product

PROVED, REFUTED, UNDECIDED = 0, 1, 2  # the exit status
THEOREMS = []
ENUMERATIONS = []


class Excluded(Exception):
    """These arguments are not what the theorem is about."""


def assume(condition):
    if not condition:
        raise Excluded


@dataclass(frozen=True)
class Theorem:
    function: object
    about: tuple  # the public names that it concerns
    unknowns: dict  # for each parameter, the name of its unknown


def theorem(*about, **choices):
    """A keyword gives a parameter several unknowns, and the theorem is proved for each in turn."""

    def register(function):
        names = list(inspect.signature(function).parameters)
        for chosen in product(*[choices.get(name, [name]) for name in names]):
            THEOREMS.append(Theorem(function, about, dict(zip(names, chosen, strict=True))))
        return function

    return register


@dataclass(frozen=True)
class Enumeration:
    function: object
    about: tuple
    cases: object  # gives the arguments of each case; its own argument is whether the run is long
    parts: int  # how many processes may share it
    only_long: bool


def enumeration(*about, cases, parts=1, only_long=False):
    def register(function):
        ENUMERATIONS.append(Enumeration(function, about, cases, parts, only_long))
        return function

    return register
