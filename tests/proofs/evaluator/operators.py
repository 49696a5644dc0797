"""Truth, comparison, arithmetic and subscripts."""

import operator
from abc import ABCMeta
from collections import Counter
from types import EllipsisType, NoneType, UnionType

import attrs

from damit import Card

from . import interpreter, objects, sequences
from .facts import fresh, product
from .flow import branch, each, fail, read, run, unsupported, write
from .terms import (
    And,
    Not,
    Or,
    Term,
    add,
    eq,
    is_bool,
    is_int,
    le,
    lt,
    number,
    sub,
    unknown,
    within,
)
from .values import (
    KINDS,
    UNSET,
    Copies,
    Distinct,
    Draft,
    Iterator,
    List,
    Lookup,
    Obj,
    Opaque,
    Seq,
    Several,
    Stranger,
    Text,
    Union,
    as_text,
    choose,
    is_text,
    pieces,
    sequence,
    type_of,
)

_PLAIN = (int, float, str, bytes, type, NoneType, EllipsisType, UnionType, range)


def is_known(value):
    """Whether it is an ordinary value, with which CPython can work without running our code."""
    return all(map(is_known, value)) if type(value) is tuple else isinstance(value, _PLAIN)


def natively(function, *arguments, **keywords):
    try:
        result = function(*arguments, **keywords)
    except Exception as error:  # its message may have run the library's code, in a repr
        is_index = function is operator.getitem and type(error) is IndexError
        return fail(IndexError) if is_index else unsupported(f"a built-in's {type(error).__name__}")
    return objects.lift(result) if type(result) in (float, complex) else result


def is_instance(value):
    return type(value) in (Obj, Draft)


def is_number(value):
    return is_int(value) or is_bool(value)


def as_number(value):
    if not is_number(value):
        unsupported(f"a {type_of(value).__name__} as a number")
    return number(value)


def items_of(value):
    """What a loop over the value meets, as a tuple or a `Seq`. This uses up an iterator."""
    return each(_items_of, value)


def _items_of(value):
    match value:
        case tuple() | Seq():
            return value
        case List():
            return read(value)
        case Several():
            return value.items
        case Iterator():
            produce = read(value)
            write(value, UNSET)
            return produce()
        case Lookup() if value.cls is not Counter:
            return sequences.expand(value.pairs, lambda pair: pair[:1])
        case range() | str() if len(value) <= 1000:
            return tuple(value)
        case Obj() | Draft():
            if hasattr(value.cls, "__length_hint__"):
                unsupported("a length hint")
            if hasattr(value.cls, "__len__"):  # list() and others ask for it first
                interpreter.generate(lambda: length(value))
            return items_of(objects.call(iter, value))
    if value is Card:
        return objects.lift(tuple(Card))
    if value is None or is_number(value) or type(value) is float:
        fail(TypeError)
    unsupported(f"a loop over a {type_of(value).__name__}")


def length(value):
    match value:
        case tuple() | Seq() | List():
            return sequences.size(items_of(value))
        case Lookup():
            return sequences.size(value.pairs)
        case Distinct():
            return sequences.size(value.items)
        case Text():
            return unknown(f"length_of_{'bytes' if value.cls is bytes else 'text'}", value.id)
        case Obj() | Draft():
            result = each(as_number, objects.special(value, "__len__"))
            unsupported("such a length", Not(within(0, result, 2**31)))
            return result
    return natively(len, value) if is_known(value) else unsupported("this length")


def truth(value):
    return value if is_bool(value) else each(_truth, value)


def _truth(value):
    if is_number(value):
        return value if is_bool(value) else Not(eq(value, 0))
    if type(value) is Seq:
        return Or(*map(sequences.present, value.pieces))
    if type(value) is List:
        return truth(read(value))
    if type(value) is tuple or is_known(value):
        return bool(value)
    if type(value) is Text:
        return value.cls is Card or Not(eq(value.id, as_text("").id))
    if is_instance(value) and hasattr(value.cls, "__bool__"):
        result = objects.special(value, "__bool__")
        return result if is_bool(result) else unsupported("a __bool__ that gives no bool")
    if is_instance(value) and not hasattr(value.cls, "__len__"):
        return True
    return lt(0, length(value))


def equal(a, b):
    return each(_equal, a, b)


def _equal(a, b):
    if is_known(a) and is_known(b):
        return a == b
    if is_number(a) and is_number(b):
        return eq(a, b) if is_bool(a) and is_bool(b) else eq(number(a), number(b))
    if is_text(a) and is_text(b):
        unsupported("comparing text with bytes", (type_of(a) is bytes) != (type_of(b) is bytes))
        for card, other in ((a, b), (b, a)):
            if type_of(card) is Card and isinstance(other, str) and other not in KINDS:
                return False
        return eq(as_text(a).id, as_text(b).id)
    if is_instance(a) or is_instance(b):
        return _instances_equal(a, b)
    if type_of(a) is type_of(b) and type_of(a) in (tuple, list):
        return sequences.equal(items_of(a), items_of(b))
    if type(a) is type(b) is Opaque and a.kind == b.kind:
        return Or(eq(a.name, b.name), fresh("equal by chance", bool))
    kinds = [_unlike_others(value) for value in (a, b)]
    if None in kinds or kinds[0] == kinds[1]:
        unsupported(f"comparing a {type_of(a).__name__} with a {type_of(b).__name__}")
    return False


