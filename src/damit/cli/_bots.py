"""The bots that a command can name: damit's own, and a user's as MODULE:FUNCTION."""

import os
import pkgutil
import sys
from functools import lru_cache
from random import Random

import click

import damit
from damit.bots import Bot, heuristic_bot, random_bot

from .._model.constants import MOST_PLAYERS
from ..render._words import printable
from ..simulation import _BOT_FAILURES, _failure_in_words
from ._terminal import Trouble

_OURS: dict[str, Bot] = {"random": random_bot, "heuristic": heuristic_bot}


@lru_cache(MOST_PLAYERS)
def find_bot(name: str) -> Bot:
    """The bot of this name, or a usage error that says why it cannot be loaded."""
    if name in _OURS:
        return _OURS[name]
    if ":" not in name:
        raise click.UsageError(f"{name!r} is not one of {', '.join(_OURS)} or MODULE:FUNCTION")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())  # as `python -m` does
    try:
        bot: Bot = pkgutil.resolve_name(name)
    except _BOT_FAILURES as error:
        cause = printable(_failure_in_words(error))
        raise click.UsageError(f"cannot load the bot {name!r}: {cause}") from None
    if not callable(bot):
        raise click.UsageError(f"{name!r} is not a function")
    return bot


class NamedBot:
    """A bot that travels to a worker as its name, so the function itself need not pickle."""

    def __init__(self, name: str) -> None:
        bot = find_bot(name)
        self.name = name
        self.__name__ = getattr(bot, "__name__", type(bot).__name__)

    def __call__(self, view: damit.View, rng: Random) -> damit.Action:
        return find_bot(self.name)(view, rng)


def ask_bot(name: str, state: damit.State, rng: Random) -> damit.Action:
    """A legal action from the bot of this name, or `Trouble` that says how it failed."""
    bot = find_bot(name)
    try:
        action = bot(damit.view(state, state.to_move), rng)
        damit.apply(state, action)
    except _BOT_FAILURES as error:
        cause = printable(_failure_in_words(error))
        raise Trouble(f"the bot {name} in seat {state.to_move} failed: {cause}") from None
    return action
