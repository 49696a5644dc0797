"""Text. Joining is exact, since a seed needs that. Of most else, only whether it fails is known."""

import hashlib
import json
import operator
import re
from string import Formatter
from types import FunctionType

import attrs

from damit import Card

from . import objects, operators, sequences
from .facts import fresh, know
from .flow import each, fail, leave, read, run, unsupported
from .models import method, models
from .terms import And, Not, Term, greatest, is_bool, is_int, le, sub, unknown, within
from .values import Distinct, List, Lookup, Obj, Seq, Text, as_text, either, is_text, type_of

_TOO_LONG = 10**4300  # for str()
# Whether one of these fails depends only on the types of its arguments.
STR_METHODS = """
    capitalize casefold count endswith find isalnum isalpha isascii isdigit isidentifier islower
    isprintable isspace isupper lower lstrip removeprefix removesuffix replace rstrip startswith
    strip swapcase title upper center ljust rjust zfill
""".split()  # noqa: SIM905


def joined(texts, cls=str):
    parts = []
    for part in [part for text in texts for part in as_text(text).parts]:
        if type(part) is str and parts and type(parts[-1]) is str:
            parts[-1] += part
        elif type(part) is not str or part:
            parts.append(part)
    if cls is str and not any(isinstance(part, Term) for part in parts):
        return "".join(parts)
    text = Text(cls, tuple(parts), And(*[as_text(text).encodable for text in texts]))
    if any(type(part) is str for part in parts):
        run.known.setdefault("not empty", []).append(text)
    return text


def some_text():
    """A text of which nothing is known. Most of a message is such."""
    return Text(str, (fresh("text"),), fresh("encodable", bool))


def _specimen(value):
    """A known value of the same type."""
    if operators.is_known(value):
        return value
    if type(value) is slice:
        return slice(_specimen(value.start), _specimen(value.stop))
    samples = {bool: True, int: 1, str: "x", Card: Card.COLLECTOR}
    return samples.get(type_of(value)) or unsupported(f"a {type_of(value).__name__} in this text")


def call_method(name, text, *arguments):
    if type(text) is Text and text.cls is Card:
        return objects.for_each_kind(text, lambda card: call_method(name, card, *arguments))
    known = [
        x for one in arguments for x in ((one.start, one.stop) if type(one) is slice else [one])
    ]
    result = operators.natively(getattr(_specimen(text), name), *map(_specimen, arguments))
    if operators.is_known((text, *known)):
        return result
    return some_text() if type(result) is str else fresh(name, type(result))


def letter(text, place):
    if type_of(text) is not Card:
        unsupported("this letter of a text", not operators.is_known(place) or place not in (0, -1))
        for other in run.known.get("not empty", []):  # told only here, since it is rarely needed
            know(operators.truth(other))
        fail(IndexError, Not(operators.truth(text)))
    return call_method("__getitem__", text, place)


def arithmetic(name, text, other):
    cls = bytes if type_of(text) is bytes else str
    if name == "Add" and is_text(other) and (type_of(other) is bytes) == (cls is bytes):
        return joined([text, other], cls)
    if name == "Mod" and type(text) is str and type(other) not in (Seq, Lookup):
        return _percent(text, list(other) if type(other) is tuple else [other])
    unsupported(f"{name} of a text and a {type_of(other).__name__}", name != "Mult")
    return call_method("__mul__", text, other)


# Values as text.


@models(str)
def _str(value):
    if operators.is_known(value):
        return operators.natively(str, value)
    if is_bool(value):
        return either(value, "True", "False")
    if is_int(value):
        fail(ValueError, le(_TOO_LONG, greatest(value, sub(0, value))))
        return Text(str, (unknown("decimal", value),))
    if type_of(value) in (str, Card):
        return Text(str, value.parts, value.encodable)
    if type(value) is Obj and issubclass(value.cls, BaseException):
        return some_text()
    if type(value) is Obj and type(value.cls.__str__) is FunctionType:
        return objects.special(value, "__str__")
    return _repr(value)


