"""The build counter does what its summaries say.

A *kind of hand* says which of the 21 trees it has, and how many collectors up to 7.
"""

import ast
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from random import Random
from types import FunctionType

from damit import Card
from damit._fast import counting

from .. import spec, translation
from ..evaluator.source import bound_names, definition
from ..stating import enumeration

COSTS = range(1, 22)
VALUE_SETS = [values for size in range(4) for values in combinations((1, 2, 3), size)]
CARDS = {kind: Card(kind) for kind in spec.KINDS}


def hand_of(value_sets, collectors):
    """From the values that it has of each species."""
    trees = [f"{s}{v}" for s, values in zip(spec.SPECIES, value_sets, strict=True) for v in values]
    return tuple(sorted(trees + ["C"] * collectors))


def cards(codes):
    return tuple([CARDS[code] for code in codes])


# The counter uses nothing but its arguments.


def _counter_functions(long):
    for name in ("choices", "count_builds", "nth_build", "every_build"):
        yield (name,)


def _is_constant(value):
    return (
        all(map(_is_constant, value)) if type(value) is tuple else type(value) in (int, type(None))
    )


_SYNTAX = """
    Assign AnnAssign AugAssign If For While Break Continue Return Expr IfExp Name Constant Tuple
    Subscript Slice BinOp BoolOp Compare UnaryOp Call keyword Attribute Load Store
    Add Sub Mult FloorDiv Mod LShift RShift BitAnd BitOr BitXor And Or Not USub
    Eq NotEq Lt LtE Gt GtE
"""
_NO_SPECIES = "choices", ""  # the only text: with another, `%` could tell equal values apart
_MORE = {"choices": "Is IsNot", "nth_build": "Is IsNot", "every_build": "Is IsNot List Yield"}


@enumeration("legal_actions", cases=_counter_functions)
def the_counter_uses_only_its_arguments(name):
    """It reads only constants, and can make nothing that changes but a list of `every_build`'s."""
    function = getattr(counting, name)
    assert type(function) is FunctionType and not function.__closure__
    assert not function.__kwdefaults__ and _is_constant(function.__defaults__)
    tree = definition(function.__code__.co_filename, function.__code__)
    body = tree.body[1:] if ast.get_docstring(tree) else tree.body
    nodes = [node for statement in body for node in ast.walk(statement)]
    notes = [x for node in nodes if type(node) is ast.AnnAssign for x in ast.walk(node.annotation)]
    loops = [getattr(node.iter, "func", None) for node in nodes if type(node) is ast.For]
    for node in nodes:
        assert type(node).__name__ in f"{_SYNTAX} {_MORE.get(name, '')}".split()
        if type(node) is ast.Constant:
            assert type(node.value) in (int, bool, type(None)) or (name, node.value) == _NO_SPECIES
        elif type(node) is ast.Attribute:
            assert node.attr in ("species", "build_value", "append", "pop")
        elif type(node) is ast.Name and node.id not in bound_names(tree) and node not in notes:
            if node.id in function.__globals__:
                value = function.__globals__[node.id]
                assert _is_constant(value) or value is counting.count_builds
            elif node.id not in ("len", "max", "min"):
                assert node.id in ("enumerate", "range", "reversed") and node in loops


# The number of builds.


@cache
def _sets_of_trees(value_sets):
    """How many there are with each size, worth and lowest value."""
    if not value_sets:
        return Counter({(0, 0, 3): 1})
    sets = _sets_of_trees(value_sets[1:]).copy()
    for (size, worth, lowest), number in _sets_of_trees(value_sets[1:]).items():
        for value in value_sets[0]:
            sets[size + 1, worth + value, min(lowest, value)] += number
    return sets


def independent_count(value_sets, collectors):
    """By cost, the number of builds and of minimal ones. The order of the species is no matter."""
    worths, minimal = [0] * 22, [0] * 22
    for (size, worth, lowest), number in _sets_of_trees(tuple(sorted(value_sets))).items():
        for played in range(min(collectors, 7 - size) + 1):
            total, least = worth + 2 * played, min(lowest, 2) if played else lowest
            worths[total] += number
            for cost in range(max(total - least + 1, 1), total + 1):
                minimal[cost] += number
    return [sum(worths[cost:]) for cost in COSTS], minimal[1:]


