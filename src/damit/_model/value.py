"""What the frozen classes share. Nothing here is about the game, and a port needs none of it."""

from operator import attrgetter
from typing import Any, TypeVar

import attrs

T = TypeVar("T")
Class = TypeVar("Class", bound=type)


def unchecked(cls: type[T], /, **fields: object) -> T:
    """A value made without the checks of its constructor, from parts known to be valid and tidy.

    The rules make their states so. That is safe, since every legal action is proved to keep a
    state valid. The class must have no slots.
    """
    value = object.__new__(cls)
    vars(value).update(fields)
    return value


def subclasses_compare_equal(cls: Class) -> Class:
    """Compare by the fields alone. By itself, attrs never finds a subclass equal to its base."""
    fields = attrgetter(*(field.name for field in attrs.fields(cls)))

    def equals(self: object, other: object) -> Any:
        return fields(self) == fields(other) if isinstance(other, cls) else NotImplemented

    cls.__eq__ = equals  # type: ignore[method-assign,assignment]
    return cls
