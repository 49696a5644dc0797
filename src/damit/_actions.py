"""The two things a player can do (turn.one-action), and how they are written."""

from collections.abc import Iterable
from typing import SupportsIndex

import attrs

from ._cards import Card, sorted_cards
from ._errors import InvalidDataError
from ._reading import at, flag, integer, invalid, show, text

ROW_SIZE = 4  # so the pile's top card is position 4 (setup.river)

_read_river_position = integer(0, ROW_SIZE)
_read_cost = integer(1, 99)
_read_played = sorted_cards(most=20)


@attrs.frozen(init=False, repr=False)
class Take:
    """Take the river card at `position`, and if `dispose`, discard it with a collector."""

    position: int
    dispose: bool

    def __init__(self, position: SupportsIndex, dispose: bool = False) -> None:
        object.__setattr__(self, "position", at("position", _read_river_position, position))
        object.__setattr__(self, "dispose", at("dispose", flag, dispose))

    def __str__(self) -> str:
        return f"take {self.position}{' dispose' * self.dispose}"

    def __repr__(self) -> str:
        return f"Take({self.position}{', dispose=True' * self.dispose})"


@attrs.frozen(init=False, repr=False)
class Build:
    """Play `cards` from the hand for the top card of the stack that costs `cost`."""

    cost: int
    cards: tuple[Card, ...]

    def __init__(self, cost: SupportsIndex, cards: Iterable[Card | str]) -> None:
        object.__setattr__(self, "cost", at("cost", _read_cost, cost))
        object.__setattr__(self, "cards", at("cards", _read_played, cards))

    def __str__(self) -> str:
        return " ".join([f"build {self.cost}", *self.cards])

    def __repr__(self) -> str:
        return f"Build({self.cost}, {[card.value for card in self.cards]})"


Action = Take | Build


def parse_action(text: str) -> Action:
    """The action that some notation names, such as `take 2` or `build 7 B2 C O3`.

    Letter case, the order of the cards, commas between them and extra white space do not matter.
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


def not_an_action(value: object) -> InvalidDataError:
    hint = "; parse_action reads notation" if isinstance(value, str) else ""
    return invalid(f"expected a Take or a Build, got {show(value)}{hint}", "action")
