"""Quick readers of clean JSON data: plain dicts, lists and integers, as damit writes them.

Each has a careful twin in `_model`. A quick reader returns what its twin would, or else gives up
without saying why. It uses up no iterator, so its twin can then read the same data.
"""

from collections.abc import Callable
from typing import Any

from .._model import constants
from .._model.cards import BY_CODE, SPECIES
from .._model.edition import EDITION_FIELDS, Edition, Stack, _Trees
from .._model.notation import read_notation
from .._model.reading import Reader, T


class NotCleanError(Exception):
    """A quick reader gave up."""


def number(low: int, high: int) -> Reader[int]:
    def read(value: object) -> int:
        if type(value) is int and low <= value <= high:
            return value
        raise NotCleanError

    return read


def list_of(read: Reader[T], fewest: int, most: int) -> Reader[tuple[T, ...]]:
    def read_list(value: object) -> tuple[T, ...]:
        if type(value) is list and fewest <= len(value) <= most:
            return tuple(map(read, value))
        raise NotCleanError

    return read_list


def fields(make: Callable[..., T], **readers: Reader[object]) -> Reader[T]:
    keys, pairs = readers.keys(), tuple(readers.items())

    def read(value: object) -> T:
        if type(value) is not dict or value.keys() != keys:
            raise NotCleanError
        parts = {}
        for key, read_part in pairs:
            parts[key] = read_part(value[key])
        return make(**parts)

    return read


_card_or_none = dict(BY_CODE).get
read_actions = list_of(read_notation, 0, constants.MOST_IN_A_RECORD)
_read_values = list_of(number(1, constants.HIGHEST_TREE_VALUE), 1, constants.MOST_CARDS)


def read_cards(value: object) -> tuple[Any, ...]:
    if type(value) is list and len(value) <= constants.MOST_CARDS and {*map(type, value)} <= {str}:
        cards = tuple(map(_card_or_none, value))
        if all(cards):
            return cards
    raise NotCleanError


def read_heap(value: object) -> object:
    return tuple(sorted(read_cards(value)))


def _read_trees(value: object) -> _Trees:
    if type(value) is not dict or not value.keys() <= SPECIES.keys():
        raise NotCleanError
    return _Trees({letter: tuple(sorted(_read_values(value[letter]))) for letter in sorted(value)})


_read_stack = fields(
    lambda cost, points: Stack(cost, tuple(sorted(points, reverse=True))),
    cost=number(1, constants.HIGHEST_COST),
    points=list_of(number(0, constants.MOST_POINTS), 1, constants.MOST_IN_A_STACK),
)
_read_stacks = list_of(_read_stack, 1, constants.MOST_STACKS)
edition_fields = EDITION_FIELDS | {"trees": _read_trees, "stacks": _read_stacks}


def make_edition(**parts: Any) -> Edition:
    """An edition from parts that are read already. Its constructor would read them again."""
    size = sum(map(len, parts["trees"].values())) + parts["collectors"] + parts["garbage"]
    costs = [stack.cost for stack in parts["stacks"]]
    if not constants.FEWEST_CARDS <= size <= constants.MOST_CARDS or costs != sorted(set(costs)):
        raise NotCleanError
    made = object.__new__(Edition)
    made.__attrs_init__(**parts)
    return made


_ONE_KIND = bytes.maketrans(b"{}123456789", b"[]000000000")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]"'))


def is_tame(text: str, deepest: int) -> bool:
    """Whether JSON text surely has no deep nesting and no long number. In doubt, False."""
    plain = text.encode(errors="replace").translate(_ONE_KIND)
    if b'\\"' in plain or b"0" * 20 in plain:
        return False
    # A string with a bracket in it leaves a quote behind, which nothing below removes.
    brackets = plain.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    for _ in range(deepest):
        brackets = brackets.replace(b"[]", b"")  # the innermost level
        if not brackets:
            return True
    return False
