"""Integers and truth values. Each is a Python value when it is known, and a z3 term when not.

These call z3's C functions directly, which is several times faster than its operators.
"""

from decimal import Decimal
from functools import cache

import z3

Term = z3.ExprRef
_CONTEXT = z3.main_ctx()


def is_bool(value):
    return type(value) is bool or type(value) is z3.BoolRef


def is_int(value):
    return type(value) is int or isinstance(value, z3.ArithRef)


def term(value):
    if isinstance(value, Term):
        return value
    return z3.BoolVal(value) if type(value) is bool else _numeral(value)


@cache
def _numeral(number):
    return z3.IntVal(format(Decimal(number), "f"))  # str() refuses very long numbers


def identical(a, b):
    """Whether two values are written the same. Ones that are not may still be equal."""
    if isinstance(a, Term) and isinstance(b, Term):
        return a.ast.value == b.ast.value  # z3 keeps one copy of each term
    return a is b or (type(a) is type(b) and type(a) in (int, str) and a == b)


def _make(maker, kind, *operands):
    operands = [term(each) for each in operands]
    return kind(maker(_CONTEXT.ref(), *[each.ast for each in operands]), _CONTEXT)


def _make_from_list(maker, kind, operands):
    if len(operands) == 1:
        return operands[0]
    operands = [term(each) for each in operands]
    return kind(maker(_CONTEXT.ref(), len(operands), _array(operands)), _CONTEXT)


def _array(terms):
    return (z3.Ast * len(terms))(*[each.ast for each in terms])


def And(*conditions):
    if any(each is False for each in conditions):
        return False
    unknown = [each for each in conditions if each is not True]
    return _make_from_list(z3.Z3_mk_and, z3.BoolRef, unknown) if unknown else True


def Or(*conditions):
    if any(each is True for each in conditions):
        return True
    unknown = [each for each in conditions if each is not False]
    return _make_from_list(z3.Z3_mk_or, z3.BoolRef, unknown) if unknown else False


def Not(condition):
    if type(condition) is bool:
        return not condition
    if not hasattr(condition, "opposite"):
        condition.opposite = _make(z3.Z3_mk_not, z3.BoolRef, condition)
        condition.opposite.opposite = condition
    return condition.opposite


def Implies(condition, consequence):
    return Or(Not(condition), consequence)


def If(condition, a, b):
    if condition is True or identical(a, b):
        return a
    if condition is False:
        return b
    if type(b) is bool:
        return Or(Not(condition), a) if b else And(condition, a)
    if type(a) is bool:
        return Or(condition, b) if a else And(Not(condition), b)
    return _make(z3.Z3_mk_ite, z3.BoolRef if is_bool(a) else z3.ArithRef, condition, a, b)


def number(value):
    """As in Python, True is 1 and False is 0."""
    return If(value, 1, 0) if is_bool(value) else value


def add(*numbers):
    known = sum(each for each in numbers if type(each) is int)
    unknown = [each for each in numbers if type(each) is not int]
    if not unknown:
        return known
    return _make_from_list(z3.Z3_mk_add, z3.ArithRef, [*unknown, known] if known else unknown)


def sub(a, b):
    return add(a, -b) if type(b) is int else _make_from_list(z3.Z3_mk_sub, z3.ArithRef, [a, b])


def mul(a, b):
    if type(a) is int and type(b) is int:
        return a * b
    if identical(a, 0) or identical(b, 0):
        return 0
    factors = [each for each in (a, b) if not identical(each, 1)]
    return _make_from_list(z3.Z3_mk_mul, z3.ArithRef, factors)


def eq(a, b):
    if identical(a, b):
        return True
    if isinstance(a, Term) or isinstance(b, Term):
        return _make(z3.Z3_mk_eq, z3.BoolRef, a, b)
    return a == b


def le(a, b):
    if type(a) is int and type(b) is int:
        return a <= b
    return _make(z3.Z3_mk_le, z3.BoolRef, a, b)


def lt(a, b):
    return Not(le(b, a))


def within(start, value, stop):
    return And(le(start, value), lt(value, stop))


def least(a, b):
    return If(le(a, b), a, b)


def greatest(a, b):
    return If(le(a, b), b, a)


def replace(value, old, new):
    if not isinstance(value, Term):
        return value
    new, kind = term(new), z3.BoolRef if is_bool(value) else z3.ArithRef
    made = z3.Z3_substitute(_CONTEXT.ref(), value.ast, 1, _array([old]), _array([new]))
    return kind(made, _CONTEXT)


def mentions(value, variable):
    return not identical(replace(value, variable, 0), value)


@cache
def _function(name, arity, result):
    sort = z3.BoolSort() if result is bool else z3.IntSort()
    return z3.Function(f"{name}.{arity}", *[z3.IntSort()] * arity, sort)


def unknown(name, *arguments, result=int):
    """Some function of these integers. The solver knows only that it is a function."""
    function, arguments = _function(name, len(arguments), result), list(map(term, arguments))
    made = z3.Z3_mk_app(_CONTEXT.ref(), function.ast, len(arguments), _array(arguments))
    return (z3.BoolRef if result is bool else z3.ArithRef)(made, _CONTEXT)
