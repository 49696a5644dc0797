"""Reading an action from its notation. `str(action)` writes it."""

from .actions import Action, Build, Take
from .errors import InvalidDataError
from .reading import at, invalid, show, text


def parse_action(text: str) -> Action:
    """The action that some notation names.

    Args:
        text: Such as `take 2`, `take 2 dispose` or `build 7 B2 C O3`. Letter case, the order of
            the cards, commas between them and extra white space do not matter.

    Returns:
        A `Take` or a `Build`.

    Raises:
        InvalidDataError: The text names no well-formed action.

    >>> damit.parse_action("Build 7 o3, c, b2")
    Build(7, ['B2', 'C', 'O3'])
    """
    return read_notation(text)


def read_notation(value: object) -> Action:
    words = text(value).split(maxsplit=2)
    verb = words[0].lower() if words and words[0].isascii() else ""
    rest = "".join(words[2:])
    try:
        if verb == "take" and len(words) > 1 and rest.lower().split() in ([], ["dispose"]):
            return Take(at("position", _read_digits, words[1]), dispose=bool(rest))
        if verb == "build" and len(words) > 1:
            return Build(at("cost", _read_digits, words[1]), rest.replace(",", " ").split())
        cause = 'write "take 2", "take 2 dispose" or "build 7 B2 C O3"'
    except InvalidDataError as error:
        cause = "; ".join(map(str, error.faults))
    raise invalid(f"{show(value)} is not an action: {cause}")


def _read_digits(word: object) -> int:
    digits = str(word)
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise invalid(f"expected a small whole number, got {show(word)}")
    return int(digits)
