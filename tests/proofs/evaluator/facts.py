"""Questions about a stretch of unknown length, put without quantifiers.

Each answer is a new unknown, tied to the inputs by facts. Every fact is true when the unknown has
the value that it stands for, so the facts rule out no real input. They may allow more than is
real; then a proof fails, and the counterexample does not hold up on CPython.
"""

from contextlib import contextmanager

import z3

from .flow import run, unsupported
from .terms import (
    And,
    If,
    Implies,
    Not,
    Or,
    add,
    eq,
    le,
    mentions,
    mul,
    number,
    replace,
    sub,
    term,
    unknown,
    within,
)
from .values import Stretch, clock

INDEX = z3.Int("index")  # stands for the index in a term that is remembered
UNFOLDED = 4  # facts are given for this many of the first items: enough to deal a row


def know(fact):
    if fact is not True:
        run.facts.append(fact)


def fresh(name, result=int):
    """A new unknown. Inside a loop over a stretch, it may differ from item to item."""
    return unknown(f"{name}{next(clock)}", *run.indices, result=result)


def product(a, b):
    """That this is a product slows the solver, so it is told only if a proof fails without it."""
    if type(a) is int or type(b) is int:
        return mul(a, b)
    run.products.append((a, b))
    return unknown("times", a, b)


def facts_about_products():
    return [eq(unknown("times", a, b), mul(a, b)) for a, b in run.products]


def small_products(most):
    """For finding examples: each product has a small factor, and so is linear."""
    return [
        Or(*[And(eq(a, n), eq(unknown("times", a, b), mul(n, b))) for n in range(most + 1)])
        for a, b in run.products
    ]


def new_index():
    return z3.Int(f"i{next(clock)}")


@contextmanager
def looping(index):
    run.indices.append(index)
    try:
        yield
    finally:
        run.indices.pop()


def _remember(group, index, formula):
    """A number for a formula in one index, and the others of its group, each with its number."""
    formula = term(replace(formula, index, INDEX))
    if any(mentions(formula, outer) for outer in run.indices):
        unsupported("a loop over a sequence of unknown length that depends on another")
    known = run.known.setdefault(group, {})
    is_new = formula.get_id() not in known
    formula, name = known.setdefault(formula.get_id(), (formula, next(clock)))
    return formula, name, [other for other in known.values() if other[1] != name], is_new


def witness(index, condition, source):
    """The first index at which a condition holds, if there is one. It holds there, or nowhere."""
    condition, name, others, is_new = _remember(("witness", source), index, condition)
    here = unknown(f"witness{name}")
    for point in range(UNFOLDED if is_new else 0):
        know(Implies(replace(condition, INDEX, point), replace(condition, INDEX, here)))
    for other, other_name in others if is_new else []:
        there = unknown(f"witness{other_name}")
        know(Implies(replace(condition, INDEX, there), replace(condition, INDEX, here)))
        know(Implies(replace(other, INDEX, here), replace(other, INDEX, there)))
    return here


def exists(stretch, condition):
    """Whether a condition on the index holds for some item of a stretch."""
    index = stretch.index
    condition = And(within(stretch.start, index, stretch.stop), stretch.keep, condition)
    if condition is False:
        return False
    return replace(condition, index, witness(index, condition, stretch.source))


def _alike(stretch, formula, group):
    """A formula's number, and for each other of its group, whether they agree over the stretch."""
    formula, name, others, _ = _remember(group, stretch.index, formula)
    whole = Stretch(stretch.start, stretch.stop, INDEX, None, stretch.source)
    return name, [(n, Not(exists(whole, Not(eq(formula, other))))) for other, n in others]


def _add_up(stretch, label, step, name, others, points):
    """A sum is a difference of running totals, which grow by one step at each index."""

    def before(name, index):
        return unknown(f"{label}_{name}_before", index)

    def over_stretch(name):
        return sub(before(name, stretch.stop), before(name, stretch.start))

    for point in points:
        grown = add(before(name, point), replace(step, stretch.index, point))
        know(eq(before(name, add(point, 1)), grown))
    for other, agree in others:
        same = eq(over_stretch(name), over_stretch(other))
        know(Implies(And(le(stretch.start, stretch.stop), agree), same))
    return over_stretch(name)


def total(stretch, formula):
    """The sum of a formula over a stretch."""
    if mentions(formula, stretch.index):
        offset = z3.simplify(sub(formula, stretch.index))
        if not mentions(offset, stretch.index):  # consecutive numbers
            first_and_last = add(stretch.start, stretch.stop, -1, offset, offset)
            return product(sub(stretch.stop, stretch.start), first_and_last) / term(2)
    alike = _alike(stretch, formula, ("sum", stretch.source))
    return _add_up(stretch, "sum", formula, *alike, [])


def number_kept(stretch):
    """How many items a stretch with gaps has."""
    _, name, _, _ = _remember("kept", stretch.index, stretch.keep)
    return _add_up(stretch, "kept", number(stretch.keep), name, [], [stretch.stop])


def occurrences(stretch, formula, value):
    """How often a formula has a known value over a stretch."""
    plain = replace(formula, stretch.index, INDEX)
    asked = [term(each) for each in (stretch.start, stretch.stop, plain, value, *run.indices)]
    key = "occurrences", stretch.source, *[each.get_id() for each in asked]
    if key not in run.known:
        run.known[key] = _occurrences(stretch, formula, value), asked  # kept, so its ids stay taken
    return run.known[key][0]


def _occurrences(stretch, formula, value):
    points = [add(stretch.start, offset) for offset in range(UNFOLDED)]
    step, alike = number(eq(formula, value)), _alike(stretch, formula, "count")
    count = _add_up(stretch, f"count_of_{value}", step, *alike, points)
    know(Implies(le(stretch.start, stretch.stop), le(0, count)))
    for size, unsorted in _before_sorting(stretch, formula):  # sorting only reorders
        whole = And(eq(stretch.start, 0), eq(stretch.stop, size))
        know(Implies(whole, eq(count, occurrences(stretch, unsorted, value))))
    return count


def sorted_index(stretch, key, kind):
    """Which item comes at each index, once a stretch from 0 is sorted by keys of some kind.

    Nothing is said of the order, but that equal keys give the same one.
    """
    name, others = _alike(stretch, key, ("key", kind))
    size, order = stretch.stop, unknown(f"order_by_{name}", stretch.stop)
    for other, agree in others:
        know(Implies(agree, eq(order, unknown(f"order_by_{other}", size))))
    place = unknown("place_in_order", order, stretch.index)
    place = If(within(0, place, size), place, 0)
    run.known.setdefault("orders", []).append((replace(place, stretch.index, INDEX), size))
    return place


def _before_sorting(stretch, formula):
    """If a formula looks only at items that were sorted, the same formula for the unsorted ones."""
    for place, size in run.known.get("orders", []):
        unsorted = new_index()
        plain = replace(replace(formula, stretch.index, INDEX), place, unsorted)
        if mentions(plain, unsorted) and not mentions(plain, INDEX):
            yield size, replace(plain, unsorted, stretch.index)
