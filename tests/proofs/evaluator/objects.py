"""Attributes, construction and calls, following Python's own rules for classes."""

import enum
import gc
import inspect
from abc import ABCMeta
from functools import cache
from operator import attrgetter
from types import (
    BuiltinFunctionType,
    EllipsisType,
    FunctionType,
    GenericAlias,
    MappingProxyType,
    MemberDescriptorType,
    MethodDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
    NoneType,
    NotImplementedType,
    UnionType,
    WrapperDescriptorType,
)
from typing import SupportsIndex, TypeVar

import attrs

from damit import PROVISIONAL, PROVISIONAL_2, Card

from . import interpreter, operators, sequences
from .flow import branch, each, fail, read, run, seal, unsupported, write
from .terms import Not, eq
from .values import (
    KINDS,
    Distinct,
    Draft,
    Iterator,
    Lookup,
    Obj,
    Opaque,
    Stranger,
    Text,
    choose,
    model,
    type_of,
)

MODELS = {}  # by a function or a class: what to call in its place
METHODS = {}  # by a built-in class and a name
NAMES = {}  # classes that stand for those of another library, each with what gives its name
CONTENT = "<items>"  # the field that holds the items of a subclass of tuple
Trees = type(PROVISIONAL.trees)

_BUILT_IN = (BuiltinFunctionType, MethodDescriptorType, MethodWrapperType, WrapperDescriptorType)
_MISSING = object()
_MADE_IN_PYTHON = 1 << 9  # a flag of classes
# What an enum, or an edition's trees, may define. Anything else could change what is modelled.
_HARMLESS = {
    *(
        "__init__",
        "__new__",
        "__repr__",
        "__setattr__",
        "__delattr__",
        "__reduce__",
        "__reduce_ex__",
        "__ior__",
    ),
    *("__setitem__", "__delitem__", "clear", "pop", "popitem", "setdefault", "update"),
}


@model
class Bound:
    """A function, or a model of one, with its first argument."""

    function: object
    first: object


@model
class Model:
    function: object


def is_unique(value):
    return isinstance(value, (type, enum.Enum, NoneType, EllipsisType, NotImplementedType))


@cache
def _overrides(cls, base):
    """The methods of the built-in base that the library's class has replaced."""
    hooks = {*dir(base), "__bool__", "__getattr__", "__index__", "__missing__", "__radd__"}
    ours = [each for each in cls.__mro__ if each not in (*enum.StrEnum.__mro__, dict)]
    own = {
        name
        for each in ours
        for name, value in vars(each).items()
        if value is not getattr(base, name, _MISSING) and name != "__doc__"
    }
    if type(cls) not in (type, enum.EnumType):
        return {"metaclass"}
    return own & hooks - _HARMLESS - ({"__hash__"} if base is dict else set())


def lift(value):
    """A real value, such as a module's constant, as the evaluator holds it."""
    cls = type(value)
    if value is SupportsIndex:
        return Opaque("an annotation", 0)
    for base, models in ((str, enum.StrEnum), (dict, Trees)):
        if isinstance(value, models) and _overrides(cls, base):
            unsupported(f"{cls.__name__} with its own {sorted(_overrides(cls, base))}")
    if cls is tuple:
        return tuple(map(lift, value))
    built_in = value is PROVISIONAL.trees or value is PROVISIONAL_2.trees  # these are checked
    if built_in or (cls is MappingProxyType and type(gc.get_referents(value)[0]) is dict):
        return Lookup(cls, lift(tuple(value.items())))
    if cls is frozenset:
        return Distinct(cls, lift(tuple(value)))
    if isinstance(value, enum.Enum) and not any(value is member for member in cls):
        unsupported("a forged member of an enum")
    if isinstance(value, type) and cls not in (type, ABCMeta, enum.EnumType):
        unsupported("a class with a metaclass of its own")
    if cls is attrgetter:
        return call(*value.__reduce__()[:1], *value.__reduce__()[1])
    if cls is MethodType:
        return Bound(lift(value.__func__), lift(value.__self__))
    if isinstance(value, tuple) and not hasattr(value, "__dict__"):
        return Obj(cls, {CONTENT: lift(tuple.__getitem__(value, slice(None)))})
    if attrs.has(cls) and not hasattr(value, "__dict__") and _is_frozen(cls):
        slots = [
            x.name
            for x in attrs.fields(cls)
            if type(_in_class(cls, x.name)) is MemberDescriptorType
        ]
        return Obj(cls, {name: lift(object.__getattribute__(value, name)) for name in slots})
    if cls is float and value != value:
        unsupported("NaN")
    if cls in (bool, int, float, str, bytes, range, FunctionType, ModuleType, *_BUILT_IN):
        return value
    if isinstance(value, enum.StrEnum) or (is_unique(value) and not isinstance(value, enum.Enum)):
        return value
    if cls in (GenericAlias, UnionType, TypeVar):
        return value  # only ever an annotation, or the second argument of isinstance
    unsupported(f"a {cls.__name__} that outlives the call, and could change")


