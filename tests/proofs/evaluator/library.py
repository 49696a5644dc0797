"""The built-in functions and methods. Their arguments are never a `Union`.

Each does what Python documents, or is unsupported.
"""

import functools
import itertools
import operator
import typing
from types import UnionType

import attrs

from damit import Card

from . import objects, operators, sequences
from .facts import new_index
from .flow import branch, each, fail, read, seal, unsupported, write
from .interpreter import extend, generate
from .loops import Removals
from .models import method, models
from .objects import Bound, Model, call
from .operators import (
    as_number,
    in_any_order,
    is_instance,
    is_known,
    is_ordered,
    items_of,
    new_list,
    truth,
)
from .terms import And, If, Not, Or, add, eq, greatest, is_int, lt, sub
from .values import (
    Copies,
    Iterator,
    Lookup,
    Obj,
    Seq,
    Several,
    Stretch,
    choose,
    is_text,
    lazily,
    pieces,
    sequence,
    type_of,
)

_ABSENT = object()

# Classes, instances and functions.


@attrs.frozen
class _Sample:
    field: int


# How attrs sets the fields of a frozen class.
models(_Sample.__init__.__globals__["_cached_setattr_get"])(lambda x: Bound(object.__setattr__, x))
models(object.__setattr__, BaseException.__setattr__)(objects.store_attribute)
models(object.__new__)(objects.new_draft)
models(object.__init__)(lambda instance: None)
models(object.__eq__)(lambda a, b: NotImplemented)
models(type)(objects.class_of)
models(typing.cast)(lambda _, value: value)
models(operator.itemgetter)(lambda *keys: _getter(operators.subscript, keys))
models(operator.attrgetter)(lambda *names: _getter(_getattr, names))


def _getter(get, keys):
    return Model(lambda x: tuple(get(x, key) for key in keys) if keys[1:] else get(x, *keys))


@models(vars)
def _vars(value):
    """Those of an unfinished instance can only be set."""
    unsupported("the vars of this", not is_instance(value) or not value.cls.__dictoffset__)
    if type(value) is Obj:
        return seal(Lookup(dict, tuple(value.fields.items())))
    return Obj(_Fields, {"owner": value})


class _Fields:
    def __setitem__(self, name, value):
        object.__setattr__(self.owner, name, value)

    def update(self, fields=(), /, **more):
        for name, value in dict(fields, **more).items():
            object.__setattr__(self.owner, name, value)


@models(getattr)
def _getattr(value, name):
    unsupported("such a name for an attribute", type(name) is not str or "." in name)
    return objects.attribute(value, name)


@models(functools.partial)
def _partial(function, /, *first, **named):
    return Model(lambda *more, **others: call(function, *first, *more, **(named | others)))


@models(attrs.evolve)
def _evolve(value, /, **changes):
    unsupported("evolving this", type(value) is not Obj)
    old = {x.alias: value.fields[x.name] for x in attrs.fields(value.cls) if x.init}
    return Obj(value.cls, call(value.cls, **(old | changes)).fields, value.exact)


@models(isinstance)
def _isinstance(value, classes):
    if type(classes) in (tuple, UnionType):
        parts = classes if type(classes) is tuple else classes.__args__
        return Or(*[_isinstance(value, each) for each in parts])
    unsupported("isinstance of this", not isinstance(classes, type))
    return issubclass(value.cls if type(value) is Obj else objects.class_of(value), classes)


@models(Card)
def _card(code):
    hits = [(operators.equal(code, card), card) for card in Card]
    found, missing = Or(*[hit for hit, _ in hits]), objects.attribute(Card, "_missing_")
    return branch((found, lambda: choose(hits)), (Not(found), lambda: call(missing, code)))


# Numbers.

models(bool)(lambda value=False: truth(value))
models(divmod)(lambda a, b: tuple(operators.arithmetic(x, a, b) for x in ("FloorDiv", "Mod")))


@models(abs)
def _abs(value):
    value = as_number(value)
    return greatest(value, sub(0, value))


@models(int)
def _int(value):
    return operators.natively(int, value) if is_known(value) else as_number(value)


@models(operator.index)
def _index(value):
    if is_instance(value):
        result = objects.special(value, "__index__")
        return result if is_int(result) else unsupported("an __index__ that gives no int")
    if is_text(value) or type_of(value) in (tuple, list, float, type(None), type(...)):
        fail(TypeError)
    return as_number(value)


@models(sum)
def _sum(iterable, first=0, /, *, start=0):
    return add(as_number(first), as_number(start), sequences.add_up(in_any_order(iterable)))


def _extreme(is_better):
    def find(first, *others, key=None, default=_ABSENT):
        items = (first, *others) if others else _keyed_items(first, key)
        found, best = sequences.extreme(_with_keys(items, key), is_better)
        missing = (lambda: fail(ValueError)) if default is _ABSENT else (lambda: default)
        return branch((found, lambda: best), (Not(found), missing))

    return find


def _keyed_items(iterable, key):
    """Without a key, only equal items can tie, and so their order is no matter."""
    return in_any_order(iterable) if key is None else items_of(iterable)


def _with_keys(items, key):
    return sequences.with_keys(items, lambda value: value if key is None else call(key, value))


models(min)(_extreme(lambda new, best: operators.less(new, best)))
models(max)(_extreme(lambda new, best: operators.less(best, new)))

# Sequences.

models(len)(operators.length)
models(tuple)(lambda iterable=(): items_of(iterable))
models(list)(lambda iterable=(): new_list(items_of(iterable)))
models(any)(lambda iterable: sequences.some(in_any_order(iterable), truth))
models(all)(lambda iterable: Not(sequences.some(in_any_order(iterable), lambda x: Not(truth(x)))))


