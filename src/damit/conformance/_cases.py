"""Cases: a request with its right response. A test vector is a case kept in a file."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import attrs

import damit

from .._formats.json_text import parse_json
from .._model.reading import at, fields, invalid, list_of, show, text
from ._citing import rules_in_play
from ._compare import differences
from ._oracle import OPS, Json, answer, read_request

VECTORS_FORMAT = "damit-vectors/1"
DATA = files(__package__) / "data"


@attrs.frozen
class Case:
    id: str
    description: str
    rules: tuple[str, ...]  # the one it was made for comes first
    request: Json
    response: Json

    @property
    def op(self) -> str:
        return str(self.request["op"])

    def arguments(self) -> dict[str, Any]:
        """The request's fields as damit's values."""
        return read_request(self.request)[1]


def make_case(id: str, description: str, rules: Iterable[str], op: str, **arguments: Any) -> Case:
    """A case from damit's values, with damit's answer as the right one."""
    request = {"id": 1, "op": op} | {key: _plain(value) for key, value in arguments.items()}
    cited = dict.fromkeys([*rules, *rules_in_play(op, arguments)])
    return Case(id, description, tuple(cited), request, {"id": 1, **answer(op, arguments)})


def _plain(value: object) -> object:
    if isinstance(value, damit.State | damit.Edition | damit.Record):
        return damit.to_data(value)
    if isinstance(value, damit.Action):
        return str(value)
    return [str(card) for card in value] if isinstance(value, tuple | list) else value


@cache
def rule_texts() -> dict[str, str]:
    texts: dict[str, str] = json.loads((DATA / "rules.json").read_text("utf-8"))
    return texts


def shipped_text(op: str) -> str:
    return (DATA / f"{op}.json").read_text("utf-8")


def shipped_vectors() -> list[Case]:
    return [
        Case(**vector | {"rules": tuple(vector["rules"])})
        for op in OPS
        for vector in json.loads(shipped_text(op))["vectors"]
    ]


def write_vectors(cases: Iterable[Case]) -> str:
    """A vector file, with one vector on each line."""
    lines = ",\n".join(
        json.dumps(attrs.asdict(case, recurse=False), separators=(",", ":")) for case in cases
    )
    return f'{{"format": "{VECTORS_FORMAT}", "vectors": [\n{lines}\n]}}\n'


def read_vectors(source: bytes) -> tuple[Case, ...]:
    """A user's vector file. Each response must be damit's, or a right port would fail."""
    vectors = list_of(_read_vector, 0, 100_000)
    read = fields(lambda format, vectors: tuple(vectors), format=_read_format, vectors=vectors)
    return read(parse_json(source, most_mib=16))


def _read_format(value: object) -> None:
    if value != VECTORS_FORMAT:
        raise invalid(f'expected "{VECTORS_FORMAT}", got {show(value)}')


def _read_rule(value: object) -> str:
    if (rule := text(value)) not in rule_texts():
        raise invalid(f"{show(value)} is not the id of a rule")
    return rule


def _checked_case(
    id: str, description: str, rules: tuple[str, ...], request: tuple[str, Json], response: object
) -> Case:
    op, arguments = request
    if op not in OPS:
        raise invalid(f"a vector cannot test {op}", "request.op")
    # Made anew, because a port is only sent documents in their clean, sorted form.
    given = {key: value for key, value in arguments.items() if value is not None or key == "seat"}
    case = at("request", lambda _: make_case(id, description, rules, op, **given), None)
    if found := differences(case.response, response if isinstance(response, dict) else {}):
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
