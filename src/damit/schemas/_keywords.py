"""Short ways to write JSON Schema."""

from collections.abc import Iterator, Mapping
from typing import Any

Json = dict[str, Any]

TEXT: Json = {"type": "string"}
FLAG: Json = {"type": "boolean"}

_DEFINITIONS = "#/$defs/"


def integer(low: int, high: int | None = None) -> Json:
    schema = {"type": "integer", "minimum": low}
    return schema if high is None else schema | {"maximum": high}


def array(items: Json, fewest: int, most: int) -> Json:
    return {"type": "array", "items": items, "minItems": fewest, "maxItems": most}


def short_array(items: Json, fewest: int, most: int) -> Json:
    """The same as `array`, but without `maxItems`.

    Where that is small, json-schema-to-typescript writes out a tuple type for every length.
    """
    return {"type": "array", "items": items, "minItems": fewest, "not": {"minItems": most + 1}}


def exactly(**properties: Json) -> Json:
    """An object with these keys and no others."""
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def one_of_texts(*texts: str) -> Json:
    return TEXT | {"enum": [str(text) for text in texts]}


def or_null(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


def described(description: str, schema: Json) -> Json:
    return {"description": description, **schema}


def ref(name: str) -> Json:
    return {"$ref": _DEFINITIONS + name}


def referred_to(schema: Json) -> str:
    """The name that `ref` was given; empty for any other schema."""
    return str(schema.get("$ref", "")).removeprefix(_DEFINITIONS)


def parts_used(schema: Json, parts: Mapping[str, Json]) -> list[str]:
    """The names of the parts that a schema refers to, directly or through other parts."""
    direct = set(_references(schema))
    return sorted(direct.union(*(parts_used(parts[name], parts) for name in direct)))


def _references(schema: object) -> Iterator[str]:
    if isinstance(schema, dict):
        if name := referred_to(schema):
            yield name
        schema = list(schema.values())
    if isinstance(schema, list):
        for item in schema:
            yield from _references(item)
