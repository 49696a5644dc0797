"""Methods that other libraries look for. Each loads an edge, and only when it is called."""


class Drawable:
    __slots__ = ()

    def _repr_svg_(self) -> str:
        """Lets a notebook draw a state or a view."""
        from ..render import svg

        return svg(self)  # type: ignore[arg-type]
