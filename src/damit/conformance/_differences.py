"""Compares a port's response with the right one, kindly where languages differ."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import attrs

import damit

from .._model.reading import key_step
from ..schemas._documents import Json

_UNORDERED = (".hand", ".discard")
_OPTIONAL_PARTS = {
    "the list of actions": ("actions",),
    "the score": ("over", "winners", "scores", "tiebreaks"),
}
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
    the first that differs is given. In a trace, the path starts at a `step`.
    """

    path: str
    expected: Any
    got: Any
    step: int | None = None

    @property
    def is_about_a_refusal(self) -> bool:
        return self.path in ("illegal", "refusal") or self.path.startswith("refusals[")

    def __str__(self) -> str:
        if self.step is not None:
            return f"step {self.step}: {attrs.evolve(self, step=None)}"
        if self.path.startswith("actions."):
            actions = self.expected or self.got
            more = f" and {len(actions) - 3:,} more" if len(actions) > 3 else ""
            return f"{_ABOUT_ACTIONS[self.path]}: {', '.join(map(brief, actions[:3]))}{more}"
        if self.is_about_a_refusal:
            right, given = (
                f"the refusal {brief(r)}" if r else "no refusal" for r in (self.expected, self.got)
            )
            place = f"{self.path}: " if "[" in self.path else ""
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
    if "steps" in expected:
        return next(filter(None, step_differences(expected["steps"], got.get("steps"))), [])
    key = "refusal" if "refusal" in expected else "illegal"
    right, given = expected.get(key), got.get(key) or None
    if right != given and ("state" in expected or key in expected):
        return [Difference(key, right, given)]
    found: list[Difference] = []
    for key, value in expected.items():
        items = _listed(got.get(key), value)
        if key in ("id", "refusal") or _is_same(value, items):
            continue
        if key == "refusals" and isinstance(items, list) and len(items) == len(value):
            found += _first_refusal_difference(value, items)
        elif key == "actions" and isinstance(items, list):
            if not found:  # a game that has gone astray has other actions, of course
                found += _action_differences(value, items)
        else:
            found += _walk(key, value, got.get(key))
    return found


def step_differences(expected: list[Json], got: object) -> Iterator[list[Difference]]:
    """Those of each step of a trace, but for the parts that the port leaves out."""
    if not isinstance(got, list) or not all(isinstance(step, dict) for step in got):
        yield [Difference("steps", "a list of objects", got)]
    elif len(got) != len(expected):
        yield [Difference("the number of steps", len(expected), len(got))]
    else:
        absent = [key for part in parts_left_out(got) for key in _OPTIONAL_PARTS[part]]
        for number, (right, given) in enumerate(zip(expected, got, strict=True)):
            found = differences({key: right[key] for key in right if key not in absent}, given)
            of_state = [each for each in found if each.path.startswith("state")]
            yield [attrs.evolve(each, step=number) for each in of_state or found]


def parts_left_out(steps: list[Json]) -> list[str]:
    """What an unfinished port has in no step of a trace."""
    return [
        part
        for part, keys in _OPTIONAL_PARTS.items()
        if all(step.get(key) is None for step in steps for key in keys)
    ]


def _first_refusal_difference(expected: list[str | None], got: list[Any]) -> Iterator[Difference]:
    for index, (right, given) in enumerate(zip(expected, got, strict=True)):
        if right != (given or None):
            yield Difference(f"refusals[{index}]", right, given or None)
            return


def _is_same(expected: object, got: object) -> bool:
    """A quick test, which leaves all booleans to the slow one, because True == 1."""
    if isinstance(expected, bool) or expected != got:
        return False
    return "true" not in (text := json.dumps(got)) and "false" not in text


def _listed(got: object, expected: object) -> Any:
    """Lua has one kind of table for [] and {}, and Go writes null for either."""
    if expected in ([], {}) and got in ([], {}, None):
        return expected
    return [] if got == {} and isinstance(expected, list) else got


def _walk(path: str, expected: object, got: object) -> Iterator[Difference]:
    is_hidden = got is None and path.startswith("view") and path.endswith(".hand")
    items = None if is_hidden else _listed(got, expected)
    if isinstance(expected, dict) and isinstance(got, dict):
        for key, value in () if _is_same(expected, got) else expected.items():
            yield from _walk(f"{path}.{key}", value, got.get(key))
        if path.startswith("view"):  # here an extra key may be a secret (view.table)
            for key, value in got.items():
                if key not in expected and value is not None:
                    yield Difference(f"{path}.{key_step(key)}", None, value)
    elif isinstance(expected, list) and isinstance(items, list):
        yield from _list_differences(path, expected, items)
    elif expected != items or isinstance(expected, bool) != isinstance(got, bool):
        yield Difference(path, expected, got)


def _list_differences(path: str, expected: list[Any], got: list[Any]) -> Iterator[Difference]:
    if path == "refusals":  # there is not one for each action
        yield Difference(path, expected, got)
    elif all(isinstance(item, str) for item in expected + got):
        if expected != (got := sorted(got) if path.endswith(_UNORDERED) else got):
            yield _from_where_they_part(path, expected, got)
    elif len(expected) != len(got):
        yield _from_where_they_part(path, expected, got)
    else:
        inner = [
            found
            for index, (one, other) in enumerate(zip(expected, got, strict=True))
            for found in _walk(f"{path}[{index}]", one, other)
        ]
        # Winners are a set of seats, which reads better whole.
        yield from [Difference(path, expected, got)] if inner and path == "winners" else inner


def _from_where_they_part(path: str, expected: list[Any], got: list[Any]) -> Difference:
    """The start that two long lists share is left out, so that the difference is on the screen."""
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
