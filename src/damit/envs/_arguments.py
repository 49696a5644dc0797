"""Refusing bad arguments."""

import operator
from typing import Any

import damit


def bad_argument(path: str, cause: str) -> damit.InvalidDataError:
    return damit.InvalidDataError(damit.Fault(path, cause))


def read_index(value: Any, size: int, path: str) -> int:
    """An integer below `size`, such as an action number or a seat. It may be numpy's."""
    try:
        if isinstance(value, bool):
            raise TypeError
        index = operator.index(value)
    except TypeError:
        raise bad_argument(path, f"expected an integer, got {type(value).__name__}") from None
    if not 0 <= index < size:
        raise bad_argument(path, f"must be from 0 to {size - 1}")
    return index
