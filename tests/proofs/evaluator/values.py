"""The values that a run works on, beside terms and Python's own immutable values.

A tuple of known length is a Python tuple of values.
"""

from collections import abc
from dataclasses import dataclass, field
from functools import cache, cached_property, reduce
from itertools import pairwise, zip_longest

from damit import Card

from .terms import And, If, Not, Or, Term, add, identical, is_bool, is_int, number, replace, unknown

model = dataclass(eq=False)
KINDS = tuple(sorted(Card, key=str.__str__))
TEXT_IDS = {}


class Clock:
    """Gives a new number each time."""

    now = 0

    def __next__(self):
        self.now += 1
        return self.now


clock = Clock()


def start_afresh():
    """So that no name or number in a formula depends on an earlier run."""
    clock.now = 0
    TEXT_IDS.clear()
    TEXT_IDS.update({card.value: index for index, card in enumerate(KINDS)})


@model
class Text:
    """An unknown str, bytes or card, as the parts that it is joined from: known texts, and ids.

    Every text has an integer as its id. The card codes have the first 23, in their order.
    """

    cls: type
    parts: tuple
    encodable: object = True  # that a str has no lone surrogate, or that bytes are UTF-8

    @cached_property
    def id(self):
        ids = [
            TEXT_IDS.setdefault(part, len(TEXT_IDS)) if type(part) is str else part
            for part in self.parts or [""]
        ]
        return reduce(lambda left, right: unknown("joined", left, right), ids)


@model
class Copies:
    """An item, some number of times. A count that is a truth value means once or not at all."""

    count: object
    item: object


@model
class Stretch:
    """`item` for each `index` from `start` up to `stop`, where `keep` holds. start <= stop."""

    start: object
    stop: object
    index: Term
    item: object
    source: str  # the input that it comes from, which only helps to find useful facts
    keep: object = True


@model
class Seq:
    """A tuple of unknown length, as `Copies` and `Stretch`es laid end to end."""

    pieces: list


@model
class Obj:
    """An instance that no longer changes. If not `exact`, it is of a subclass that adds nothing."""

    cls: type
    fields: dict
    exact: object = True


@cache
def subclass_of(cls):
    return type(f"My{cls.__name__}", (cls,), {})


@model
class Union:
    """One of several values of different kinds. Exactly one of the conditions holds."""

    cases: list


@model
class Cell:
    """Something that changes. What it holds at a point of the run is in that point's store."""

    cls: type
    initial: object
    ordered: bool = True  # if not, the order of what it holds is not that of a loop over it
    born: int = field(default_factory=lambda: next(clock))


class Frame(Cell):
    """The variables of one call, by name."""


class Draft(Cell):
    """An instance whose fields may still be set."""


class List(Cell):
    """A list. It holds a tuple or a `Seq`."""


class Lookup(Cell):
    """A mapping. It holds a sequence of pairs with different keys."""


class Distinct(Cell):
    """A set. It holds a sequence of different items."""


class Several(Cell):
    """What can only be looped over, such as `dict.items()`. It holds a function for its items."""


class Iterator(Cell):
    """It holds a function that gives all its items, or UNSET once it has been used."""


class SomeIterator(abc.Iterator):
    """The class of every iterator here."""


def lazily(produce, ordered=True):
    return Iterator(SomeIterator, produce, ordered)


UNSET = object()  # reading it is unsupported


def type_of(value):
    if is_bool(value):
        return bool
    if is_int(value):
        return int
    if type(value) is Seq:
        return tuple
    return value.cls if isinstance(value, (Text, Obj, Cell)) else type(value)


def is_text(value):
    return isinstance(value, (Text, str)) or (type(value) is bytes and value.isascii())


def as_text(value):
    if type(value) is Text:
        return value
    text = value.decode() if type(value) is bytes else str.__str__(value)
    return Text(type(value), (text,), not any("\ud800" <= each <= "\udfff" for each in text))


def cases(value):
    return value.cases if type(value) is Union else [(True, value)]


def pieces(sequence):
    return sequence.pieces if type(sequence) is Seq else [Copies(True, each) for each in sequence]


def sequence(parts):
    """A tuple if the length is known, and otherwise a `Seq`."""
    parts = [p for p in parts if type(p) is Stretch or isinstance(p.count, Term) or p.count]
    if all(type(part) is Copies and not isinstance(part.count, Term) for part in parts):
        return tuple(part.item for part in parts for _ in range(part.count))
    return Seq(parts)


