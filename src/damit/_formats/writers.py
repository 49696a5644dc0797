"""Documents as plain data. The keys are written in the order of the fields."""

from types import MappingProxyType
from typing import Any

from .._model.actions import Build, Take
from .._model.cards import Cards
from .._model.edition import Edition, Stack
from .._model.record import Record
from .._model.state import Dam, Slot, State, View

Json = dict[str, Any]

FORMATS = MappingProxyType(
    {
        Edition: "damit-edition/1",
        State: "damit-state/1",
        View: "damit-view/1",
        Record: "damit-record/1",
    }
)


def write_edition(edition: Edition) -> Json:
    return {
        "format": FORMATS[Edition],
        "name": edition.name,
        "trees": {letter: list(values) for letter, values in edition.trees.items()},
        "collectors": edition.collectors,
        "garbage": edition.garbage,
        "stones": edition.stones,
        "stacks": _stacks(edition.stacks),
    }


def write_state(state: State) -> Json:
    return {
        "format": FORMATS[State],
        "edition": write_edition(state.edition),
        "to_move": state.to_move,
        "row": _row(state.row),
        "pile": _cards(state.pile),
        "stacks": _stacks(state.stacks),
        "discard": _cards(state.discard),
        "players": [
            {
                "hand": _cards(player.hand),
                "stones": player.stones,
                "dams": _dams(player.dams),
                "garbage": player.garbage,
            }
            for player in state.players
        ],
    }


def write_view(view: View) -> Json:
    return {
        "format": FORMATS[View],
        "edition": write_edition(view.edition),
        "seat": view.seat,
        "to_move": view.to_move,
        "row": _row(view.row),
        "pile_top": None if view.pile_top is None else str(view.pile_top),
        "pile_size": view.pile_size,
        "stacks": _stacks(view.stacks),
        "discard": _cards(view.discard),
        "players": [
            {
                "hand": None if player.hand is None else _cards(player.hand),
                "hand_size": player.hand_size,
                "stones": player.stones,
                "dams": _dams(player.dams),
                "garbage": player.garbage,
            }
            for player in view.players
        ],
    }


def write_record(record: Record) -> Json:
    actions = [write_action(action) for action in record.actions]
    return {"format": FORMATS[Record], "start": write_state(record.start), "actions": actions}


def write_action(action: Take | Build) -> str:
    """Not `str(action)`, which a subclass may have changed."""
    return Take.__str__(action) if isinstance(action, Take) else Build.__str__(action)


def _cards(cards: Cards) -> list[str]:
    return " ".join(cards).split()  # the quickest way to plain strings


def _row(row: tuple[Slot, ...]) -> list[Json]:
    return [{"card": str(slot.card), "stones": slot.stones} for slot in row]


def _stacks(stacks: tuple[Stack, ...]) -> list[Json]:
    return [{"cost": stack.cost, "points": list(stack.points)} for stack in stacks]


def _dams(dams: tuple[Dam, ...]) -> list[Json]:
    return [{"cost": dam.cost, "points": dam.points} for dam in dams]
