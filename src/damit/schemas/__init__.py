"""JSON Schemas for the documents, the protocol and the vectors, as damit writes them.

A schema checks shape and ranges. It cannot count cards, so a document that fits may be invalid.
"""

from copy import deepcopy
from typing import Any

from .._model.reading import invalid, show
from . import _documents, _protocol
from ._documents import parts_used

__all__ = ["NAMES", "schema"]

NAMES = ("edition", "state", "view", "record", "request", "response", "vectors")
"""The names that `schema` takes."""


def schema(name: str) -> dict[str, Any]:
    """The JSON Schema that `damit vectors` writes under this name.

    Args:
        name: `edition`, `state`, `view` or `record` for a document; `request` or `response` for a
            line of the port protocol; `vectors` for a vector file.

    Returns:
        A new dict in JSON Schema 2020-12. It stands alone: `$defs` holds every part that it refers
        to, each with a name and a description.

    Raises:
        InvalidDataError: No schema has that name.

    >>> from damit.schemas import schema
    >>> schema("state")["$defs"]["Slot"]["required"]
    ['card', 'stones']
    """
    if name not in NAMES:
        raise invalid(f"expected one of {', '.join(NAMES)}, got {show(name)}", "name")
    parts = _documents.definitions() | _protocol.definitions()
    whole = parts[name.capitalize()]
    used = {part: {"title": part, **parts[part]} for part in parts_used(whole, parts)}
    return deepcopy(
        {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": f"damit {name}",
            **whole,
            "$defs": used,
        }
    )
