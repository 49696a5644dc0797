"""Many games between bots, and what came of them."""

from ._failures import BotError
from ._match import Game
from ._simulating import simulate
from ._summary import Summary, WinRate

__all__ = ["BotError", "Game", "Summary", "WinRate", "simulate"]
