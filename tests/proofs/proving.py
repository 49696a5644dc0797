"""Proving one theorem for one number of players, and up to some number of stacks."""

import gc
import traceback
from dataclasses import dataclass
from dataclasses import replace as changed
from itertools import product

import z3

from damit import InvalidDataError
from damit._model import constants

from . import examples, spec, summaries  # noqa: F401 (the summaries register themselves)
from .evaluator.facts import facts_about_products, small_products
from .evaluator.flow import run, scope, seal
from .evaluator.objects import call
from .evaluator.terms import Not, Or, replace, term, unknown
from .solvers import ask_cvc5, ask_z3
from .stating import PROVED, REFUTED, UNDECIDED, Theorem
from .unknowns import Unknowns

# No theorem rules these out, and with them an example is found far sooner.
SIMPLE = [unknown(f"{name}.size") == 0 for name in ("cards", "deck", "chosen", "dams0", "dams1")]
SIMPLE += [unknown("stacks") == 1, unknown("stack0.size") == 1]
ABOUT_THE_MOVER = frozenset({"apply", "why_illegal", "legal_actions"})


def cases_of(theorem, length, with_cvc5):
    for name, limit in vars(spec).items():
        if type(limit) is int and getattr(constants, name) != limit:
            raise ValueError(f"the library's {name} is not {limit}: change it in spec.py too")
    unknowns = theorem.unknowns.values()
    if not any(name.endswith(("state", "seen", "edition", "lone")) for name in unknowns):
        return [Case(theorem, 2, 1, with_cvc5)]
    counts = [1] if "lone" in unknowns else [2] if length == "quick" else [2, 3, 4]
    return [Case(theorem, n, _most_stacks(theorem, n, length), with_cvc5) for n in counts]


def _most_stacks(theorem, players, length):
    if length == "long":
        return spec.MOST_STACKS
    is_slow = theorem.about == ("State",) or (theorem.about == ("legal_actions",) and players > 2)
    return 2 if length == "quick" or is_slow else max(len(box.stacks) for box in spec.BUILT_IN)