@models(iter)
def _iter(iterable):
    if type(iterable) is Iterator:
        return iterable
    if is_instance(iterable):
        made = objects.special(iterable, "__iter__")
        return each(lambda x: x if type(x) is Iterator else unsupported("this __iter__"), made)
    if type(iterable) is not Several and type_of(iterable) not in (list, range):
        in_any_order(iterable)  # raises if it cannot be looped over
    return lazily(lambda: in_any_order(iterable), is_ordered(iterable))


def _over(iterables, combine):
    iterators = [_iter(each) for each in iterables]
    return lazily(lambda: combine(*map(items_of, iterators)))


def _for_each(iterable, body):
    """The body is run for all the items at once, so it may have no effect and no error."""
    iterator = _iter(iterable)

    def produce():
        return sequences.expand(in_any_order(iterator), body)

    return lazily(lambda: generate(produce), iterator.ordered)


models(itertools.chain)(lambda *iterables: _over(iterables, sequences.concatenate))
models(itertools.chain.from_iterable)(lambda iterables: _for_each(iterables, items_of))


@models(map)
def _map(function, first, *others):
    return _for_each(
        _zip(first, *others) if others else first,
        lambda x: (call(function, *(x if others else [x])),),
    )


@models(filter)
def _filter(test, iterable):
    test = bool if test is None else test
    return _for_each(iterable, lambda x: sequence([Copies(truth(call(test, x)), x)]))


@models(enumerate)
def _enumerate(iterable, first=0, /, *, start=0):
    first = add(as_number(first), as_number(start))
    return _over([iterable], lambda items: sequences.numbered(items, first))


@models(itertools.pairwise)
def _pairwise(iterable):
    return _over([iterable], lambda xs: sequences.zipped([xs, sequences.cut(xs, 1, None)]))


@models(zip)
def _zip(first, *others, strict=False):
    unsupported("such a value for strict", type(strict) is not bool)

    def combine(*several):
        sizes = [sequences.size(items) for items in several]
        uneven = Not(And(*[eq(sizes[0], size) for size in sizes]))
        unsupported("a strict zip of different lengths", And(strict, uneven))
        return sequences.zipped(several)

    return _over([first, *others], combine)


@models(itertools.islice)
def _islice(iterable, stop):
    unsupported("islice with such a stop", lt(as_number(stop), 0))
    return _over([iterable], lambda items: sequences.cut(items, None, as_number(stop)))


@models(reversed)
def _reversed(value):
    if type_of(value) not in (tuple, list, range):
        unsupported("reversing this")
    held = items_of(value)

    def produce():
        unsupported("a list that has changed", type_of(value) is list and read(value) is not held)
        return sequences.backwards(held)

    return lazily(produce)


@models(next)
def _next(iterator, default=_ABSENT):
    items = items_of(iterator) if type(iterator) is Iterator else unsupported("next of this")
    missing = (lambda: fail(StopIteration)) if default is _ABSENT else (lambda: default)
    return branch((truth(items), lambda: sequences.at(items, 0)), (Not(truth(items)), missing))


@models(range)
def _range(*bounds):
    if is_known(bounds):
        return operators.natively(range, *bounds)
    if len(bounds) > 2:
        unsupported("a range with a step")
    start, stop = [0, *map(as_number, bounds)][-2:]
    index = new_index()
    items = Seq([Stretch(start, greatest(start, stop), index, index, "range")])
    return Several(range, lambda: items)


@models(sorted)
def _sorted(iterable, *, key=None, reverse=False):
    if type(reverse) is not bool:
        unsupported("sorting in an unknown direction")
    items = _keyed_items(iterable, key)
    if key is None and not is_known(items) and sequences.is_of_cards(items):
        items = sequences.sort_cards(items)
        return new_list(sequences.backwards(items) if reverse else items)
    keyed = _with_keys(items, key)
    if reverse:
        return new_list(sequences.backwards(sequences.sort(sequences.backwards(keyed))))
    return new_list(sequences.sort(keyed))


method([tuple, list], "count")(lambda items, value: sequences.count(items_of(items), value))
method([list], "append")(lambda target, value: extend(target, lambda: (value,)))
method([list], "extend")(lambda target, more: extend(target, lambda: items_of(more)))
method([list], "remove")(lambda target, x: write(target, sequences.remove_all(read(target), (x,))))
method([Removals], "remove")(lambda target, value: extend(target, lambda: (value,)))
method([list], "sort")(lambda target, **how: write(target, read(call(sorted, target, **how))))
method([list], "copy")(lambda target: new_list(read(target)))


@method([tuple, list], "index")
def _position_of(container, value):
    numbered = sequences.numbered(items_of(container), 0)
    if any(type(part) is Stretch for part in pieces(numbered)):
        unsupported("the index of an item in a sequence of unknown length")
    hits = [
        Copies(And(p.count, operators.equal(p.item[1], value)), p.item[0]) for p in pieces(numbered)
    ]
    fail(ValueError, Not(truth(sequence(hits))))
    return sequences.at(sequence(hits), 0)


@method([list], "pop")
def _pop(target, position=-1):
    items, position = read(target), as_number(position)
    value = sequences.item(items, position)
    position = If(lt(position, 0), add(position, sequences.size(items)), position)
    kept = sequences.cut(items, None, position), sequences.cut(items, add(position, 1), None)
    write(target, sequences.concatenate(*kept))
    return value
