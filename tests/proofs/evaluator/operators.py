"""Truth, comparison, arithmetic and subscripts."""

import operator
from enum import Enum, EnumType
from types import EllipsisType, NoneType, NotImplementedType, UnionType

from damit import Card

from . import mappings, objects, sequences, texts
from .facts import product
from .flow import branch, each, fail, read, run, unsupported, write
from .terms import (
    And,
    Not,
    Or,
    add,
    eq,
    is_bool,
    is_int,
    le,
    lt,
    number,
    sub,
    unknown,
)
from .values import (
    KINDS,
    UNSET,
    Cell,
    Distinct,
    Draft,
    Iterator,
    List,
    Lookup,
    Obj,
    Seq,
    Several,
    Text,
    Union,
    as_text,
    cases,
    choose,
    is_text,
    pieces,
    type_of,
)

_PLAIN = (int, float, str, bytes, type, NoneType, EllipsisType, UnionType, range)
_UNIQUE = (type, Enum, NoneType, EllipsisType, NotImplementedType)


def is_known(value):
    """Whether it is an ordinary value, with which CPython can work without running our code."""
    return all(map(is_known, value)) if type(value) is tuple else isinstance(value, _PLAIN)


def natively(function, *arguments, **keywords):
    try:
        result = function(*arguments, **keywords)
    except Exception as error:
        fail(type(error))
    return new_list(tuple(result)) if type(result) is list else result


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
    unsupported("the order of a set or a Counter", not is_ordered(value))
    return in_any_order(value)


def is_ordered(value):
    return all(option.ordered for _, option in cases(value) if isinstance(option, Cell))


def in_any_order(value):
    return each(_items_of, value)


def _items_of(value):
    match value:
        case tuple() | Seq():
            return value
        case List() | Distinct():
            return read(value)
        case Several():
            return value.initial()
        case Iterator():
            produce = read(value)
            write(value, UNSET)
            return produce()
        case Lookup():
            return sequences.expand(read(value), lambda pair: pair[:1])
        case range() | str() if len(value) <= 1000:
            return tuple(value)
        case Obj() | Draft():
            return items_of(objects.call(iter, value))
    if isinstance(value, EnumType):
        return tuple(value)
    if value is None or is_number(value) or type(value) is float:
        fail(TypeError)
    unsupported(f"a loop over a {type_of(value).__name__}")


def length(value):
    match value:
        case tuple() | Seq() | List() | Lookup() | Distinct() | Several():
            return sequences.size(_items_of(value))
        case Text():
            return unknown(f"length_of_{'bytes' if value.cls is bytes else 'text'}", value.id)
        case Obj() | Draft():
            result = each(as_number, objects.special(value, "__len__"))
            fail(ValueError, lt(result, 0))
            return result
    return natively(len, value) if is_known(value) else unsupported("this length")


def truth(value):
    return value if is_bool(value) else each(_truth, value)


def _truth(value):
    if is_number(value):
        return value if is_bool(value) else Not(eq(value, 0))
    if type(value) is Seq:
        return Or(*map(sequences.present, value.pieces))
    if type(value) in (List, Lookup, Distinct):
        return truth(read(value))
    if type(value) is tuple or is_known(value):
        return bool(value)
    if type(value) is Text:
        return value.cls is Card or Not(eq(value.id, as_text("").id))
    if is_instance(value) and hasattr(value.cls, "__bool__"):
        result = objects.special(value, "__bool__")
        return result if is_bool(result) else unsupported("a __bool__ that gives no bool")
    if (is_instance(value) or type(value) is Iterator) and not hasattr(value.cls, "__len__"):
        return True
    return lt(0, length(value))


def equal(a, b):
    return each(_equal, a, b)