def of_simple_values(comparison):
    """Only values that are *simple* are compared: to compare them has no effect, cannot fail, and
    finds each equal to itself. So it is no matter which of their parts CPython compares, or when.
    """

    def compare(a, b):
        unsupported("comparing such values", Or(_is_not_simple(a), _is_not_simple(b)))
        return comparison(a, b)

    return compare


def _is_not_simple(value):
    match value:
        case Term() | Text() | Opaque():
            return False
        case Union():
            return Or(*[And(case, _is_not_simple(option)) for case, option in value.cases])
        case tuple() | Seq() | List():
            parts = [part.item for part in pieces(_items_of(value))]
        case Obj() if attrs.has(value.cls) and value.cls not in objects.NAMES:
            parts = value.fields.values()
        case _:
            return not is_known(value)
    return Or(*map(_is_not_simple, parts))


matches = of_simple_values(equal)


def _unlike_others(value):
    """Values of these kinds are never equal to one of another kind."""
    if is_number(value) or type(value) is float:
        return "number"
    if isinstance(value, (Text, str, bytes)):
        return "text"
    return type_of(value) if type_of(value) in (tuple, list, NoneType, EllipsisType) else None


def _instances_equal(a, b):
    """As CPython: ask one side and then the other. If neither knows, only identity is left."""
    for one, other in ((a, b), (b, a)):
        if type(one) is Obj and is_instance(other):
            unsupported("comparing an instance of a subclass", Not(one.exact))
        if type_of(one) is not type_of(other) and issubclass(type_of(one), type_of(other)):
            unsupported("comparing an instance of a subclass")

    def ask(one, other, otherwise):
        answer = objects.special(one, "__eq__", other) if is_instance(one) else NotImplemented
        return each(lambda x: otherwise() if x is NotImplemented else _a_bool(x), answer)

    return ask(a, b, lambda: ask(b, a, lambda: same(a, b)))


def _a_bool(value):
    return value if is_bool(value) else unsupported("a comparison that gives no bool")


def same(a, b):
    """`a is b`, where the language says what that means."""
    if type(a) is Stranger and isinstance(b, type) and not hasattr(b, "__next__"):
        return False
    if {Opaque, Stranger} & {type(a), type(b)}:
        unsupported("`is` on an opaque value")
    if type_of(a) is not type_of(b):
        return False
    if is_bool(a) or type_of(a) is Card:
        return equal(a, b)
    if objects.is_unique(a) or (type(a) in (List, Draft) and not {a, b} <= run.sealed):
        return a is b
    unsupported(f"`is` between two of type {type_of(a).__name__}")


def less(a, b):
    return each(_less, a, b)


def _less(a, b):
    if is_known(a) and is_known(b):
        return natively(operator.lt, a, b)
    if is_number(a) and is_number(b):
        return lt(number(a), number(b))
    if type_of(a) is type_of(b) is Card:
        return lt(as_text(a).id, as_text(b).id)
    if type(a) is type(b) is tuple:
        if not a or not b:
            return len(a) < len(b)
        level = equal(a[0], b[0])
        return branch((level, lambda: less(a[1:], b[1:])), (Not(level), lambda: less(a[0], b[0])))
    unsupported(f"ordering a {type_of(a).__name__} and a {type_of(b).__name__}")


def at_most(a, b):
    if is_known(a) and is_known(b):
        return natively(operator.le, a, b)
    if is_number(a) and is_number(b):
        return le(number(a), number(b))
    return Not(less(b, a))


def contains(container, value):
    if is_known(container) and is_known(value) and not isinstance(container, type):
        return natively(operator.contains, container, value)
    if is_instance(container):
        return truth(objects.special(container, "__contains__", value))
    if isinstance(container, (Text, type, str, bytes)):
        unsupported("`in` a text or a class")
    if type(container) in (Lookup, Distinct, Several):
        each(require_hashable, value)
    items = container.items if type(container) is Distinct else items_of(container)
    return sequences.contains(items, value)


def require_hashable(value):
    if type(value) is tuple:
        for part in value:
            each(require_hashable, part)
    elif not (is_known(value) or is_number(value) or is_text(value)):
        unsupported(f"hashing a {type_of(value).__name__}")


