"""The bots that a command can name: damit's own, and a user's as MODULE:FUNCTION."""

import os
import pkgutil
import sys

import click

from damit.bots import Bot, heuristic_bot, random_bot

from ..render._words import printable

_OURS: dict[str, Bot] = {"random": random_bot, "heuristic": heuristic_bot}


def find_bot(name: str) -> Bot:
    if name in _OURS:
        return _OURS[name]
    if ":" not in name:
        raise click.UsageError(f"{name!r} is not one of {', '.join(_OURS)} or MODULE:FUNCTION")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())  # as `python -m` does
    try:
        bot: Bot = pkgutil.resolve_name(name)
    except Exception as error:  # the user's module may raise anything
        cause = printable(f"{type(error).__name__}: {error}")
        raise click.UsageError(f"cannot load the bot {name!r}: {cause}") from None
    if not callable(bot):
        raise click.UsageError(f"{name!r} is not a function")
    return bot
