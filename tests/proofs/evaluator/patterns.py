"""The `match` statement, and unpacking."""

import ast
from collections.abc import Sequence

from . import objects, operators, sequences
from .flow import branch, each, unsupported, write
from .terms import Not, add, eq, le, sub
from .values import type_of


def unpack(items, count, star):
    """Whether the items fit so many targets, one maybe starred, and what gives their values."""
    size = sequences.size(items)

    def part(place):
        if star is None or place < star:
            return sequences.at(items, place)
        if place > star:
            return sequences.at(items, add(size, place - count))
        stop = None if star == count - 1 else sub(size, count - star - 1)
        return operators.new_list(sequences.cut(items, star, stop))

    fits = eq(size, count) if star is None else le(count - 1, size)
    return fits, lambda: [part(place) for place in range(count)]


def first_case(scope, subject, cases):
    if cases:
        case, *others = cases
        taken = _both(
            _matches(scope, case.pattern, subject),
            lambda: operators.truth(scope.value(case.guard)) if case.guard else True,
        )
        branch(
            (taken, lambda: scope.block(case.body)),
            (Not(taken), lambda: first_case(scope, subject, others)),
        )


def _both(first, second):
    return branch((first, second), (Not(first), lambda: False))


def _matches(scope, pattern, subject):
    """Whether it does. A name is bound on the paths where it does; for the others, see PEP 634."""

    def all_match(patterns, values):
        if not patterns:
            return True
        first = _matches(scope, patterns[0], values[0])
        return _both(first, lambda: all_match(patterns[1:], values[1:]))

    def one_kind(value):
        match pattern:
            case ast.MatchValue(wanted):
                return operators.equal(value, scope.value(wanted))
            case ast.MatchSingleton(wanted):
                return operators.same(value, wanted)
            case ast.MatchOr([first, *others]):
                found, rest = _matches(scope, first, value), ast.MatchOr(others)
                return Not(_both(Not(found), lambda: Not(_matches(scope, rest, value))))
            case ast.MatchOr([]):
                return False
            case ast.MatchSequence(parts):
                cls = type_of(value)
                if not issubclass(cls, Sequence) or issubclass(cls, (str, bytes)):
                    return False
                star = next((n for n, x in enumerate(parts) if type(x) is ast.MatchStar), None)
                fits, values = unpack(operators.items_of(value), len(parts), star)
                return _both(fits, lambda: all_match(parts, values()))
            case ast.MatchClass(cls, by_place, names, by_name):
                if not objects.call(isinstance, value, cls := scope.value(cls)):
                    return False
                if cls in (bool, int, float, str, tuple, list) and len(by_place) == 1 and not names:
                    return _matches(scope, by_place[0], value)
                places = getattr(cls, "__match_args__", ())[: len(by_place)]
                unsupported("too many patterns for the class", len(places) < len(by_place))
                values = [objects.attribute(value, name) for name in (*places, *names)]
                return all_match(by_place + by_name, values)
        return unsupported(f"the pattern {type(pattern).__name__}")

    if type(pattern) not in (ast.MatchAs, ast.MatchStar):
        return each(one_kind, subject)

    def bind():
        if pattern.name:
            write(scope.frame, subject, pattern.name)
        return True

    inner = getattr(pattern, "pattern", None)
    return _both(True if inner is None else _matches(scope, inner, subject), bind)