def _equal(a, b):
    if a is b and type(a) in (tuple, Seq):
        return True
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
    if type(a) is type(b) and type(a) in (Lookup, Distinct):
        return mappings.equal(a, b)
    kinds = [_unlike_others(value) for value in (a, b)]
    if None in kinds or kinds[0] == kinds[1]:
        unsupported(f"comparing a {type_of(a).__name__} with a {type_of(b).__name__}")
    return False


def _unlike_others(value):
    """Values of these kinds are never equal to one of another kind."""
    if is_number(value) or type(value) is float:
        return "number"
    if isinstance(value, (Text, str, bytes)):
        return "text"
    return type_of(value) if type_of(value) in (tuple, list, NoneType, EllipsisType) else None


def _instances_equal(a, b):
    """As CPython: ask one side and then the other. If neither knows, only identity is left."""
    if type(a) is type(b) is Obj and (issubclass(a.cls, b.cls) or issubclass(b.cls, a.cls)):
        unsupported("comparing with a subclass", Not(And(a.cls is b.cls, a.exact, b.exact)))

    def ask(one, other, otherwise):
        answer = objects.special(one, "__eq__", other) if is_instance(one) else NotImplemented
        return each(lambda x: otherwise() if x is NotImplemented else _a_bool(x), answer)

    return ask(a, b, lambda: ask(b, a, lambda: same(a, b)))


def _a_bool(value):
    return value if is_bool(value) else unsupported("a comparison that gives no bool")


def same(a, b):
    """`a is b`, where the language says what that means."""
    if type_of(a) is not type_of(b):
        return False
    if is_bool(a) or type_of(a) is Card:
        return equal(a, b)
    if isinstance(a, _UNIQUE) or (isinstance(a, Cell) and not {a, b} <= run.sealed):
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
    if type_of(a) is type_of(b) is tuple:
        return sequences.less(a, b)
    if type(a) is type(b) and type(a) in (Lookup, Distinct):
        return And(mappings.at_most(a, b), Not(mappings.at_most(b, a)))
    unsupported(f"ordering a {type_of(a).__name__} and a {type_of(b).__name__}")


def at_most(a, b):
    if is_known(a) and is_known(b):
        return natively(operator.le, a, b)
    if is_number(a) and is_number(b):
        return le(number(a), number(b))
    return mappings.at_most(a, b) if type(a) in (Lookup, Distinct) else Not(less(b, a))


def contains(container, value):
    if is_known(container) and is_known(value) and not isinstance(container, type):
        return natively(operator.contains, container, value)
    if is_instance(container):
        return truth(objects.special(container, "__contains__", value))
    if is_text(container):
        return texts.call_method("__contains__", container, value)
    unsupported("`in` a class", isinstance(container, type))
    if type(container) in (Lookup, Distinct):
        each(require_hashable, value)
    return sequences.contains(in_any_order(container), value)


def require_hashable(value):
    """Gives the types of the simple values in it."""
    if type(value) is Union:
        return set().union(*[require_hashable(option) for _, option in value.cases])
    if type(value) in (tuple, Seq):
        return set().union(*[require_hashable(part.item) for part in pieces(value)])
    if type(value) is Obj and value.cls.__hash__:
        return require_hashable(tuple(value.fields.values()))
    if not (is_known(value) or is_number(value) or is_text(value)):
        unsupported(f"hashing a {type_of(value).__name__}")
    return {type_of(value)}


COMPARISONS = {
    "Eq": equal,
    "NotEq": lambda a, b: Not(equal(a, b)),
    "Lt": less,
    "Gt": lambda a, b: less(b, a),
    "LtE": at_most,
    "GtE": lambda a, b: at_most(b, a),
    "Is": same,
    "IsNot": lambda a, b: Not(same(a, b)),
    "In": lambda a, b: contains(b, a),
    "NotIn": lambda a, b: Not(contains(b, a)),
}
_NATIVE = {
    **{"Add": "add", "Sub": "sub", "Mult": "mul", "FloorDiv": "floordiv", "Mod": "mod"},
    **{"Pow": "pow", "BitAnd": "and_", "BitOr": "or_", "BitXor": "xor"},
    **{"LShift": "lshift", "RShift": "rshift", "Div": "truediv"},
}


