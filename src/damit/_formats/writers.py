"""Documents as plain data. A key is a field's name, and the keys are in the order of the fields."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

import attrs

from .._model.actions import Build, Take
from .._model.edition import Edition
from .._model.record import Record
from .._model.state import Player, PlayerView, State, View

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
