"""Runs a lemma under CrossHair. No other module imports it."""

from crosshair import smt
from crosshair.core import deep_realize, register_patch
from crosshair.core_and_libs import analyze_function, run_checkables
from crosshair.enforce import EnforcedConditions
from crosshair.libimpl.builtinslib import SymbolicBool, SymbolicInt
from crosshair.options import AnalysisKind, AnalysisOptionSet
from crosshair.statespace import MessageType, context_statespace
from crosshair.tracers import NoTracing
from crosshair.util import IgnoreAttempt

from . import unknowns

# In seconds, and far above what any lemma needs, so that a slow machine gives the same verdicts.
_LIMITS = AnalysisOptionSet(
    analysis_kind=[AnalysisKind.PEP316], per_condition_timeout=1800, per_path_timeout=1200
)

# CrossHair would look for a contract on every function that is called. None has one, and looking
# takes about half of the time.
EnforcedConditions.opcodes_wanted = frozenset()


class UndecidedError(Exception):
    """Neither confirmed nor refuted: something crashed, or the solver gave up."""


def counterexample(holds, hint):
    """Values for the unknowns that make `holds()` false; None if it is confirmed over all paths."""
    found = []

    def check() -> bool:
        """post: _"""
        source = _Symbols(hint)
        with unknowns.drawn_from(source):
            if holds():
                return True
        context_statespace().detach_path()
        found.append(deep_realize(source.drawn))
        return False

    (message,) = run_checkables(analyze_function(check, _LIMITS))
    if message.state is MessageType.CONFIRMED and not found:
        return None
    if message.state is MessageType.POST_FAIL:
        return found[-1]
    raise UndecidedError(f"{message.message}\n{message.traceback}")


class _Symbols:
    def __init__(self, hint):
        self.drawn, self._hint = [], hint

    def integer(self, low, high):
        with NoTracing():
            space = context_statespace()
            value = SymbolicInt(f"unknown{len(self.drawn)}")
            if low is not None:
                space.add(smt.ge(value.var, _term(low)))
            if high is not None:
                space.add(smt.le(value.var, _term(high)))
            if len(self.drawn) < len(self._hint):
                space.add(smt.eq(value.var, _term(self._hint[len(self.drawn)])))
            self.drawn.append(value)
            return value

    def assume(self, fact):
        with NoTracing():
            space = context_statespace()
            if not space.is_possible(fact):
                raise IgnoreAttempt("an assumption cannot be met on this path")
            if fact is not True:
                space.add(fact)


def _term(number):
    return number.var if isinstance(number, SymbolicInt) else smt.int_val(number)


def _either(condition, if_true, if_false):
    with NoTracing():
        if not isinstance(condition, SymbolicBool):
            return if_true if condition else if_false
        return SymbolicInt(smt.ite(condition.var, _term(if_true), _term(if_false)))


def _look_up(table, index):
    def between(low, high):
        if low == high:
            return _term(table[low])
        middle = (low + high) // 2
        is_low = smt.le(_term(index), _term(middle))
        return smt.ite(is_low, between(low, middle), between(middle + 1, high))

    with NoTracing():
        return SymbolicInt(between(0, len(table) - 1))


register_patch(unknowns.either, _either)
register_patch(unknowns.look_up, _look_up)
