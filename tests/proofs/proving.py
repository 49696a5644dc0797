"""Proving one theorem for one number of players and of stacks."""

from dataclasses import dataclass

import z3

from . import examples, summaries  # noqa: F401 (summaries registers itself)
from .evaluator.flow import run, scope
from .evaluator.objects import call
from .evaluator.terms import Not, Or, replace, term, unknown, within
from .solvers import ask_cvc5, ask_z3
from .stating import PROVED, REFUTED, UNDECIDED, Theorem
from .unknowns import Unknowns

TRIES = 4  # at a counterexample


@dataclass(frozen=True)
class Case:
    theorem: Theorem
    players: int
    stacks: int
    with_cvc5: bool = False

    def __str__(self):
        chosen = [name for key, name in self.theorem.unknowns.items() if key != name]
        shape = [*chosen, f"players: {self.players}", f"stacks: {self.stacks}"]
        return f"{self.theorem.function.__name__} ({', '.join(shape)})"

    def check(self):
        """A status, and what to tell the user."""
        arguments, exits = self.evaluate(for_examples=False)
        given = z3.And(*map(term, run.facts), z3.Not(ends_in(exits, "excluded")))
        for query in self.by_mover(z3.And(given, z3.Not(ends_in(exits, "end")))):
            verdict, answer = ask_z3(query)
            if verdict == z3.sat and run.costly_facts:
                verdict, answer = ask_z3(query := z3.And(query, *run.costly_facts), linear=False)
            if verdict != z3.unsat:
                doubt = _doubt(exits, answer) if answer is not None else "z3 gave up"
                found = self.confirm(arguments, answer) or self.search()
                return (REFUTED, found) if found else (UNDECIDED, doubt)
            if self.with_cvc5 and (opinion := ask_cvc5(query)) != "unsat":
                return UNDECIDED, f"z3 proves it, but cvc5 answers {opinion}"
        if ask_z3(given)[0] != z3.sat:
            return UNDECIDED, "no arguments were found that meet its assumptions"
        return PROVED, ""

    def evaluate(self, for_examples):
        """The unknown arguments, and every way in which the theorem can end for them."""
        run.reset()
        unknowns = Unknowns(self.players, self.stacks, for_examples)
        arguments = {key: unknowns.make(name) for key, name in self.theorem.unknowns.items()}
        return arguments, scope(lambda: call(self.theorem.function, *arguments.values()))

    def by_mover(self, formula):
        """The formula in parts. The solver is far quicker once it knows the mover and the take."""
        parts, names = [formula], self.theorem.unknowns.values()
        for needs, name, count in (("state", "to_move", self.players), ("take", "position", 5)):
            if needs in names:
                choice = unknown(name)
                known = [
                    z3.And(choice == n, replace(x, choice, n)) for x in parts for n in range(count)
                ]
                parts = known + [z3.And(x, Not(within(0, choice, count))) for x in parts]
        return parts

    def search(self):
        arguments, exits = self.evaluate(for_examples=True)
        known = [*map(term, run.facts), *examples.facts_about_texts()]
        for kind in ("raise", "unsupported"):
            for attempt in range(TRIES):
                # The first tries leave out what is costly; CPython has the last word anyway.
                costly = run.costly_facts if attempt % 2 else []
                query = z3.And(*known, *costly, ends_in(exits, kind))
                verdict, answer = ask_z3(query, linear=not costly, seed=attempt // 2)
                if verdict == z3.unsat:
                    break
                if found := self.confirm(arguments, answer):
                    return found
        return None

    def confirm(self, arguments, answer):
        if answer is None:
            return None
        values = [examples.real(value, answer) for value in arguments.values()]
        return examples.failure(self.theorem.function, values)


def ends_in(exits, kind):
    return term(Or(*[exit.guard for exit in exits if exit.kind == kind]))


def _doubt(exits, answer):
    exit = next((exit for exit in exits if examples.real(exit.guard, answer)), None)
    if exit is None:
        return "the evaluator has lost a path"
    if exit.kind == "unsupported":
        return f"the evaluator does not model {exit.value}"
    return f"it may raise {exit.value.cls.__name__} ({exit.place}), but no example does on CPython"