@attrs.frozen
class _Frozen:
    pass


def _is_frozen(cls):
    return cls.__setattr__ is _Frozen.__setattr__


@cache
def _is_ordinary(cls):
    """Whether Python's own rules decide what its instances are, and how attributes are found."""
    ours = {name for base in cls.__mro__ if base.__flags__ & _MADE_IN_PYTHON for name in vars(base)}
    hooks = {"__class__", "__getattribute__", "__del__", "__init_subclass__"}
    return type(cls) in (type, ABCMeta) and not ours & hooks


def class_of(value):
    if operators.is_instance(value) and not _is_ordinary(value.cls):
        unsupported(f"the class {value.cls.__name__}")
    if type(value) is Iterator or (type(value) is Obj and value.cls in NAMES):
        return Stranger(value.cls)
    if type_of(value).__module__.startswith(__package__):
        unsupported("the class of this")  # it would be that of the model
    if type(value) is Obj:
        return choose([(value.exact, value.cls), (Not(value.exact), Stranger(value.cls))])
    return type_of(value)


def _in_class(cls, name, after=None):
    bases = cls.__mro__[cls.__mro__.index(after) + 1 :] if after else cls.__mro__
    return next((vars(base)[name] for base in bases if name in vars(base)), _MISSING)


def for_each_kind(card, function):
    return branch(*[(eq(card.id, n), lambda x=x: function(lift(x))) for n, x in enumerate(KINDS)])


def attribute(value, name):
    if name == "__class__":
        return class_of(value)
    if operators.is_instance(value):
        return _instance_attribute(value, name)
    if type(value) is Stranger and name == "__name__":
        return NAMES.get(value.base, NAMES[object])()
    if type(value) is ModuleType:
        return lift(vars(value)[name]) if name in vars(value) else unsupported(f"no {name}")
    if isinstance(value, type):
        return _class_attribute(value, name)
    if isinstance(value, enum.Enum) and not hasattr(str, name):
        found = _in_class(type(value), name)
        if type(found) in (property, FunctionType) and name not in vars(value):
            return _bind(found, value)
        if name in ("name", "value") or (_is_slot(found, name) and hasattr(value, name)):
            return lift(getattr(value, name))
    elif type(value) is Text and value.cls is Card and not hasattr(str, name):
        return for_each_kind(value, lambda card: attribute(card, name))
    for cls in (type(value), type_of(value), *([str] if type_of(value) is Card else [])):
        if (cls, name) in METHODS:
            return Bound(Model(METHODS[cls, name]), value)
    is_method = isinstance(getattr(value, name, None), _BUILT_IN) and name[0] != "_"
    if isinstance(value, (str, bytes, int)) and is_method and not name.startswith("format"):
        return getattr(value, name)
    unsupported(f"the attribute {name} of a {type_of(value).__name__}")


def _class_attribute(cls, name):
    found = _in_class(cls, name)
    plain = found is _MISSING or type(found).__module__ in ("builtins", "enum", cls.__module__)
    own_get = isinstance(getattr(type(found), "__get__", None), FunctionType)
    if type(cls) not in (type, ABCMeta, enum.EnumType) or not plain:
        unsupported(f"the attribute {name} of the class {cls.__name__}")
    if own_get and type(found).__module__ != "enum":
        unsupported("a descriptor")
    return lift(operators.natively(getattr, cls, name))


def _instance_attribute(value, name):
    cls, found = value.cls, _in_class(value.cls, name)
    if not _is_ordinary(cls) or hasattr(cls, "__getattr__"):
        unsupported(f"{cls.__name__} with its own way to get attributes")
    fields = value.fields if type(value) is Obj else read(value)
    if name in fields and type(found) is not property:
        if found is not _MISSING and not _is_slot(found, name):
            unsupported(f"the attribute {name}, which the class has too")
        return fields[name] if type(value) is Obj else read(value, name)
    if found is _MISSING:
        unsupported(f"the attribute {name} of a {cls.__name__}")
    return _bind(found, value)


def _is_slot(found, name):
    return type(found) is MemberDescriptorType and found.__name__ == name


def _bind(found, value):
    if type(found) is property:
        return call(lift(found.fget), value)
    if type(found) is FunctionType or type(found) in (MethodDescriptorType, WrapperDescriptorType):
        return Bound(found, value)
    unsupported(f"an attribute that is a {type(found).__name__}")


def special(value, name, *arguments):
    """Call a method as an operator does: it is looked for only in the class."""
    found = _in_class(value.cls, name)
    if found is _MISSING:
        return fail(TypeError) if name == "__index__" else unsupported(f"no {name}")
    return call(_bind(found, value), *arguments)


def inherited(value, after, name):
    """`super().name`."""
    return _bind(_in_class(type_of(value), name, after), value)


