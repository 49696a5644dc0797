"""Compares a port's response with the right one, kindly where languages differ."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

import damit

from .._model.reading import key_step
from ._protocol import Json

_UNORDERED = (".hand", ".discard")
_CODES = frozenset(damit.Card)
_ABOUT_ACTIONS = {
    "actions.missing": "legal, but not listed",
    "actions.illegal": "listed, but not legal",
    "actions.repeated": "listed more than once",
}


@attrs.frozen
class Difference:
    """A field that differs.

    Actions have paths of their own: `actions.missing` with a list as `expected`, and
    `actions.illegal` and `actions.repeated` with a list as `got`. Of the `refusals` of a game, only
    the first that differs is given.
    """

    path: str
    expected: Any
    got: Any

    @property
    def is_about_a_refusal(self) -> bool:
        return self.path == "illegal" or self.path.startswith("refusals[")

    def __str__(self) -> str:
        if self.path.startswith("actions."):
            actions = self.expected or self.got
            more = f" and {len(actions) - 3:,} more" if len(actions) > 3 else ""
            return f"{_ABOUT_ACTIONS[self.path]}: {', '.join(map(brief, actions[:3]))}{more}"
        if self.is_about_a_refusal:
            right, given = (
                f"the refusal {brief(r)}" if r else "no refusal" for r in (self.expected, self.got)
            )
            place = "" if self.path == "illegal" else f"{self.path}: "
            return f"{place}expected {right}, got {given}"
        if self.got is None:
            return f"{self.path}: expected {brief(self.expected)}, but it is missing or null"
        return f"{self.path}: expected {brief(self.expected)}, got {brief(self.got)}"


def brief(value: object) -> str:
    """JSON, cut to fit a line. A list of cards loses its quotes."""
    if isinstance(value, list) and all(isinstance(v, str) and v in _CODES for v in value):
        shown = f"[{' '.join(value)}]"
    else:
        shown = json.dumps(value)
    return shown if len(shown) <= 60 else f"{shown[:57]}..."


def differences(expected: Json, got: Json) -> list[Difference]:
    right, given = expected.get("illegal"), got.get("illegal") or None
    if right != given and ("state" in expected or "illegal" in expected):
        return [Difference("illegal", right, given)]
    found: list[Difference] = []
    for key, value in expected.items():
        items = _listed(got.get(key))
        if value == items and _text(value) == _text(items):  # as text, because True == 1
            continue
        if key == "refusals" and isinstance(items, list) and len(items) == len(value):
            found += _first_refusal_difference(value, items)
        elif key == "actions" and isinstance(items, list):
            if not found:  # a game that has gone astray has other actions, of course
                found += _action_differences(value, items)
        elif key != "id":
            found += _walk(key, value, got.get(key))
    return found


def _first_refusal_difference(expected: list[str | None], got: list[Any]) -> Iterator[Difference]:
    for index, (right, given) in enumerate(zip(expected, got, strict=True)):
        if right != (given or None):
            yield Difference(f"refusals[{index}]", right, given or None)
            return


def _text(value: object) -> str:
    return json.dumps(value, sort_keys=True)


def _listed(value: object) -> Any:
    return [] if value == {} else value  # Lua has one kind of table for both


def _walk(path: str, expected: object, got: object) -> Iterator[Difference]:
    if isinstance(expected, dict) and isinstance(got, dict):
        for key, value in expected.items():
            yield from _walk(f"{path}.{key}", value, got.get(key))
        if path.startswith("view"):  # here an extra key may be a secret (view.table)
            for key, value in got.items():
                if key not in expected and value is not None:
                    yield Difference(f"{path}.{key_step(key)}", None, value)
    elif isinstance(expected, list) and isinstance(items := _listed(got), list):
        yield from _list_differences(path, expected, items)
    elif _listed(expected) != got or isinstance(expected, bool) != isinstance(got, bool):
        yield Difference(path, expected, got)


def _list_differences(path: str, expected: list[Any], got: list[Any]) -> Iterator[Difference]:
    if path != "refusals" and all(isinstance(item, str) for item in expected + got):
        if expected != (sorted(got) if path.endswith(_UNORDERED) else got):
            yield _card_difference(path, expected, got)
    elif len(expected) != len(got):
        yield Difference(path, expected, got)
    else:
        inner = [
            found
            for index, (one, other) in enumerate(zip(expected, got, strict=True))
            for found in _walk(f"{path}[{index}]", one, other)
        ]
        # Winners are a set of seats, which reads better whole.
        yield from [Difference(path, expected, got)] if inner and path == "winners" else inner


def _card_difference(path: str, expected: list[str], got: list[str]) -> Difference:
    """Long lists are shown from where they part, so that the difference is on the screen."""
    if path.endswith(_UNORDERED):
        got = sorted(got)
    pairs = enumerate(zip(expected, got, strict=False))
    same = next((i for i, (one, other) in pairs if one != other), min(len(expected), len(got)))
    if same < 12:
        return Difference(path, expected, got)
    return Difference(f"{path}[{same}:]", expected[same:], got[same:])


def _action_differences(expected: list[str], got: list[object]) -> Iterator[Difference]:
    legal = set(expected)
    listed = Counter(
        item if isinstance(item, str) and item in legal else _written(item) for item in got
    )
    if missing := [action for action in expected if action not in listed]:
        yield Difference("actions.missing", missing, None)
    if illegal := [action for action in listed if action not in legal]:
        yield Difference("actions.illegal", None, illegal)
    if repeated := [action for action, times in listed.items() if times > 1]:
        yield Difference("actions.repeated", None, repeated)


def _written(item: object) -> str:
    if not isinstance(item, str):
        return json.dumps(item)
    try:
        return str(damit.parse_action(item))
    except damit.InvalidDataError:
        return item
