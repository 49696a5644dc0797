"""Documents as plain data, written and read.

A key is a field's name, and the keys are in the order of the fields. The readers of the fields are
those that the constructors use.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Any

import attrs

from .._model.actions import Build, Take
from .._model.edition import EDITION_FIELDS, Edition, edition_faults
from .._model.errors import Fault
from .._model.reading import Reader, T, fields, invalid, refuse_any, show
from .._model.record import Record, read_actions
from .._model.state import (
    STATE_FIELDS,
    VIEW_FIELDS,
    Player,
    PlayerView,
    State,
    View,
    state_faults,
    view_faults,
)
from .._model.value import unchecked

_CLASSES: list[type] = [Edition, State, View, Record, Player, PlayerView]
FORMATS = {cls: f"damit-{cls.__name__.lower()}/1" for cls in _CLASSES[:4]}
_FIELDS = {cls: [(x, attrgetter(x)) for x in attrs.fields_dict(cls)] for cls in _CLASSES}


def write(cls: type, value: object) -> dict[str, Any]:
    """The fields that `cls` has. Those that a subclass adds are left out."""
    data = {"format": FORMATS[cls]} if cls in FORMATS else {}
    for name, get in _FIELDS[cls]:
        part = get(value)
        data[name] = _WRITERS[name](part) if name in _WRITERS and part is not None else part
    return data


def write_action(action: Take | Build) -> str:
    """Not `str(action)`, which a subclass may have changed."""
    return Take.__str__(action) if isinstance(action, Take) else Build.__str__(action)


# By the name of a field. Any other field holds a number or a text.
_WRITERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(["pile", "discard", "hand"], lambda cards: " ".join(cards).split()),
    "pile_top": str,
    "edition": lambda edition: write(Edition, edition),
    "start": lambda state: write(State, state),
    "actions": lambda actions: [write_action(action) for action in actions],
    "trees": lambda trees: {letter: list(values) for letter, values in trees.items()},
    "row": lambda row: [{"card": str(slot.card), "stones": slot.stones} for slot in row],
    "stacks": lambda stacks: [{"cost": each.cost, "points": list(each.points)} for each in stacks],
    "dams": lambda dams: [{"cost": dam.cost, "points": dam.points} for dam in dams],
    "players": lambda ps: [write(Player if isinstance(p, Player) else PlayerView, p) for p in ps],
}


def _document(
    cls: type[T], readers: Mapping[str, Reader[object]], faults: Callable[[T], Iterable[Fault]]
) -> Reader[T]:
    """A document's reader: first its format, then its fields, and then their sense as a whole."""
    wanted = FORMATS[cls]
    read_fields = fields(lambda format, **parts: unchecked(cls, **parts), format=str, **readers)

    def read(data: object) -> T:
        # Under another format the other keys mean something else, so their faults would be noise.
        if isinstance(data, Mapping) and "format" in data:
            found = data["format"].strip() if isinstance(data["format"], str) else ""
            if found != wanted:
                other_version = re.fullmatch(wanted[:-1] + r"\d+", found)
                hint = "; a newer damit may read it" if other_version else ""
                raise invalid(f'expected "{wanted}", got {show(data["format"])}{hint}', "format")
        value = read_fields(data)
        refuse_any(faults(value))
        return value

    return read


_read_edition = _document(Edition, EDITION_FIELDS, edition_faults)
_read_state = _document(State, STATE_FIELDS | {"edition": _read_edition}, state_faults)
READERS: dict[type, Reader[Any]] = {
    Edition: _read_edition,
    State: _read_state,
    View: _document(View, VIEW_FIELDS | {"edition": _read_edition}, view_faults),
    Record: _document(Record, {"start": _read_state, "actions": read_actions}, lambda _: ()),
}
