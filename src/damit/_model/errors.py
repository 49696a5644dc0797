"""The two ways a call can fail: an illegal action, or bad data."""

from enum import StrEnum
from types import MappingProxyType

import attrs

from .hooks import PydanticEnum


class Reason(PydanticEnum, StrEnum):
    """Why an action is illegal. The first reason that applies is given (refuse.order).

    >>> damit.Reason.NOT_YOUR_TURN == "not-your-turn", damit.Reason.NOT_YOUR_TURN.rule
    (True, 'turn.order')
    """

    GAME_OVER = "game-over"
    NOT_YOUR_TURN = "not-your-turn"
    NOT_ENOUGH_STONES = "not-enough-stones"
    NOT_GARBAGE = "not-garbage"
    NO_COLLECTOR = "no-collector"
    NO_SUCH_DAM = "no-such-dam"
    STACK_EMPTY = "stack-empty"
    CARDS_NOT_IN_HAND = "cards-not-in-hand"
    DUPLICATE_SPECIES = "duplicate-species"
    TOO_MANY_CARDS = "too-many-cards"
    VALUE_TOO_LOW = "value-too-low"

    @property
    def rule(self) -> str:
        """The id of the rule that the action breaks."""
        return _RULES[self]

    def __repr__(self) -> str:
        return f"Reason.{self.name}"


_RULES = MappingProxyType(
    {
        Reason.GAME_OVER: "end.at-once",
        Reason.NOT_YOUR_TURN: "turn.order",
        Reason.NOT_ENOUGH_STONES: "take.price",
        Reason.NOT_GARBAGE: "take.dispose",
        Reason.NO_COLLECTOR: "take.dispose",
        Reason.NO_SUCH_DAM: "build.stack",
        Reason.STACK_EMPTY: "build.stack",
        Reason.CARDS_NOT_IN_HAND: "build.cards",
        Reason.DUPLICATE_SPECIES: "build.species",
        Reason.TOO_MANY_CARDS: "build.size",
        Reason.VALUE_TOO_LOW: "build.value",
    }
)


class DamitError(Exception):
    """The base of every error that damit raises."""


class IllegalActionError(DamitError, ValueError):
    """A well-formed action that the rules refuse.

    Attributes:
        reason: Why, as a `Reason`.
        rule: The id of the rule that the action breaks.
        index: The action's place in the record, if `replay` raised this; otherwise None.
    """

    def __init__(self, message: str, reason: Reason, index: int | None = None) -> None:
        super().__init__(message, reason, index)  # pickle rebuilds an error from these
        self.reason = reason
        self.rule = reason.rule
        self.index = index

    def __str__(self) -> str:
        return str(self.args[0])


@attrs.frozen
class Fault:
    """One thing wrong with some data.

    Args:
        path: Where, such as `players[1].hand[0]`. It is empty for a fault in the whole, such as
            the JSON syntax or the count of a card.
        cause: What is wrong there.
    """

    path: str
    cause: str

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}" if self.path else self.cause


class InvalidDataError(DamitError, ValueError):
    """A bad argument or document.

    Attributes:
        faults: Each `Fault` that was found, up to 1,000.
        path: The path of the first one.
    """

    def __init__(self, first: Fault, *others: Fault) -> None:
        super().__init__(first, *others)
        self.faults = (first, *others)
        self.path = first.path

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))
