"""States and views as pictures, and actions as data and sentences. Every function here is pure."""

from ._outcome import Outcome, describe
from ._svg import svg
from ._text import text

__all__ = ["Outcome", "describe", "svg", "text"]
