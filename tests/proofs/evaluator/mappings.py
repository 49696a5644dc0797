"""Dicts, sets and Counters."""

from collections import Counter

from . import operators, sequences
from .flow import branch, each, fail, read, unsupported, write
from .models import method, models
from .terms import And, Not, Or, add, eq, greatest, le, least, lt, sub
from .values import (
    Copies,
    Distinct,
    Lookup,
    Several,
    Stretch,
    choose,
    either,
    lazily,
    pieces,
    sequence,
    type_of,
)


def look_up(lookup, key, missing):
    each(operators.require_hashable, key)
    hits = [
        (And(p.count, operators.equal(p.item[0], key)), p.item[1]) for p in pieces(read(lookup))
    ]
    found = Or(*[condition for condition, _ in hits])
    return branch((found, lambda: choose(hits)), (Not(found), missing))


def item(lookup, key):
    return look_up(lookup, key, lambda: 0 if lookup.cls is Counter else fail(KeyError))


def set_item(lookup, key, value):
    operators.require_hashable(key)
    hits = [(p, And(p.count, operators.equal(p.item[0], key))) for p in pieces(read(lookup))]
    pairs = [Copies(p.count, (p.item[0], either(hit, value, p.item[1]))) for p, hit in hits]
    write(lookup, sequence([*pairs, Copies(Not(Or(*[hit for _, hit in hits])), (key, value))]))


@models(dict)
def new_dict(pairs=(), **more):
    made = Lookup(dict, ())
    pairs = _items(pairs) if type(pairs) is Lookup else pairs
    for part in pieces(sequences.concatenate(operators.items_of(pairs), tuple(more.items()))):
        unsupported("a dict of this", type(part) is Stretch or type(part.item) is not tuple)
        here = sequences.present(part)
        branch((here, lambda x=part.item: set_item(made, *x)), (Not(here), lambda: None))
    return made


def _shown_as(kind, pick):
    cls = type(getattr({}, kind)())
    return method([Lookup], kind)(
        lambda x: Several(cls, lambda: sequences.expand(read(x), lambda p: (pick(p),)), x.ordered)
    )


_items = _shown_as("items", lambda pair: pair)
_shown_as("keys", lambda pair: pair[0])
_values = _shown_as("values", lambda pair: pair[1])
method([Lookup], "get")(lambda x, key, default=None: look_up(x, key, lambda: default))
method([Counter], "total")(lambda x: sequences.add_up(operators.in_any_order(_values(x))))


@models(Counter)
def _counter(iterable=()):
    unsupported("a Counter of a mapping", type(iterable) is Lookup)
    ordered, items = operators.is_ordered(iterable), operators.in_any_order(iterable)
    operators.require_hashable(items)
    if any(type(part) is Stretch for part in pieces(items)):
        ordered, items = False, sequences.sort_cards(items)
    keys = sequences.distinct(items)
    pairs = sequences.expand(keys, lambda key: ((key, sequences.count(items, key)),))
    return Lookup(Counter, pairs, ordered)


@method([Counter], "elements")
def _elements(counter):
    def produce():
        parts = pieces(read(counter))
        counts = [either(part.count, greatest(part.item[1], 0), 0) for part in parts]
        return sequence([Copies(n, part.item[0]) for n, part in zip(counts, parts, strict=True)])

    return lazily(produce, counter.ordered)


def new_set(iterable=(), cls=set):
    operators.require_hashable(items := operators.in_any_order(iterable))
    if all(type(part) is Copies and isinstance(part.item, str) for part in pieces(items)):
        items = sequence(sorted(pieces(items), key=lambda part: part.item))  # easier to solve
    return Distinct(cls, sequences.distinct(items), ordered=False)


models(set)(lambda iterable=(): new_set(iterable))
models(frozenset)(lambda iterable=(): new_set(iterable, frozenset))
method([set], "add")(lambda x, new: write(x, read(new_set(sequences.concatenate(read(x), (new,))))))
method([Distinct], "issubset")(lambda x, other: at_most(x, new_set(other)))
method([Distinct], "isdisjoint")(
    lambda x, other: Not(operators.truth(arithmetic("BitAnd", x, new_set(other))))
)


def _keys(a, b):
    """Those of either of two sets or Counters."""
    if type(a) is not type(b) or (type(a) is Lookup and not a.cls is b.cls is Counter):
        unsupported(f"this use of a {type_of(a).__name__} and a {type_of(b).__name__}")
    return sequences.distinct(sequences.concatenate(*map(operators.in_any_order, (a, b))))


def _count(heap, key):
    return item(heap, key) if type(heap) is Lookup else sequences.count(read(heap), key)


def _everywhere(holds, a, b):
    return Not(sequences.some(_keys(a, b), lambda x: Not(holds(_count(a, x), _count(b, x)))))


def equal(a, b):
    return _everywhere(eq, a, b)


def at_most(a, b):
    return _everywhere(le, a, b)


def arithmetic(name, a, b):
    """A set is taken as a Counter whose counts are 1."""
    ways = {"Sub": sub, "BitAnd": least, "BitOr": greatest}
    ways |= {"Add": add} if type(a) is Lookup else {}
    unsupported(f"{name} of two of type {a.cls.__name__}", name not in ways)

    def combined(key):
        count = ways[name](_count(a, key), _count(b, key))
        return sequence([Copies(lt(0, count), (key, count) if type(a) is Lookup else key)])

    in_order = a.ordered and name in ("Sub", "BitAnd")  # which keep the order of a's keys
    return type(a)(a.cls, sequences.expand(_keys(a, b), combined), in_order)
