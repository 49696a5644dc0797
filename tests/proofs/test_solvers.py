"""cvc5's second opinion, and the parts into which a query is split."""

import pytest
import z3

from . import proving, solvers, theorems
from .proving import Case
from .stating import PROVED, THEOREMS, UNDECIDED, Theorem

pytestmark = pytest.mark.once

x, y = z3.Ints("x y")
f = z3.Function("f", z3.IntSort(), z3.IntSort())
IMPOSSIBLE = z3.And(x == y, f(x) < f(y), y <= 77)
TRUE = Theorem(theorems.is_over_is_exact, (), {"state": "state", "table": "state"})


def is_false(garbage):
    assert garbage != 13


def test_cvc5_tells_what_can_hold_from_what_cannot():
    assert solvers.ask_cvc5(IMPOSSIBLE) == "unsat"
    assert solvers.ask_cvc5(z3.And(x <= y, f(x) < f(y))) == "sat"
    assert solvers.ask_cvc5(x * x < 0, linear=False) == "unsat"


def test_cvc5_is_spared_what_does_not_matter():
    assert "77" not in solvers.weakened(IMPOSSIBLE, linear=True).sexpr()


@pytest.mark.parametrize("hint", [(), (0,), (1,), (0, 1)])
def test_no_hint_makes_cvc5_refute_what_can_hold(monkeypatch, hint):
    monkeypatch.setattr(solvers, "_needed", lambda *_: hint)
    assert solvers.ask_cvc5(z3.And(x <= 1, z3.Not(x <= 0))) == "sat"


def test_cvc5_confirms_a_theorem():
    assert Case(TRUE, 2, 1, with_cvc5=True).check() == (PROVED, "")


def test_cvc5_objects_when_z3_proves_what_is_false(monkeypatch):
    monkeypatch.setattr(proving, "ask_z3", lambda *_, **__: (z3.unsat, None))
    case = Case(Theorem(is_false, (), {"garbage": "garbage"}), 2, 1, with_cvc5=True)
    assert case.check() == (UNDECIDED, "z3 proves it, but cvc5 answers sat")


@pytest.mark.parametrize("answer", ["unknown (TIMEOUT)", '(error "unsat")', ""])
def test_nothing_is_proved_if_cvc5_gives_up(monkeypatch, answer):
    monkeypatch.setattr(solvers, "_run_cvc5", lambda *_: answer)
    assert Case(TRUE, 2, 1, with_cvc5=True).check()[0] == UNDECIDED


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_parts_of_a_query_leave_nothing_out(players):
    anything = z3.Bool("anything")
    for theorem in THEOREMS:
        parts = Case(theorem, players, 1).split(anything)
        assert solvers.ask_z3(z3.Or(*parts) != anything)[0] == z3.unsat