def tally(*sequences):
    """The count of each item in each sequence, if all are known to be sorted lists of one type."""
    every = [pieces(each) for each in sequences]
    kinds = {type(p.item) if type(p) is Copies else None for parts in every for p in parts}
    if len(kinds) > 1 or not kinds <= {str, Card, int}:
        return None
    if any(a.item > b.item for parts in every for a, b in pairwise(parts)):
        return None
    counts = {item: [False] * len(every) for item in sorted({p.item for ps in every for p in ps})}
    for which, parts in enumerate(every):
        for part in parts:
            old = counts[part.item][which]
            new = part.count if old is False else add(number(old), number(part.count))
            counts[part.item][which] = new
    return counts


def choose(options):
    """The value whose condition holds. Exactly one must."""
    groups = {}
    for outer, option in reversed(options):
        for inner, value in cases(option):
            if (condition := And(outer, inner)) is not False:
                conditions, other = groups.get(kind := _kind(value), ([], value))
                groups[kind] = [*conditions, condition], _merge(condition, value, other)
    # A value outlives the path that made it, so it must be something on every other path too.
    *first, (_, last) = [(Or(*conditions), x) for conditions, x in groups.values()] or [(True, 0)]
    return Union([*first, (Not(Or(*[c for c, _ in first])), last)]) if first else last


def either(condition, a, b):
    if a is b:
        return a
    if type(a) is not Union and _kind(a) == _kind(b):
        return _merge(condition, a, b)
    return choose([(condition, a), (Not(condition), b)])


def _kind(value):
    """Values of one kind merge into one value, and the others into a `Union`."""
    if type(value) is Obj:
        return value.cls, frozenset(value.fields)
    if type_of(value) in (bool, int, str, Card, tuple) or type(value) is Text:
        return type_of(value)
    return id(value)


def _merge(condition, a, b):
    if a is b or condition is True:
        return a
    if condition is False:
        return b
    if is_bool(a) or is_int(a):
        return If(condition, a, b)
    if type(a) is Obj:
        fields = {name: either(condition, a.fields[name], b.fields[name]) for name in a.fields}
        return Obj(a.cls, fields, If(condition, a.exact, b.exact))
    if is_text(a):
        if identical(a, b):
            return a
        a, b = as_text(a), as_text(b)
        return Text(a.cls, (If(condition, a.id, b.id),), If(condition, a.encodable, b.encodable))
    if type(a) is type(b) is tuple and len(a) == len(b):
        return tuple(either(condition, x, y) for x, y in zip(a, b, strict=True))
    if (counts := tally(a, b)) is not None:
        return sequence([Copies(_count(condition, *pair), x) for x, pair in counts.items()])
    pairs = zip_longest(pieces(a), pieces(b))
    return sequence([part for x, y in pairs for part in _merge_pieces(condition, x, y)])


def _count(condition, m, n):
    return If(condition, m, n) if is_bool(m) and is_bool(n) else If(condition, number(m), number(n))


def _merge_pieces(condition, a, b):
    if a is b:
        return [a]
    if type(a) is type(b) is Copies and (
        a.item is b.item or (is_bool(a.count) and is_bool(b.count))
    ):
        return [Copies(_count(condition, a.count, b.count), either(condition, a.item, b.item))]
    if type(a) is type(b) is Stretch and all(map(identical, _pattern(a), _pattern(b))):
        start, stop = If(condition, a.start, b.start), If(condition, a.stop, b.stop)
        return [Stretch(start, stop, a.index, a.item, a.source, a.keep)]
    return [only_if(c, part) for c, part in ((condition, a), (Not(condition), b)) if part]


def _pattern(stretch):
    return stretch.index, stretch.item, stretch.keep


def only_if(condition, part):
    if condition is True:
        return part
    if type(part) is Copies:
        return Copies(_count(condition, part.count, False), part.item)
    stop = If(condition, part.stop, part.start)
    return Stretch(part.start, stop, part.index, part.item, part.source, part.keep)


def substitute(value, old, new):
    """The value with a term in place of an index variable."""

    def go(value):
        match value:
            case Term():
                return replace(value, old, new)
            case tuple():
                return tuple(map(go, value))
            case Text():
                return Text(value.cls, go(value.parts), go(value.encodable))
            case Obj():
                return Obj(value.cls, {k: go(v) for k, v in value.fields.items()}, go(value.exact))
            case Union():
                return Union([go(case) for case in value.cases])
            case Seq():
                return Seq([go(part) for part in value.pieces])
            case Copies():
                return Copies(go(value.count), go(value.item))
            case Stretch() if not identical(value.index, old):
                start, stop, item, keep = go((value.start, value.stop, value.item, value.keep))
                return Stretch(start, stop, value.index, item, value.source, keep)
            case int() | float() | str() | bytes() | type() | None:
                return value
        raise NotImplementedError(f"a {type_of(value).__name__} in a sequence of unknown length")

    return go(value)