class OnlyTallies:
    """A choice of which nothing but the tallies may be read. So they alone decide a count."""

    __eq__ = __ne__ = __bool__ = __iter__ = __hash__ = None

    def __init__(self, choice):
        self.choice = choice

    def __getitem__(self, key):
        assert (key.start >= 3 and key.step is None) if type(key) is slice else key >= 3
        return self.choice[key]


def kinds_but_for_the_order_of_species(long):
    shuffler = Random(0)
    for value_sets in combinations_with_replacement(VALUE_SETS, 7):
        for collectors in range(8):
            yield value_sets if long else tuple(shuffler.sample(value_sets, 7)), collectors


@enumeration("legal_actions", cases=kinds_but_for_the_order_of_species, parts=4)
def the_number_of_builds_is_right(value_sets, collectors):
    hand = cards(hand_of(value_sets, collectors))
    for minimal, wanted in zip(
        (False, True), independent_count(value_sets, collectors), strict=True
    ):
        chain = translation.exactly(tuple, counting.choices(hand, minimal))
        for choice in (chain, OnlyTallies(chain)):
            counts = [counting.count_builds(choice, cost, minimal) for cost in COSTS]
            assert counts == wanted and {*map(type, counts)} == {int}


def _beginnings(long):
    return product(VALUE_SETS, VALUE_SETS, range(8))


@enumeration("legal_actions", cases=_beginnings, parts=32, only_long=True)
def the_order_of_the_species_changes_no_count(acacias, birches, collectors):
    """With the long run of the one above, this covers all 16,777,216 kinds of hand."""

    @cache
    def tallies(value_sets):
        hand = cards(hand_of(value_sets, collectors))
        both = [counting.choices(hand, minimal)[3:] for minimal in (False, True)]
        assert {type(tally) for each in both for tally in each} == {int}
        return both

    start = cards(hand_of((acacias, birches, *[()] * 5), collectors))
    others = [
        [(values, cards(f"{species}{value}" for value in values)) for values in VALUE_SETS]
        for species in spec.SPECIES[2:]
    ]
    for (e, elms), (m, maples), (o, oaks), (p, pines), (w, willows) in product(*others):
        hand = (*start, *elms, *maples, *oaks, *pines, *willows)
        found = [counting.choices(hand, False)[3:], counting.choices(hand, True)[3:]]
        in_order = sorted((acacias, birches, e, m, o, p, w), key=VALUE_SETS.index)
        assert found == tallies(tuple(in_order)), hand


# The builds themselves.


def _hands_and_costs(long):
    """Every kind of hand with up to 3 cards (in the long run, 4), and then samples of the rest."""
    for size in range(5 if long else 4):
        for collectors in range(size + 1):
            for trees in combinations(spec.TREES, size - collectors):
                hand = tuple(sorted(trees + ("C",) * collectors))
                yield hand, tuple(COSTS)
    rng = Random(1)
    for _ in range(1500 if long else 120):
        hand = rng.sample(spec.TREES, rng.randint(0, 14)) + ["C"] * rng.randint(0, 7)
        yield tuple(sorted(hand)), (rng.choice(COSTS),)
    for cost in COSTS if long else (1, 11, 21):
        yield hand_of([(1, 2, 3)] * 7, 7), (cost,)


@enumeration("legal_actions", cases=_hands_and_costs, parts=4)
def every_build_is_found_at_its_index(hand, costs):
    for cost, minimal in product(costs, (False, True)):
        chain, wanted = (
            counting.choices(cards(hand), minimal),
            spec.builds(hand, cost, minimal),
        )
        by_index = [counting.nth_build(chain, cost, minimal, n) for n in range(len(wanted))]
        assert counting.count_builds(chain, cost, minimal) == len(wanted)
        for found in (by_index, list(counting.every_build(chain, cost, minimal))):
            assert tuple(found) == wanted
            assert {
                type(card) for build in found for card in translation.exactly(tuple, build)
            } <= {Card}
