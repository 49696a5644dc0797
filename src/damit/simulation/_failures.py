"""What is said when a user's bot fails."""

import os
import site
import sysconfig
import traceback

import damit

BOT_FAILURES = (Exception, SystemExit)
"""A bot may raise anything, or call `sys.exit()`. Ctrl-C is not its failure."""


class BotError(damit.DamitError):
    """A bot raised an error, called `sys.exit()` or played illegally.

    Attributes:
        bot: The bot's index in the list of bots.
        game: The number of the game.
        record: The game so far. The bot failed in `damit.replay(error.record)[-1]`.
    """

    def __init__(self, message: str, bot: int, game: int, record: damit.Record) -> None:
        super().__init__(message, bot, game, record)  # pickle rebuilds an error from these
        self.bot = bot
        self.game = game
        self.record = record

    def __str__(self) -> str:
        return str(self.args[0])


def failure_in_words(error: BaseException) -> str:
    """What went wrong, with the file and line if it happened in the user's code."""
    if isinstance(error, SystemExit):
        words = f"it called sys.exit({'' if error.code is None else repr(error.code)})"
    else:
        words = f"{type(error).__name__}: {error}".removesuffix(": ")
    frame = _users_frame(error)
    return words if frame is None else f"{words} ({frame.filename}, line {frame.lineno})"


def _users_frame(error: BaseException) -> traceback.FrameSummary | None:
    """The last of the user's lines that ran, and not a line of a library that it called."""
    standard = _folders(sysconfig.get_path("stdlib"))
    installed = _folders(*site.getsitepackages(), site.getusersitepackages())
    ours = _folders(*damit.__path__)
    loose, packaged = [], []
    for frame in traceback.extract_tb(error.__traceback__):
        file = os.path.normcase(frame.filename)
        if file.startswith((*ours, "<frozen ", "<attrs ")):
            continue
        if file.startswith(installed):  # these folders may lie inside the standard library's
            packaged.append(frame)
        elif not file.startswith(standard):
            loose.append(frame)
    if not loose:  # the bot is itself installed, so its file is the first that damit called
        loose = [frame for frame in packaged if frame.filename == packaged[0].filename]
    return loose[-1] if loose else None


def _folders(*paths: str) -> tuple[str, ...]:
    return tuple(os.path.normcase(os.path.join(path, "")) for path in paths)
