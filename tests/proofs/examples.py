"""From a solver's answer to real values, and to Python that makes them."""

import inspect
import traceback
from decimal import Decimal

import attrs
import z3

import damit

from .evaluator.terms import Term, unknown
from .evaluator.values import (
    KINDS,
    TEXT_IDS,
    Copies,
    List,
    Lookup,
    Obj,
    Seq,
    Text,
    Union,
    subclass_of,
    substitute,
)
from .stating import Excluded

MOST_ITEMS = 5000
UNCHECKED = damit.Take, damit.Build, damit.State, damit.View  # the checks may be what is wrong


def facts_about_texts():
    """The lengths of the known texts and of a seed's digits, so an answer means what it says."""
    seed = unknown("seed")
    digits = z3.Sum([z3.If(z3.Abs(seed) >= 10**power, 1, 0) for power in range(1, 20)])
    written = unknown("length_of_text", unknown("decimal", seed)) == digits + z3.If(seed < 0, 2, 1)
    known = [unknown("length_of_text", number) == len(text) for text, number in TEXT_IDS.items()]
    return [written, *known]


def real(value, answer):
    """The value that an unknown has in the solver's answer."""

    def go(value):
        match value:
            case Term():
                found = answer.eval(value, model_completion=True)
                return z3.is_true(found) if z3.is_bool(found) else int(Decimal(found.as_string()))
            case tuple():
                return tuple(map(go, value))
            case Union():
                return go(next(option for condition, option in value.cases if go(condition)))
            case Seq():
                return tuple(item for part in value.pieces for item in items(part))
            case List():
                return list(go(value.initial))
            case Lookup():
                return value.cls(go(value.initial))
            case Text():
                return KINDS[go(value.id)] if value.cls is damit.Card else text(value)
            case Obj():
                fields = {name: go(field) for name, field in value.fields.items()}
                return raw(value.cls if go(value.exact) else subclass_of(value.cls), **fields)
        return value

    def items(part):
        if type(part) is Copies:
            return [go(part.item)] * min(go(part.count), MOST_ITEMS) if go(part.count) else []
        indices = range(go(part.start), go(part.stop))[:MOST_ITEMS]
        kept = [substitute((part.keep, part.item), part.index, index) for index in indices]
        return [go(item) for keep, item in kept if go(keep)]

    def text(value):
        number = go(value.id)
        known = {number: text for text, number in TEXT_IDS.items()}
        length = min(max(go(unknown("length_of_text", value.id)), 1), MOST_ITEMS)
        found = known.get(number, "x" * length)
        return found if go(value.encodable) else found[:-1] + "\ud800"

    return go(value)


def raw(cls, **fields):
    """An instance whose constructor has not run, as a decoder such as msgspec makes."""
    made = object.__new__(cls)
    for name, value in fields.items():
        object.__setattr__(made, name, value)
    return made


def python(value):
    """An expression that makes the value. It does not rely on the library's reprs."""
    cls = type(value)
    if cls in (tuple, list):
        inside = "".join(f"{python(item)}, " for item in value)
        inside = inside[: -1 if len(value) == 1 else -2]
        return f"({inside})" if cls is tuple else f"[{inside}]"
    if isinstance(value, dict):
        return repr(dict(value))
    if cls is damit.Card:
        return f"Card.{value.name}"
    if value is ...:
        return "..."
    if not attrs.has(cls):
        return hex(value) if cls is int and abs(value) > 10**100 else ascii(value)
    base = cls.__base__ if cls.__name__.startswith("My") else cls
    name = base.__name__ if base is cls else f"subclass_of({base.__name__})"
    fields = ", ".join(f"{x.name}={python(getattr(value, x.name))}" for x in attrs.fields(cls))
    return f"raw({name}, {fields})" if base in UNCHECKED else f"{name}({fields})"


def failure(function, arguments):
    """Run a theorem on CPython. If it fails, a program that shows it."""
    names = list(inspect.signature(function).parameters)
    try:
        function(*arguments)
    except Excluded:
        return None
    except Exception as error:
        told = "".join(traceback.format_exception(error, limit=-3)).splitlines()[1:]
    else:
        return None
    return "\n".join(
        [
            f"from {function.__module__} import *",
            "from damit import *",
            f"from {__name__} import raw, subclass_of",
            f"from {__package__}.unknowns import Index, bool_",
            *[f"{name} = {python(value)}" for name, value in zip(names, arguments, strict=True)],
            f"{function.__name__}({', '.join(names)})",
            *[f"# {line}" for line in told],
        ]
    )
