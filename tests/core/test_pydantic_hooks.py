"""pydantic finds the hooks on the core's classes. tests/test_pydantic.py tests what they do."""

import inspect
import sys
from enum import StrEnum

import pytest

import damit
from damit._model.hooks import PydanticEnum
from damit.schemas import schema

pydantic = pytest.importorskip("pydantic")


def test_a_class_is_read_by_damit():
    assert pydantic.TypeAdapter(damit.Action).validate_python("take 2") == damit.Take(2)


def test_an_enum_is_described_by_the_schema_of_its_name():
    class Card(PydanticEnum, StrEnum):
        """Not this."""

        O3 = "O3"

    described = pydantic.TypeAdapter(list[Card]).json_schema()
    assert described["$defs"] == {"Card": schema("state")["$defs"]["Card"]}


def test_a_value_is_written_without_its_type():
    assert pydantic.TypeAdapter(object).dump_json(damit.Take(2)) == b'"take 2"'


def test_without_pydantic_a_value_can_still_be_inspected(monkeypatch):
    monkeypatch.setitem(sys.modules, "damit._pydantic", None)
    assert ("position", 2) in inspect.getmembers(damit.Take(2))
    assert not hasattr(damit.Take(2), "__pydantic_serializer__")
