"""Command lines that a user can paste into their shell."""

import os
import re
import shlex
from collections.abc import Iterable

_BARE = re.compile(r"(--)?[\w./\\][\w./\\:=+-]*|--")
_ACTIVE_IN_DOUBLE_QUOTES = re.compile('["%!$`\u201c-\u201e]')  # for cmd.exe or for PowerShell


def command_line(words: Iterable[str]) -> str:
    """The line that runs these words, quoted for this platform."""
    if os.name != "nt":
        return shlex.join(words)
    return windows_line(words, in_cmd="PROMPT" in os.environ)  # cmd.exe sets it; PowerShell not


def windows_line(words: Iterable[str], *, in_cmd: bool) -> str:
    """A line for both cmd.exe and PowerShell. `in_cmd` decides where no quoting suits both."""
    return " ".join(_windows_word(word, in_cmd) for word in words)


def _windows_word(word: str, in_cmd: bool) -> str:
    if _BARE.fullmatch(word):
        return word
    if not _ACTIVE_IN_DOUBLE_QUOTES.search(word):
        return _double_quoted(word)
    if in_cmd:
        # With % and ! outside the quotes, what stands between two of them names no variable.
        pieces = filter(None, re.split("([%!])", word))
        quoted = "".join(piece if piece in "%!" else _double_quoted(piece) for piece in pieces)
        return re.sub(r'["%!^&|<>()]', r"^\g<0>", quoted)
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"


def _double_quoted(word: str) -> str:
    """As a Windows program reads its arguments: backslashes are doubled only before a quote."""
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', r"\"") + '"'