def set_attribute(value, name, new):
    if not operators.is_instance(value):
        unsupported(f"setting an attribute of a {type_of(value).__name__}")
    special(value, "__setattr__", name, new)


def store_attribute(value, name, new):
    """`object.__setattr__`."""
    if type(value) is not Draft or type(name) is not str:
        unsupported("changing a value that is finished")
    found = _in_class(value.cls, name)
    if not _is_slot(found, name) and not (found is _MISSING and value.cls.__dictoffset__):
        unsupported(f"setting the attribute {name}")
    write(value, new, name)


def new_draft(cls):
    if not _is_ordinary(cls) or getattr(cls, "__abstractmethods__", None):
        unsupported(f"making a {cls}")
    draft = Draft(cls, None)
    run.store = {**run.store, draft: {}}
    return draft


def _construct(cls, arguments, keywords):
    if cls.__new__ is tuple.__new__ and cls.__init__ is object.__init__ and not keywords:
        new_draft(cls)
        return Obj(cls, {CONTENT: invoke(tuple, arguments, keywords)})
    is_error = _is_simple_error(cls) and not isinstance(cls.__new__, FunctionType)
    if cls.__new__ is not object.__new__ and not is_error:
        unsupported(f"making a {cls.__name__}")
    draft = new_draft(cls)
    if cls.__init__ is object.__init__:
        unsupported("arguments for a class without an __init__", arguments != () or bool(keywords))
        return draft
    if invoke(_bind(_in_class(cls, "__init__"), draft), arguments, keywords) is not None:
        unsupported("an __init__ that returns something")
    return finished(draft)


def finished(draft):
    """The instance as a value. From now on, any other way to reach the draft is unsupported."""
    unsupported("an instance that is finished twice", draft in run.sealed)
    fields = {name: read(draft, name) for name in read(draft)}
    run.store = {cell: held for cell, held in run.store.items() if cell is not draft}
    run.sealed.add(draft)  # on every path, since paths join
    seal(tuple(fields.values()))
    return Obj(draft.cls, fields)


def as_base_class(draft, base):
    """`draft.__class__ = base`, where the draft's own class adds no field."""
    cls = type_of(draft)
    if type(draft) is not Draft or cls.__bases__ != (base,) or vars(cls).get("__slots__") != ():
        unsupported("this change of class")
    if cls.__setattr__ is not object.__setattr__:
        unsupported("a change of class through a __setattr__")
    return Obj(base, finished(draft).fields)


def call(function, *arguments, **keywords):
    return invoke(function, arguments, keywords)


def invoke(function, arguments, keywords):
    """Call any value. The arguments are a tuple, or a `Seq` after a star."""
    return each(lambda one: _invoke(one, arguments, keywords), function)


def _invoke(function, arguments, keywords):
    if type(function) is Bound:
        arguments = operators.arithmetic("Add", (function.first,), arguments)
        return invoke(function.function, arguments, keywords)
    if type(function) is WrapperDescriptorType and function.__name__ == "__init__" and not keywords:
        first = type_of(sequences.at(arguments, 0))
        if _is_simple_error(first) and issubclass(first, function.__objclass__):
            return None if function.__objclass__ is not object else unsupported("this __init__")
    if type(function) is Model or function in MODELS:
        if type(arguments) is not tuple:
            unsupported("a built-in with an unknown number of arguments")
        stand_in = function.function if type(function) is Model else MODELS[function]
        if not _fits(stand_in, len(arguments), tuple(keywords)):
            unsupported("these arguments of a built-in")
        return each(lambda *known: stand_in(*known, **keywords), *arguments)
    if type(function) in (FunctionType, interpreter.Closure):
        return interpreter.call(function, arguments, keywords)
    if isinstance(function, type):
        return _construct(function, arguments, keywords)
    if operators.is_instance(function):
        return invoke(_bind(_in_class(function.cls, "__call__"), function), arguments, keywords)
    owner = getattr(function, "__self__", None)
    if isinstance(owner, (str, bytes, int)) and operators.is_known((arguments, *keywords.values())):
        result = operators.natively(function, *arguments, **keywords)
        return operators.new_list(tuple(result)) if type(result) is list else lift(result)
    unsupported(f"a call of {getattr(function, '__qualname__', type_of(function).__name__)}")


def _is_simple_error(cls):
    """Those that only keep their arguments, which nothing here reads."""
    special = OSError, UnicodeError, SyntaxError, BaseExceptionGroup
    return issubclass(cls, BaseException) and not issubclass(cls, special)


@cache
def _fits(stand_in, count, keywords):
    """A model takes only those keywords that it marks as such: most built-ins refuse the others."""
    found = inspect.getfullargspec(stand_in)
    fewest = max(len(found.args) - len(found.defaults or ()), bool(found.varargs))
    return (fewest <= count and (found.varargs or count <= len(found.args))) and (
        found.varkw or set(keywords) <= set(found.kwonlyargs)
    )
