"""Compares the evaluator with CPython.

A proof is sound if, for every real input, what CPython does is among what the evaluator allows. So
the unknowns are pinned to real values, and the solver is asked for the real outcome.
"""

import copy

import z3

from . import summaries  # noqa: F401 (registers them)
from .evaluator import sequences
from .evaluator.facts import facts_about_products
from .evaluator.flow import Exit, run, scope
from .evaluator.objects import call
from .evaluator.terms import And, Or, eq, is_bool, is_int, term
from .evaluator.values import List, Lookup, Obj, Seq, Text, Union, as_text, type_of
from .examples import subclass_of
from .solvers import ask_z3


def is_value(unknown, real, store):
    """The condition that an unknown has a real value, with the same types."""

    def go(unknown, real):
        if type(unknown) is Union:
            return Or(*[And(condition, go(option, real)) for condition, option in unknown.cases])
        if type(unknown) is Obj and type(real) in (unknown.cls, subclass_of(unknown.cls)):
            fields = [go(value, getattr(real, name)) for name, value in unknown.fields.items()]
            return And(eq(unknown.exact, type(real) is unknown.cls), *fields)
        if type_of(unknown) is not type(real):
            return False
        match unknown:
            case List():
                return go(store.get(unknown, unknown.initial), tuple(real))
            case Lookup():
                return go(store.get(unknown, unknown.initial), tuple(real.items()))
            case tuple():
                return len(unknown) == len(real) and And(*map(go, unknown, real))
            case Seq():
                items = [go(sequences.at(unknown, place), item) for place, item in enumerate(real)]
                return And(eq(sequences.size(unknown), len(real)), *items)
            case Text():
                known = as_text(real)
                return And(eq(unknown.id, known.id), eq(unknown.encodable, known.encodable))
        return eq(unknown, real) if is_int(unknown) or is_bool(unknown) else unknown == real

    return go(unknown, real)


class Evaluated:
    """A function, run once on unknowns, to be compared with CPython on many real arguments."""

    def __init__(self, function, make_unknowns):
        run.reset()
        self.function, self.unknowns = function, make_unknowns()
        try:
            self.exits = scope(lambda: call(function, *self.unknowns))
        except NotImplementedError as error:
            self.exits = [Exit("unsupported", True, {}, str(error))]
        self.facts = [*run.facts, *facts_about_products()]

    def agrees(self, *arguments):
        """True if it allows what CPython does, False if not, and None if it is unsupported."""
        try:
            kind, outcome = "end", self.function(*copy.deepcopy(arguments))
        except Exception as error:
            kind, outcome = "raise", error
        run.facts = list(self.facts)
        given = is_value(tuple(self.unknowns), arguments, {})
        real = [
            And(x.guard, is_value(x.value, outcome, x.store)) for x in self.exits if x.kind == kind
        ]
        unsupported = [exit.guard for exit in self.exits if exit.kind == "unsupported"]
        for verdict, ways in ((True, real), (None, unsupported)):
            formula = term(And(*run.facts, given, Or(*ways)))
            if ask_z3(formula, linear=not run.products)[0] == z3.sat:
                return verdict
        return False
