"""Summaries of three helpers that know nothing of the game, and that the evaluator cannot follow.

They are trusted. Every run that relies on them also compares them with the helpers, on samples.
"""

import inspect
from itertools import product

import damit
from damit._model import reading

from . import spec
from .evaluator import objects, operators, sequences
from .evaluator.facts import fresh, know, looping, new_index
from .evaluator.flow import unsupported
from .evaluator.models import models, models_what_is_made_by
from .evaluator.terms import And, If, Not, eq, le, within
from .evaluator.values import Seq, Stretch
from .stating import tried

unmatched = inspect.getmodule(damit.State).unmatched
_LARGE = 10**6

# The readers of containers go on after a fault, to list them all. These two stop at the first.


def plain_list(read, fewest, most, value):
    items = value if type(value) is tuple else reading.first_items(value, most + 1)
    if not fewest <= len(items) <= most:
        raise reading.invalid("")
    return tuple([read(item) for item in items])


def plain_fields(make, readers, value):
    if not isinstance(value, dict) or set(value) != set(readers):
        raise reading.invalid("")
    return make(**{key: read(value[key]) for key, read in readers.items()})


models_what_is_made_by(reading.list_of, int, 0, 0)(lambda _, *x: objects.call(plain_list, *x))
models_what_is_made_by(reading.fields, dict)(lambda _, *x: objects.call(plain_fields, *x))


def _some_of(dams, label):
    """Any number of these, each as `label` gives it with its place."""
    size, index, most = fresh("unmatched"), new_index(), sequences.size(dams)
    know(And(le(0, size), le(size, most)))
    is_odd = sequences.some(dams, lambda dam: Not(And(*[within(0, x, _LARGE) for x in dam])))
    unsupported("pairing off such numbers", is_odd)
    with looping(index):
        place = If(within(0, place := fresh("place"), most), place, 0)
        dam = tuple(If(within(0, x, _LARGE), x, 0) for x in sequences.at(dams, place))
    return Seq([Stretch(0, size, index, label(place, dam), "unmatched")])


@models(unmatched)
def _unmatched(groups, pool):
    """Some items of each side are left, and none at all exactly if the two heaps are the same."""
    groups = [operators.items_of(group) for group in operators.items_of(groups)]
    pool = operators.items_of(pool)
    strays = sequences.concatenate(
        *[_some_of(group, lambda *pair, n=n: (n, *pair)) for n, group in enumerate(groups)]
    )
    left = _some_of(pool, lambda _, dam: dam)
    same = objects.call(spec.same_dams, sequences.concatenate(*groups), pool)
    know(eq(same, And(eq(sequences.size(strays), 0), eq(sequences.size(left), 0))))
    return operators.new_list(strays), operators.new_list(left)


def _outcome(read, *arguments):
    try:
        return read(*arguments)
    except damit.InvalidDataError:
        return damit.InvalidDataError


def _lists(items, longest):
    return [each for size in range(longest + 1) for each in product(items, repeat=size)]


@tried("State")
def the_summaries_agree_with_the_helpers():
    read = reading.number(0, 1)
    for fewest, most, items in product(range(3), range(2, 5), _lists([0, 1.0, 2], 5)):
        for value in (items, list(items), None):
            real = _outcome(reading.list_of(read, fewest, most), value)
            assert repr(real) == repr(_outcome(plain_list, read, fewest, most, value))
    readers = {"a": read, "b": reading.number(1, 2)}
    for value in [None, *map(dict, _lists(list(product("abc", [0, 1.0, 2])), 3))]:
        real = _outcome(reading.fields(dict, **readers), value)
        assert real == _outcome(plain_fields, dict, readers, value)
    for *groups, pool in product(_lists("xy", 3), repeat=3):
        strays, left = unmatched(list(map(list, groups)), list(pool))
        assert (not strays and not left) == spec.same_dams(sum(groups, ()), pool)
        assert len(set(strays)) == len(strays) and all(groups[n][i] == x for n, i, x in strays)
        assert len(left) <= len(pool) and set(left) <= set(pool)