COMPARISONS = {
    "Eq": matches,
    "NotEq": lambda a, b: Not(matches(a, b)),
    "Lt": of_simple_values(less),
    "Gt": of_simple_values(lambda a, b: less(b, a)),
    "LtE": of_simple_values(at_most),
    "GtE": of_simple_values(lambda a, b: at_most(b, a)),
    "Is": same,
    "IsNot": lambda a, b: Not(same(a, b)),
    "In": lambda a, b: contains(b, a),
    "NotIn": lambda a, b: Not(contains(b, a)),
}
_NATIVE = {
    **{"Add": "add", "Sub": "sub", "Mult": "mul", "FloorDiv": "floordiv", "Mod": "mod"},
    **{"Pow": "pow", "BitAnd": "and_", "BitOr": "or_", "BitXor": "xor"},
    **{"LShift": "lshift", "RShift": "rshift"},
}


def arithmetic(name, a, b):
    if is_known(a) and is_known(b) and name in _NATIVE and (name != "Mod" or is_number(a)):
        return natively(getattr(operator, _NATIVE[name]), a, b)
    if is_bool(a) and is_bool(b) and name in ("BitAnd", "BitOr"):
        return And(a, b) if name == "BitAnd" else Or(a, b)
    if is_number(a) and is_number(b):
        a, b = number(a), number(b)
        if name in ("Add", "Sub", "Mult"):
            return {"Add": add, "Sub": sub, "Mult": product}[name](a, b)
        if name in ("FloorDiv", "Mod") and type(b) is int and b > 0:
            return a / b if name == "FloorDiv" else a % b  # z3 rounds down too, when b > 0
    for cls, wrap in ((tuple, lambda items: items), (list, new_list)):
        if name == "Add" and type_of(a) is type_of(b) is cls:
            return wrap(sequences.concatenate(items_of(a), items_of(b)))
        if name == "Mult" and type_of(a) is cls and is_number(b):
            return wrap(sequences.repeat(items_of(a), number(b)))
    classes = {bytes if type_of(each) is bytes else str for each in (a, b)}
    if name == "Add" and is_text(a) and is_text(b) and len(classes) == 1:
        return joined([a, b], *classes)
    unsupported(f"{name} of a {type_of(a).__name__} and a {type_of(b).__name__}")


def new_list(items):
    return List(list, items)


def joined(texts, cls=str):
    parts = []
    for part in [part for text in texts for part in as_text(text).parts]:
        if type(part) is str and parts and type(parts[-1]) is str:
            parts[-1] += part
        elif type(part) is not str or part:
            parts.append(part)
    if cls is str and not any(isinstance(part, Term) for part in parts):
        return "".join(parts)
    return Text(cls, tuple(parts), And(*[as_text(text).encodable for text in texts]))


def some_text():
    """A text of which nothing is known. Most of a message is such."""
    return Text(str, (fresh("text"),), fresh("encodable", bool))


def subscript(container, key):
    if type(container) is Lookup:
        return look_up(container, key, lambda: 0 if container.cls is Counter else fail(KeyError))
    if is_instance(container):
        return objects.special(container, "__getitem__", key)
    if type(container) is ABCMeta and container.__module__ == "collections.abc":
        return container[key] if key is object else unsupported("this annotation")
    if type(key) is slice:
        return each(lambda *bounds: _slice(container, *bounds), key.start, key.stop, key.step)
    if is_known(container) and is_known(key) and not isinstance(container, type):
        return natively(operator.getitem, container, key)
    if type_of(container) in (tuple, list):
        return sequences.item(items_of(container), objects.call(operator.index, key))
    if type_of(container) is Card:
        return objects.for_each_kind(container, lambda card: subscript(card, key))
    if container is None:
        fail(TypeError)
    unsupported(f"an item of a {type_of(container).__name__}")


def _slice(container, start, stop, step):
    if is_known((container, start, stop, step)):
        return natively(operator.getitem, container, slice(start, stop, step))
    start, stop = (None if bound is None else as_number(bound) for bound in (start, stop))
    if type_of(container) in (str, Card) and step is None:
        return some_text()
    if type_of(container) not in (tuple, list):
        unsupported(f"a slice of a {type_of(container).__name__}")
    if step is None:
        items = sequences.cut(items_of(container), start, stop)
    elif start is None and stop is None and type(step) is int and step == -1:
        items = sequences.backwards(items_of(container))
    else:
        unsupported("a slice with a step")
    return new_list(items) if type(container) is List else items


def look_up(lookup, key, missing):
    each(require_hashable, key)
    hits = [(And(p.count, equal(p.item[0], key)), p.item[1]) for p in pieces(lookup.pairs)]
    found = Or(*[condition for condition, _ in hits])
    return branch((found, lambda: choose(hits)), (Not(found), missing))


def set_item(container, key, value):
    if type(container) is not List or not is_number(key):
        unsupported(f"setting an item of a {type_of(container).__name__}")
    items, key = read(container), number(key)
    if type(items) is not tuple:
        unsupported("setting an item of a list of unknown length")
    sequences.item(items, key)  # raises if there is none
    hits = [Or(eq(key, place), eq(key, place - len(items))) for place in range(len(items))]
    after = [choose([(hit, value), (Not(hit), old)]) for hit, old in zip(hits, items, strict=True)]
    write(container, sequence([Copies(True, item) for item in after]))
