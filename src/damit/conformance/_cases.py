"""A case is a request with its right response. A vector file is a list of cases."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import attrs

import damit

from .._formats.json_text import parse_json
from .._model.reading import at, fields, invalid, list_of, show, text
from ..schemas._documents import Json
from ..schemas._protocol import MOST_VECTORS, OPS, RULES, VECTORS_FORMAT
from ._answers import Game, answer, game_of, read_request
from ._differences import differences
from ._rules_in_play import rules_in_play

ESCAPED = "-in-escapes"  # ends the id of a case that is sent in ASCII, with \u escapes


@attrs.frozen
class Case:
    id: str
    description: str
    rules: tuple[str, ...]  # the one it was made for comes first
    request: Json
    _response: Json | bytes  # as text if shipped, since many a run needs few of them

    @property
    def response(self) -> Json:
        given = self._response
        return given if isinstance(given, dict) else dict(json.loads(given))

    @property
    def op(self) -> str:
        return str(self.request["op"])

    @property
    def edition_data(self) -> Json:
        """The edition that the request is in, as JSON."""
        request = self.request
        holder = (
            request["record"]["start"] if "record" in request else request.get("state", request)
        )
        edition: Json = holder["edition"]
        return edition

    @property
    def reached(self) -> Json:
        """The response, or the last step of a trace."""
        last: Json = self.response["steps"][-1] if self.op == "trace" else self.response
        return last

    def to_data(self) -> Json:
        about = {"id": self.id, "description": self.description, "rules": self.rules}
        return about | {"request": self.request, "response": self.response}

    @property
    def length(self) -> int:
        """How many actions a game has."""
        return len(self.request.get("record", self.request).get("actions", ()))

    @property
    def listed(self) -> int:
        """How many actions a response lists, outside the steps of a trace."""
        return len(self.response["actions"]) if self.op in ("legal_actions", "play") else 0

    def arguments(self) -> dict[str, Any]:
        """The request's fields as damit's values."""
        return read_request(self.request)[1]

    def game(self) -> Game:
        return game_of(self.arguments())


def make_case(
    id: str,
    description: str,
    rules: Iterable[str],
    op: str,
    *,
    long_lists: bool = False,
    **arguments: Any,
) -> Case:
    """A case from damit's values, with damit's answer as the right one."""
    given = {key: value for key, value in arguments.items() if value is not None or key == "seat"}
    request = {"id": 1, "op": op} | {key: _plain(value) for key, value in given.items()}
    response = {"id": 1} | answer(op, given, long_lists=long_lists)
    cited = dict.fromkeys([*rules, *rules_in_play(op, given)])
    return Case(id, description, tuple(cited), request, response)


def _plain(value: object) -> object:
    if isinstance(value, damit.State | damit.Edition | damit.Record):
        return damit.to_data(value)
    if isinstance(value, damit.Action):
        return str(value)
    return [str(item) for item in value] if isinstance(value, tuple | list) else value


def vector_line(case: Case) -> str:
    return json.dumps(case.to_data(), separators=(",", ":"))


def vector_file(lines: Iterable[str]) -> str:
    joined = ",\n".join(lines)
    return f'{{"format": "{VECTORS_FORMAT}", "vectors": [\n{joined}\n]}}\n'


def write_vectors(cases: Iterable[Case]) -> str:
    """A vector file, with one vector on each line."""
    return vector_file(map(vector_line, cases))


def read_shipped(source: bytes) -> Iterator[Case]:
    """A file as `write_vectors` wrote it."""
    for line in source.splitlines()[1:-1]:
        start, _, response = line.rstrip(b",").partition(b',"response":')
        vector = json.loads(start + b"}")
        yield Case(**vector | {"rules": tuple(vector["rules"]), "response": response[:-1]})


def read_vectors(source: bytes) -> tuple[Case, ...]:
    """A user's vector file. Each response must be damit's, or a right port would fail."""
    vectors = list_of(_read_vector, 0, MOST_VECTORS)
    read = fields(lambda format, vectors: tuple(vectors), format=_read_format, vectors=vectors)
    return read(parse_json(source, most_mib=16))


def _read_format(value: object) -> None:
    if value != VECTORS_FORMAT:
        raise invalid(f'expected "{VECTORS_FORMAT}", got {show(value)}')


def _read_rule(value: object) -> str:
    if (rule := text(value)) not in RULES:
        raise invalid(f"{show(value)} is not the id of a rule")
    return rule


def _checked_case(
    id: str, description: str, rules: tuple[str, ...], request: tuple[str, Json], response: object
) -> Case:
    op, arguments = request
    if op not in OPS:
        raise invalid(f"a vector cannot test {op}", "request.op")
    # Made anew, because a port is only sent documents in their clean, sorted form.
    case = at("request", lambda _: make_case(id, description, rules, op, **arguments), None)
    got = response if isinstance(response, dict) else {}
    if found := differences(case.response, got):
        raise invalid(f"this is not damit's answer: {found[0]}", "response")
    return case


_read_vector = fields(
    _checked_case,
    id=text,
    description=text,
    rules=list_of(_read_rule, 1, 100),
    request=read_request,
    response=lambda value: value,
)
