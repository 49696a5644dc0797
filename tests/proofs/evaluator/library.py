"""The built-in functions and methods. Their arguments are never a `Union`.

Each does what Python documents, or is unsupported.
"""

import enum
import hashlib
import itertools
import json
import operator
import typing
from collections import Counter, abc
from types import MappingProxyType, UnionType

import attrs

from damit import Card

from . import objects, operators, sequences
from .facts import fresh, new_index
from .flow import branch, each, fail, leave, read, unsupported, write
from .interpreter import extend, generate, lazily
from .objects import CONTENT, METHODS, MODELS, Bound, Trees, call
from .operators import as_number, is_instance, is_known, items_of, new_list, some_text, truth
from .terms import (
    And,
    If,
    Not,
    Or,
    add,
    eq,
    greatest,
    is_int,
    le,
    lt,
    sub,
    unknown,
    within,
)
from .values import (
    Copies,
    Distinct,
    Iterator,
    Lookup,
    Obj,
    Seq,
    Several,
    Stretch,
    Text,
    as_text,
    choose,
    either,
    is_text,
    pieces,
    sequence,
    type_of,
)

_TOO_LONG = 10**4300  # for str()
_ABSENT = object()


def models(*functions):
    def register(model):
        MODELS.update(dict.fromkeys(functions, model))
        return model

    return register


def method(classes, *names):
    def register(model):
        METHODS.update({(cls, name): model for cls in classes for name in names})
        return model

    return register


# Classes and instances.

models(typing.cast)(lambda _, value: value)
models(BaseException.__setattr__)(
    lambda error, name, value: (
        objects.store_attribute(error, name, value)
        if issubclass(type_of(error), BaseException)
        else unsupported("this __setattr__")
    )
)
models(object.__setattr__)(objects.store_attribute)  # from Python 3.14, errors have this one too
models(object.__eq__)(
    lambda a, b: unsupported("identity") if type_of(a) is type_of(b) else NotImplemented
)
models(object.__init__)(lambda instance: None)
models(attrs.evolve)(lambda value, **changes: _evolve(value, changes))
models(getattr)(
    lambda x, name: (
        objects.attribute(x, name)
        if type(name) is str and name.isidentifier()
        else unsupported("getattr")
    )
)


@models(object.__new__)
def _new(cls):
    return objects.new_draft(cls) if cls.__new__ is object.__new__ else unsupported("this __new__")


@attrs.frozen
class _Sample:
    field: int


# How attrs sets the fields of a frozen class.
models(_Sample.__init__.__globals__["_cached_setattr_get"])(lambda x: Bound(object.__setattr__, x))


def _evolve(value, changes):
    fields = [field for field in attrs.fields(type_of(value)) if field.init]
    old = {field.alias: objects.attribute(value, field.name) for field in fields}
    if type(value) is not Obj:
        unsupported("evolving this")
    new = call(value.cls, **{**old, **changes})
    return Obj(new.cls, new.fields, value.exact)


models(type)(objects.class_of)


@models(isinstance)
def _isinstance(value, classes):
    if type(classes) in (tuple, UnionType):
        parts = classes if type(classes) is tuple else classes.__args__
        return Or(*[_isinstance(value, each) for each in parts])
    if type(classes) not in (type, enum.EnumType) and classes not in (abc.Mapping, abc.Set):
        unsupported("isinstance of this")
    if type(value) is Iterator and hasattr(classes, "__next__"):
        unsupported("the class of an iterator")
    if classes in (abc.Mapping, abc.Set) and type(value) is Obj and value.cls in objects.NAMES:
        return fresh("stranger", bool)
    cls = objects.class_of(value)  # refuses a class that is not ordinary
    return issubclass(value.cls if type(value) in (Obj, Iterator) else cls, classes)


@models(operator.attrgetter)
def _attrgetter(*names):
    if not is_known(names) or any("." in name for name in names):
        unsupported("this attrgetter")

    def get(value):
        found = tuple(objects.attribute(value, name) for name in names)
        return found if len(names) > 1 else found[0]

    return objects.Model(get)


@models(Card)
def _card(code):
    unsupported("a card from this", type_of(code) not in (str, Card))
    hits = [(operators.equal(code, x), objects.lift(y)) for x, y in Card._value2member_map_.items()]
    found = Or(*[hit for hit, _ in hits])

    def missing():
        card = call(objects.attribute(Card, "_missing_"), code)
        return card if type_of(card) is Card else unsupported("a card that is none")

    return branch((found, lambda: choose(hits)), (Not(found), missing))


# Numbers.

models(bool)(lambda value=False: truth(value))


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
def _sum(iterable, start=0):
    return add(
        start if is_int(start) else unsupported("a sum of this"),
        sequences.add_up(items_of(iterable)),
    )


