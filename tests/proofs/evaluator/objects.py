"""Attributes, construction and calls, following Python's own rules for classes."""

import inspect
from enum import Enum
from functools import cache, cached_property, partial
from operator import attrgetter, itemgetter
from types import (
    BuiltinFunctionType,
    FunctionType,
    MappingProxyType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    WrapperDescriptorType,
)

import attrs

from damit import Card

from . import interpreter, operators, sequences, texts
from .flow import branch, each, fail, read, run, seal, unsupported, write
from .models import METHODS, MODELS, SHORTCUTS
from .terms import Not, eq
from .values import (
    KINDS,
    Distinct,
    Draft,
    Lookup,
    Obj,
    Text,
    choose,
    model,
    subclass_of,
    type_of,
)

_MISSING = object()
_Cached = type(cache(abs))


@model
class Bound:
    """A function, or a model of one, with its first argument."""

    function: object
    first: object


@model
class Model:
    function: object


def lift(value):
    """A real value, such as a module's constant, as the evaluator holds it. It may not change."""
    cls = type(value)
    if cls is tuple:
        return tuple(map(lift, value))
    if cls is list:
        return seal(operators.new_list(lift(tuple(value))))
    if isinstance(value, (dict, MappingProxyType)) and not hasattr(value, "__missing__"):
        return seal(Lookup(cls, lift(tuple(value.items()))))
    if cls in (set, frozenset):
        return seal(Distinct(cls, lift(tuple(sorted(value, key=repr))), ordered=False))
    if cls in (attrgetter, itemgetter):
        return call(cls, *value.__reduce__()[1])
    if cls is partial:
        return call(cls, lift(value.func), *lift(value.args), **_lift_all(value.keywords))
    if cls is MethodType:
        return Bound(lift(value.__func__), lift(value.__self__))
    if attrs.has(cls):
        return Obj(cls, _lift_all(attrs.asdict(value, recurse=False)))
    return value  # if it is of a kind that is not modelled, every use of it is unsupported


def _lift_all(named):
    return {name: lift(value) for name, value in named.items()}


def class_of(value):
    if type(value) is Obj and value.exact is not True:
        return choose([(value.exact, value.cls), (Not(value.exact), subclass_of(value.cls))])
    unsupported("the class of a function", type(value) in (Bound, Model, interpreter.Closure))
    return type_of(value)


def _in_class(cls, name, after=None):
    bases = cls.__mro__[cls.__mro__.index(after) + 1 :] if after else cls.__mro__
    return next((vars(base)[name] for base in bases if name in vars(base)), _MISSING)


def for_each_kind(card, function):
    return branch(*[(eq(card.id, n), lambda x=x: function(x)) for n, x in enumerate(KINDS)])


def attribute(value, name):
    if name in ("__class__", "__dict__"):
        return call(type if name == "__class__" else vars, value)
    if operators.is_instance(value):
        fields = value.fields if type(value) is Obj else read(value)
        if name in fields:
            return fields[name] if type(value) is Obj else read(value, name)
        return from_class(value, name)
    if isinstance(value, (type, ModuleType)):
        return lift(operators.natively(getattr, value, name))
    if isinstance(value, Enum) and not hasattr(str, name):
        is_code = type(_in_class(type(value), name)) in (property, FunctionType)
        return (
            from_class(value, name) if is_code else lift(operators.natively(getattr, value, name))
        )
    if type(value) is Text and value.cls is Card and not hasattr(str, name):
        return for_each_kind(value, lambda card: attribute(card, name))
    for cls in (type(value), *type_of(value).__mro__):
        if (cls, name) in METHODS:
            return Bound(Model(METHODS[cls, name]), value)
    if issubclass(type_of(value), str) and name in texts.STR_METHODS:
        return Bound(Model(partial(texts.call_method, name)), value)
    if isinstance(value, (str, bytes, int, float)):
        return operators.natively(getattr, value, name)
    unsupported(f"the attribute {name} of a {type_of(value).__name__}")


def from_class(value, name, after=None):
    """An attribute that comes from the value's class, or as for `super` from a later base."""
    found = _in_class(type_of(value), name, after)
    if type(found) in (property, cached_property):
        return call(found.fget if type(found) is property else found.func, value)
    if type(found) in (FunctionType, WrapperDescriptorType):
        return Bound(found, value)
    if type(found) in (staticmethod, classmethod):
        return lift(getattr(type_of(value), name))
    if found is _MISSING or hasattr(found, "__get__"):
        unsupported(f"the attribute {name} of a {type_of(value).__name__}")
    return lift(found)