@dataclass(frozen=True)
class Case:
    theorem: Theorem
    players: int
    stacks: int
    with_cvc5: bool = False

    def __str__(self):
        chosen = [name for key, name in self.theorem.unknowns.items() if key != name]
        shape = [*chosen, f"players: {self.players}", f"most stacks: {self.stacks}"]
        return f"{self.theorem.function.__name__} ({', '.join(shape)})"

    def check(self):
        """A status, and what to tell the user."""
        gc.disable()  # a run makes millions of objects, and keeps most of them to its end
        try:
            if self.theorem.samples:
                found = (examples.failure(self.theorem.function, x) for x in self.theorem.samples())
                return next(((REFUTED, words) for words in found if words), (PROVED, ""))
            if self.theorem.shortcut and self.prove(shortcut=True)[0] == PROVED:
                return PROVED, ""
            return self.prove()
        except NotImplementedError as error:
            return UNDECIDED, f"the evaluator does not model {error} ({run.place})"
        except Exception:
            return (
                UNDECIDED,
                f"the evaluator failed ({run.place})\n{traceback.format_exc(limit=-3)}",
            )
        finally:
            gc.enable()

    def prove(self, shortcut=False):
        arguments, exits, small = self.evaluate(shortcut=shortcut)
        given = z3.And(*map(term, run.facts), z3.Not(ends_in(exits, "excluded")))
        failing, linear = z3.And(given, z3.Not(ends_in(exits, "end"))), True
        for part, query in self.parts(failing, exits):
            verdict, answer = self.ask(query)
            if verdict != z3.unsat and shortcut:
                return UNDECIDED, ""
            if verdict != z3.unsat:
                _, example = ask_z3(z3.And(query, *small, *small_products(20)), effort=0.05)
                if found := self.confirm(arguments, example) or self.confirm(arguments, answer):
                    return REFUTED, found
            if verdict == z3.sat and run.products:
                query, linear = z3.And(query, *facts_about_products()), False
                verdict, answer = ask_z3(query, linear=False, effort=0.1)
            if verdict != z3.unsat:
                doubt = _doubt(exits, answer) if answer is not None else "z3 gave up"
                found = self.search(part)
                return (REFUTED, found) if found else (UNDECIDED, doubt)
        if self.with_cvc5 and (opinion := self.second_opinion(failing, linear)) != "unsat":
            return UNDECIDED, f"z3 proves it, but cvc5 answers {opinion}"
        if ask_z3(z3.And(given, *SIMPLE))[0] != z3.sat:
            return UNDECIDED, "no arguments were found that meet its assumptions"
        return PROVED, ""

    def ask(self, query):
        """A search can be unlucky, so there are several, in an order that suits the theorem."""
        first = self.theorem.about != ("new_game",)
        usual = max(self.stacks - 4, 1)
        searches = [(first, 0, usual), (not first, 0, 0.5), (True, 1, self.stacks)]
        if self.theorem.stepwise and self.stacks > 2:  # here a search ends soon, or not at all
            searches[:0] = [(True, seed, 0.15) for seed in range(6)]
        for eagerly, seed, effort in searches:
            verdict, answer = ask_z3(query, seed=seed, effort=effort, eagerly=eagerly)
            if verdict != z3.unknown:
                break
        return verdict, answer

    def second_opinion(self, formula, linear):
        """cvc5's verdict, which is "unsat" only if that is its verdict on every part."""
        if not linear:
            formula = z3.And(formula, *facts_about_products())
        verdicts = (ask_cvc5(query, linear) for query in self.split(formula))
        return next((verdict for verdict in verdicts if verdict != "unsat"), "unsat")

    def evaluate(self, loose=None, shortcut=False):
        """The unknown arguments, every way for the theorem to end, and what makes them small."""
        run.reset()
        run.known |= {"shortcut": {}} if shortcut else {}
        unknowns = Unknowns(self.players, self.stacks, loose)
        arguments = {key: unknowns.make(name) for key, name in self.theorem.unknowns.items()}
        seal(tuple(arguments.values()))
        exits = scope(lambda: call(self.theorem.function, *arguments.values()))
        return arguments, exits, unknowns.small

    def parts(self, formula, exits):
        """Each query, after the number of the part of `split` that it belongs to."""
        steps = {}
        for number, exit in enumerate(exits if self.theorem.stepwise else []):
            if exit.kind == "raise" and exit.value.cls in (AssertionError, InvalidDataError):
                step = exit.place if self.stacks <= 2 else number  # a whole line would be too hard
                steps[step] = Or(steps.get(step, False), exit.guard)
        for part, query in enumerate(self.split(formula)):
            for step in [*steps.values(), Not(Or(*steps.values()))]:
                yield part, query if step is True else z3.And(query, step)

    def split(self, formula):
        """The formula in parts. The solver is far quicker if it knows the mover, take or stack."""
        unknowns = self.theorem.unknowns
        if "any_cost" in unknowns:
            costs = [unknown(f"stack{n}.cost") for n in range(self.stacks)]
            parts = enumerate(_by_value(formula, cost := unknown("cost"), costs))
            return [z3.And(part, *[cost != x for x in costs[:n]]) for n, part in parts]
        if "state" not in unknowns or ABOUT_THE_MOVER.isdisjoint(self.theorem.about):
            return [formula]
        parts = _by_value(formula, unknown("to_move"), range(self.players))
        if "take" in unknowns.values():
            *known, rest = parts
            return [
                *[x for part in known for x in _by_value(part, unknown("take.position"), range(5))],
                rest,
            ]
        return parts

    def search(self, part):
        """Look for a real counterexample with longer lists, among plain arguments first."""
        for loose, stacks in product((0, 2, 8), sorted({1, self.stacks})):
            arguments, exits, small = changed(self, stacks=stacks).evaluate(loose)
            known = [*map(term, run.facts), *examples.facts_about_texts()]
            known += small_products(300 if loose else 20)
            raises = ends_in(exits, "raise")
            fails = z3.Or(raises, ends_in(exits, "unsupported"))
            for wanted, effort in ((z3.And(raises, *small), 0.1), (fails, 0.2)):
                query = self.split(z3.And(*known, wanted))[part]
                if found := self.confirm(arguments, ask_z3(query, seed=loose, effort=effort)[1]):
                    return found
        return None

    def confirm(self, arguments, answer):
        if answer is None:
            return None
        values = [examples.real(value, answer) for value in arguments.values()]
        return examples.failure(self.theorem.function, values)


def _by_value(formula, choice, values):
    """One part for each of these values, and last, one for all other values."""
    known = [z3.And(choice == n, replace(formula, choice, n)) for n in values]
    return [*known, z3.And(formula, *[choice != n for n in values])]


def ends_in(exits, kind):
    return term(Or(*[exit.guard for exit in exits if exit.kind == kind]))


def _doubt(exits, answer):
    exit = next((exit for exit in exits if examples.real(exit.guard, answer)), None)
    if exit is None:
        return "the evaluator has lost a path"
    if exit.kind == "unsupported":
        return f"the evaluator does not model {exit.value}"
    return f"it may raise {exit.value.cls.__name__} ({exit.place}), but no example does on CPython"