def _extreme(is_better):
    def find(*arguments, key=None, default=_ABSENT):
        items = arguments if len(arguments) > 1 else items_of(arguments[0])
        unsupported("a default for several values", len(arguments) > 1 and default is not _ABSENT)
        found, best = False, None
        for part in pieces(sequences.with_keys(items, lambda value: _key(key, value))):
            if type(part) is Stretch:
                unsupported("the least or greatest of a sequence in an unknown order")
            here = sequences.present(part)
            both = And(here, found)
            better = branch(
                (both, lambda: is_better(part.item[0], best[0])),  # noqa: B023
                (Not(both), lambda: here),  # noqa: B023
            )
            found, best = Or(found, here), either(better, part.item, best or part.item)
        missing = (lambda: fail(ValueError)) if default is _ABSENT else (lambda: default)
        return branch((found, lambda: best[1]), (Not(found), missing))

    return find


def _key(key, value):
    return value if key is None else call(key, value)


models(min)(_extreme(lambda new, best: operators.less(new, best)))
models(max)(_extreme(lambda new, best: operators.less(best, new)))

# Sequences.

models(len)(operators.length)
models(tuple)(lambda iterable=(): items_of(iterable))
models(list)(lambda iterable=(): new_list(items_of(iterable)))
models(any)(lambda iterable: sequences.some(items_of(iterable), truth))
models(all)(lambda iterable: Not(sequences.some(items_of(iterable), lambda x: Not(truth(x)))))
models(tuple.__len__)(lambda value: sequences.size(value.fields[CONTENT]))
models(tuple.__iter__)(lambda value: lazily(lambda: value.fields[CONTENT]))
models(tuple.__getitem__)(lambda value, key: operators.subscript(value.fields[CONTENT], key))


@models(iter)
def _iter(iterable):
    if type(iterable) is Iterator:
        return iterable
    if is_instance(iterable):
        made = objects.special(iterable, "__iter__")
        return each(lambda x: x if type(x) is Iterator else unsupported("this __iter__"), made)
    if type_of(iterable) not in (list, range):
        items_of(iterable)  # raises if it cannot be looped over
    return lazily(lambda: items_of(iterable))


def _over(iterables, combine):
    iterators = [_iter(each) for each in iterables]
    return lazily(lambda: combine(*map(items_of, iterators)))


def _calling(produce):
    """Functions that an iterator calls run at once, so they may have no effect and no error."""
    return lambda *items: generate(lambda: produce(*items))


@models(enumerate)
def _enumerate(iterable, start=0):
    first = as_number(start)
    return _over([iterable], lambda items: sequences.numbered(items, first))


@models(itertools.pairwise)
def _pairwise(iterable):
    return _over([iterable], lambda xs: sequences.zipped([xs, sequences.cut(xs, 1, None)]))


@models(map)
def _map(function, iterable):
    return _over(
        [iterable], _calling(lambda xs: sequences.expand(xs, lambda x: (call(function, x),)))
    )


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
    unsupported("islice with such a stop", Not(within(0, as_number(stop), 2**31)))
    return _over([iterable], lambda items: sequences.cut(items, None, as_number(stop)))


@models(reversed)
def _reversed(value):
    if type_of(value) not in (tuple, list, range):
        unsupported("reversing this")
    items = sequences.backwards(items_of(value))
    return lazily(lambda: items) if type_of(value) is not list else _reversed_list(value, items)


def _reversed_list(value, items):
    held = read(value)
    return lazily(lambda: items if read(value) is held else unsupported("a list that has changed"))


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
    unsupported("so long a range", le(2**62, sub(stop, start)))
    index = new_index()
    items = Seq([Stretch(start, greatest(start, stop), index, index, "range")])
    return Several(items)


@models(sorted)
def _sorted(iterable, *, key=None, reverse=False):
    if type(reverse) is not bool:
        unsupported("sorting in an unknown direction")
    if type(iterable) is Distinct and key is not None:
        unsupported("sorting a set by a key")
    items = iterable.items if type(iterable) is Distinct else items_of(iterable)
    if key is None and not is_known(items) and sequences.is_of_cards(items):
        items = sequences.sort_cards(items)
        return new_list(sequences.backwards(items) if reverse else items)
    keyed = sequences.with_keys(items, lambda value: _key(key, value))
    if reverse:
        return new_list(sequences.backwards(sequences.sort(sequences.backwards(keyed))))
    return new_list(sequences.sort(keyed))


def _distinct(cls):
    def make(iterable=()):
        items = iterable.items if type(iterable) is Distinct else items_of(iterable)
        sequences.expand(items, lambda item: each(operators.require_hashable, item) or ())
        return Distinct(cls, sequences.distinct(items))

    return make