def arithmetic(name, a, b):
    if is_known(a) and is_known(b) and name in _NATIVE:
        return natively(getattr(operator, _NATIVE[name]), a, b)
    if is_bool(a) and is_bool(b) and name in ("BitAnd", "BitOr"):
        return And(a, b) if name == "BitAnd" else Or(a, b)
    if is_number(a) and is_number(b):
        a, b = number(a), number(b)
        if name in ("Add", "Sub", "Mult"):
            return {"Add": add, "Sub": sub, "Mult": product}[name](a, b)
        if name in ("FloorDiv", "Mod") and type(b) is int and b > 0:
            return a / b if name == "FloorDiv" else a % b  # z3 rounds down too, when b > 0
        if name == "RShift" and type(b) is int and b >= 0:
            return a / 2**b
        if name == "Pow" and type(b) is int and b == 2:
            return product(a, a)
    if name == "Mult" and is_number(a) and not is_number(b):
        a, b = b, a
    for cls, wrap in ((tuple, lambda items: items), (list, new_list)):
        if name == "Add" and type_of(a) is type_of(b) is cls:
            return wrap(sequences.concatenate(items_of(a), items_of(b)))
        if name == "Mult" and type_of(a) is cls and is_number(b):
            return wrap(sequences.repeat(items_of(a), number(b)))
    if is_text(a):
        return texts.arithmetic(name, a, b)
    if type(a) is type(b) and type(a) in (Lookup, Distinct):
        return mappings.arithmetic(name, a, b)
    unsupported(f"{name} of a {type_of(a).__name__} and a {type_of(b).__name__}")


def new_list(items):
    return List(list, items)


def subscript(container, key):
    if type(container) is Lookup:
        return mappings.item(container, key)
    if is_instance(container):
        return objects.special(container, "__getitem__", key)
    if type(key) is slice:
        return each(lambda *bounds: _slice(container, *bounds), key.start, key.stop, key.step)
    if is_known(container) and is_known(key):
        return natively(operator.getitem, container, key)
    if type_of(container) in (tuple, list):
        return sequences.item(items_of(container), objects.call(operator.index, key))
    if is_text(container):
        return texts.letter(container, key)
    if container is None:
        fail(TypeError)
    unsupported(f"an item of a {type_of(container).__name__}")


def _slice(container, start, stop, step):
    if is_known((container, start, stop, step)):
        return natively(operator.getitem, container, slice(start, stop, step))
    start, stop = (None if bound is None else as_number(bound) for bound in (start, stop))
    if type_of(container) in (str, Card) and step is None:
        return texts.call_method("__getitem__", container, slice(start, stop))
    if type_of(container) not in (tuple, list):
        unsupported(f"a slice of a {type_of(container).__name__}")
    if step is None:
        items = sequences.cut(items_of(container), start, stop)
    elif start is None and stop is None and type(step) is int and step == -1:
        items = sequences.backwards(items_of(container))
    else:
        unsupported("a slice with a step")
    return new_list(items) if type(container) is List else items


def set_item(container, key, value):
    if type(container) is Lookup:
        return mappings.set_item(container, key, value)
    if is_instance(container):
        return objects.special(container, "__setitem__", key, value)
    if type(container) is not List or not is_number(key):
        unsupported(f"setting an item of a {type_of(container).__name__}")
    items, key = read(container), number(key)
    if type(items) is not tuple:
        unsupported("setting an item of a list of unknown length")
    sequences.item(items, key)  # raises if there is none
    hits = [Or(eq(key, place), eq(key, place - len(items))) for place in range(len(items))]
    after = [choose([(hit, value), (Not(hit), old)]) for hit, old in zip(hits, items, strict=True)]
    return write(container, tuple(after))
