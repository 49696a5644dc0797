"""What the frozen classes share. Nothing here is about the game, and a port needs none of it."""

from operator import attrgetter
from typing import Any, TypeVar

import attrs

T = TypeVar("T", bound=type)


def subclasses_compare_equal(cls: T) -> T:
    """Compare by the fields alone. By itself, attrs never finds a subclass equal to its base."""
    fields = attrgetter(*(field.name for field in attrs.fields(cls)))

    def equals(self: object, other: object) -> Any:
        return fields(self) == fields(other) if isinstance(other, cls) else NotImplemented

    cls.__eq__ = equals  # type: ignore[method-assign,assignment]
    return cls