models(set)(_distinct(set))
models(frozenset)(_distinct(frozenset))
method([tuple, list], "count")(lambda items, value: sequences.count(items_of(items), value))
method([list], "append")(lambda target, value: extend(target, lambda: (value,)))
method([list], "extend")(lambda target, more: extend(target, lambda: items_of(more)))
method([list], "remove")(lambda target, x: write(target, sequences.remove_all(read(target), (x,))))
method([list], "copy")(lambda target: new_list(read(target)))


@method([tuple, list], "index")
def _position_of(container, value):
    numbered = sequences.numbered(items_of(container), 0)
    if any(type(part) is Stretch for part in pieces(numbered)):
        unsupported("the index of an item in a sequence of unknown length")
    hits = [
        Copies(And(p.count, operators.matches(p.item[1], value)), p.item[0])
        for p in pieces(numbered)
    ]
    fail(ValueError, Not(truth(sequence(hits))))
    return sequences.at(sequence(hits), 0)


@method([list], "pop")
def _pop(target, position=-1):
    items, position = read(target), as_number(position)
    unsupported("such an index", Not(within(-(2**31), position, 2**31)))
    value = sequences.item(items, position)
    position = If(lt(position, 0), add(position, sequences.size(items)), position)
    kept = sequences.cut(items, None, position), sequences.cut(items, add(position, 1), None)
    write(target, sequences.concatenate(*kept))
    return value


# Mappings.

_MAPPINGS = [MappingProxyType, Trees, Counter]
method(_MAPPINGS, "get")(lambda x, key, default=None: operators.look_up(x, key, lambda: default))
method(_MAPPINGS[:2], "items")(lambda mapping: Several(mapping.pairs))
method(_MAPPINGS[:2], "values")(lambda x: Several(sequences.expand(x.pairs, lambda p: p[1:])))


@models(Counter)
def _counter(iterable):
    """Only of cards, and only to be asked for a count: the order of its keys is not modelled."""
    if type_of(iterable) not in (tuple, list):
        unsupported("a Counter of this")
    counted = pieces(sequences.sort_cards(items_of(iterable)))
    totals = {part.item: sequences.count(sequence(counted), part.item) for part in counted}
    return Lookup(Counter, sequence([Copies(lt(0, n), (card, n)) for card, n in totals.items()]))


# Text.


@models(str, format)
def _str(value):
    if is_known(value) and not isinstance(value, (tuple, type)):
        return operators.natively(str, value)
    if is_int(value):
        fail(ValueError, le(_TOO_LONG, _abs(value)))
        return Text(str, (unknown("decimal", value),))
    if type_of(value) not in (str, Card):
        unsupported(f"the text of a {type_of(value).__name__}")
    return Text(str, value.parts, value.encodable)


@method([str], "encode")
def _encode(text):
    text = as_text(text)
    leave("raise", Obj(UnicodeEncodeError, {"start": _small_number()}), Not(text.encodable))
    return Text(bytes, text.parts)


def _small_number():
    some = fresh("number")
    return If(And(le(0, some), lt(some, 2**63)), some, 0)


@method([bytes], "decode")
def _decode(data):
    data = as_text(data)
    unsupported("decoding what may not be UTF-8", Not(data.encodable))
    return operators.joined([data])


@method([str], "join")
def _join(separator, iterable):
    items = items_of(iterable)
    if is_known((separator, items)):
        return operators.natively(separator.join, items)
    sequences.expand(items, lambda item: each(_require_str, item))
    return some_text()


def _require_str(value):
    return () if issubclass(type_of(value), str) else fail(TypeError)


def _of_some_text(name, result):
    """A method without arguments that cannot fail. Only on a known text is its result known."""
    method([str], name)(lambda text: getattr(text, name)() if is_known(text) else result())


for _name in ("upper", "lower", "strip"):
    _of_some_text(_name, some_text)
for _name in ("isdigit", "isprintable", "isascii"):
    _of_some_text(_name, lambda: fresh("test", bool))


@models(json.dumps)
def _dumps(value, *, ensure_ascii=True):
    if type_of(value) not in (str, Card, bool, int, float, type(None)):
        unsupported(f"JSON of a {type_of(value).__name__}")
    truth(ensure_ascii)
    if is_int(value):
        _str(value)  # raises if it is too long
    return some_text()


class _Hash:
    def digest(self): ...


models(_Hash.digest)(lambda hashed: hashed.fields[CONTENT])


@models(hashlib.sha256)
def _sha256(data):
    """Nothing is assumed of SHA-256, but that it is a function."""
    if type_of(data) is not bytes or not is_text(data):
        unsupported("hashing this")
    return Obj(_Hash, {CONTENT: Text(bytes, (unknown("sha256", as_text(data).id),), False)})
