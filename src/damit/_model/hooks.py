"""Methods that other libraries look for. Each loads an edge, and only when it is called."""

from typing import Any


class Drawable:
    __slots__ = ()

    def _repr_svg_(self) -> str:
        """Lets a notebook draw a state or a view."""
        from ..render import svg

        return svg(self)  # type: ignore[arg-type]


class PydanticEnum:
    __slots__ = ()

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        """Gives an OpenAPI document one sentence for the class, in place of its docstring."""
        from .._pydantic import json_schema_of

        return json_schema_of(cls.__name__)


class PydanticType:
    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """Lets pydantic, and so FastAPI, read, write and describe the values of this class."""
        from .._pydantic import core_schema_of

        return core_schema_of(cls, handler)

    @property
    def __pydantic_serializer__(self) -> Any:
        """Lets pydantic write a value whose type it was not told, as in `examples=` or `Any`."""
        try:
            from .._pydantic import SERIALIZER
        except ImportError as error:  # tools such as `inspect` read every attribute
            raise AttributeError("__pydantic_serializer__ needs pydantic 2") from error
        return SERIALIZER