@models(repr, ascii)
def _repr(value):
    if type(value) is Obj and not value.cls.__repr__.__code__.co_filename.startswith("<attrs"):
        objects.special(value, "__repr__")
    elif type(value) is Obj:
        _repr(tuple(value.fields[field.name] for field in attrs.fields(value.cls)))
    elif type(value) in (tuple, Seq, List, Lookup, Distinct):
        parts = value if type(value) in (tuple, Seq) else read(value)
        sequences.expand(parts, lambda part: (each(_repr, part), ())[1])
    elif not is_text(value):
        _str(_specimen(value) if not is_int(value) else value)
    return some_text()


def formatted(value, conversion, spec):
    """`f"{value!conversion:spec}"`."""
    if conversion:
        value = objects.call({"s": str, "r": repr, "a": ascii}[conversion], value)
    return each(_format, value, spec)


@models(format)
def _format(value, spec=""):
    unsupported("an unknown format", type(spec) is not str or spec.endswith("c"))
    if operators.is_known(value):
        return operators.natively(format, value, spec)
    if spec == "" or (spec == "d" and is_int(value)):
        return _str(value)
    _str(value)
    operators.natively(format, _specimen(value), spec)
    return some_text()


def _percent(template, values):
    parts = re.split(r"(%[-+ #0-9.]*.?)", template)
    for place, spec in list(enumerate(parts))[1::2]:
        unsupported(f"the format {spec}", spec[-1] not in "%adirs")
        fail(TypeError, spec != "%%" and not values)
        parts[place] = "%" if spec == "%%" else each(_one_percent, spec, values.pop(0))
    fail(TypeError, bool(values))
    return joined(parts)


def _one_percent(spec, value):
    if spec[-1] in "di":
        operators.natively(operator.mod, spec, (_specimen(value),))
    text = _repr(value) if spec[-1] in "ar" else _str(value)
    return text if spec == "%s" or (spec == "%d" and is_int(value)) else some_text()


@method([str], "format")
def _fill_in(template, *values, **named):
    unsupported("an unknown template", type(template) is not str)
    fields = operators.natively(lambda: tuple(Formatter().parse(template)))
    places, parts = iter(range(len(fields))), []
    named |= {str(place): value for place, value in enumerate(values)}
    for words, field, spec, conversion in fields:
        parts.append(words)
        if field is not None:
            name, *steps = field.split(".")
            value = named.get(name := name or str(next(places)))
            unsupported(f"the field {{{field}}}", name not in named)
            for step in steps:
                value = objects.call(getattr, value, step)
            parts.append(formatted(value, conversion, spec))
    return joined(parts)


@method([str], "join")
def _join(separator, iterable):
    def checked(value):
        return joined([value]) if issubclass(type_of(value), str) else fail(TypeError)

    items = sequences.expand(operators.in_any_order(iterable), lambda x: (each(checked, x),))
    if type(items) is not tuple or not operators.is_ordered(iterable):
        return some_text()
    return joined([part for item in items for part in (separator, item)][1:])


@models(json.dumps)
def _dumps(value, *, ensure_ascii=True):
    if type_of(value) not in (str, Card, bool, int, float, type(None)):
        unsupported(f"JSON of a {type_of(value).__name__}")
    return _repr(value)


# Bytes.


def _require_utf8(encoding):
    unsupported(
        "this encoding", type(encoding) is not str or encoding.lower() not in ("utf-8", "utf8")
    )


@method([str], "encode")
def _encode(text, encoding="utf-8"):
    _require_utf8(encoding)
    text, place = as_text(text), fresh("place")
    error = Obj(UnicodeEncodeError, {"start": either(within(0, place, 2**63), place, 0)})
    leave("raise", error, Not(text.encodable))
    return Text(bytes, text.parts)


@method([bytes], "decode")
def _decode(data, encoding="utf-8"):
    _require_utf8(encoding)
    unsupported("decoding what may not be UTF-8", Not(as_text(data).encodable))
    return joined([data])


class _Hash:
    """Nothing is assumed of SHA-256, but that it is a function."""

    def digest(self):
        return self.value


@models(hashlib.sha256)
def _sha256(data):
    unsupported("hashing this", type_of(data) is not bytes or not is_text(data))
    return Obj(_Hash, {"value": Text(bytes, (unknown("sha256", as_text(data).id),), False)})