def special(value, name, *arguments):
    """Call a method as an operator does: it is looked for only in the class."""
    fail(TypeError, name == "__index__" and not hasattr(value.cls, name))
    return call(from_class(value, name), *arguments)


def store_attribute(value, name, new):
    """`object.__setattr__`."""
    if type(value) is not Draft or type(name) is not str:
        unsupported("changing a value that is finished")
    found = _in_class(value.cls, name)
    has_room = value.cls.__dictoffset__ and not hasattr(found, "__set__")
    unsupported(f"setting {name}", not has_room and type(found) is not MemberDescriptorType)
    write(value, new, name)


def new_draft(cls):
    is_error = issubclass(cls, BaseException) and not isinstance(cls.__new__, FunctionType)
    is_plain = is_error or (cls.__new__ is object.__new__ and not inspect.isabstract(cls))
    if not is_plain or type(cls.__getattribute__) is FunctionType:
        unsupported(f"making a {cls.__name__}")
    draft = Draft(cls, None)
    run.store = {**run.store, draft: {}}
    return draft


def finished(draft):
    """The instance as a value. From now on, any other way to reach the draft is unsupported."""
    fields = {name: read(draft, name) for name in read(draft)}
    run.store = {cell: held for cell, held in run.store.items() if cell is not draft}
    return Obj(draft.cls, fields)


def construct(cls, arguments, keywords):
    draft = new_draft(cls)
    invoke(from_class(draft, "__init__"), arguments, keywords)
    return finished(draft)


def call(function, /, *arguments, **keywords):
    return invoke(function, arguments, keywords)


def invoke(function, arguments, keywords):
    """Call any value. The arguments are a tuple, or a `Seq` after a star."""
    return each(lambda one: _invoke(one, arguments, keywords), function)


def _invoke(function, arguments, keywords):
    if type(function) is Bound:
        arguments = sequences.concatenate((function.first,), arguments)
        return invoke(function.function, arguments, keywords)
    owner = getattr(function, "__objclass__", object)  # of a built-in method
    if issubclass(owner, BaseException) and function.__name__ == "__init__" and not keywords:
        return None  # it only keeps its arguments, and to read them is unsupported
    if type(function) is Model or _is_modelled(function):
        stand_in = function.function if type(function) is Model else MODELS[function]
        if type(arguments) is not tuple or not _fits(stand_in, arguments, keywords):
            unsupported(f"these arguments of {getattr(function, '__name__', 'a method')}")
        return each(lambda *known: stand_in(*known, **keywords), *arguments)
    if type(function) in (FunctionType, interpreter.Closure):
        return interpreter.call(function, arguments, keywords)
    if type(function) is _Cached:
        return _cached(function, arguments, keywords)
    if isinstance(function, type) and not issubclass(function, Enum):
        return construct(function, arguments, keywords)
    if owner in (str, tuple, list) and type(arguments) is tuple:
        method = call(getattr, arguments[0], function.__name__)  # such as `str.upper`
        return invoke(method, arguments[1:], keywords)
    owner = function.__self__ if type(function) is BuiltinFunctionType else function
    is_pure = isinstance(owner, (str, bytes, int, float, type))
    if is_pure and operators.is_known((arguments, *keywords.values())):
        return operators.natively(function, *arguments, **keywords)
    unsupported(f"a call of {getattr(function, '__qualname__', type_of(function).__name__)}")


def _is_modelled(function):
    return function in MODELS and (function not in SHORTCUTS or "shortcut" in run.known)


def _cached(function, arguments, keywords):
    """A cache changes nothing, unless it takes a value for an equal one of another type."""
    for place, value in [*enumerate(arguments), *keywords.items()]:
        types = run.known.setdefault((function, place), set())
        types |= operators.require_hashable(value)
        mixed = len(types & {bool, int, float}) > 1 or {str, Card} <= types
        unsupported("a cache whose keys may be equal but of different types", mixed)
    result = invoke(function.__wrapped__, arguments, keywords)
    each(operators.require_hashable, result)  # so it cannot be changed or used up
    return result


def _fits(stand_in, arguments, keywords):
    """Most built-ins refuse keywords, so a model takes only those that it marks as such."""
    found = _parameters(stand_in)
    fewest = len(found.args) - len(found.defaults or ())
    fits = fewest <= len(arguments) and (found.varargs or len(arguments) <= len(found.args))
    return fits and (found.varkw or set(keywords) <= set(found.kwonlyargs))


_parameters = cache(inspect.getfullargspec)
