"""River cards (box.cards), and the few things that are done with a heap of them."""

from collections.abc import Set
from enum import StrEnum
from types import MappingProxyType

from .constants import COLLECTOR_VALUE, HIGHEST_TREE_VALUE, MOST_CARDS
from .errors import Fault, InvalidDataError
from .hooks import PydanticEnum
from .reading import Reader, first_items, invalid, show, wrong_length

_NAMES = "acacia", "birch", "elm", "maple", "oak", "pine", "willow"
SPECIES = MappingProxyType({name[0].upper(): name for name in _NAMES})


def _refuse_to_change(card: object, name: str) -> None:
    if name in ("species", "build_value") and hasattr(card, name):
        raise AttributeError(f"the {name} of a card cannot be changed")


class Card(PydanticEnum, StrEnum):
    """A river card: one of 21 trees, `Card.COLLECTOR` or `Card.GARBAGE`.

    A card equals its code, such as `"O3"` for an oak of value 3, and cards sort in the ASCII order
    of their codes. Wherever damit takes cards, it takes their codes too.

    Raises:
        InvalidDataError: `Card(code)` was given something that is no card's code.

    >>> damit.Card("o3"), damit.Card.O3.species, damit.Card.O3.build_value
    (Card.O3, 'O', 3)
    """

    __slots__ = ("build_value", "species")

    species: str | None
    """The letter of a tree's species; None for a collector or garbage."""

    build_value: int
    """What the card adds to a dam: a tree's value, 2 for a collector, 0 for garbage."""

    A1, A2, A3 = "A1", "A2", "A3"
    B1, B2, B3 = "B1", "B2", "B3"
    COLLECTOR = "C"
    E1, E2, E3 = "E1", "E2", "E3"
    GARBAGE = "G"
    M1, M2, M3 = "M1", "M2", "M3"
    O1, O2, O3 = "O1", "O2", "O3"
    P1, P2, P3 = "P1", "P2", "P3"
    W1, W2, W3 = "W1", "W2", "W3"

    def __init__(self, code: str) -> None:
        if code[0] in SPECIES:
            self.species, self.build_value = code[0], int(code[1])
        else:
            self.species, self.build_value = None, COLLECTOR_VALUE if code == "C" else 0

    def __setattr__(self, name: str, value: object) -> None:
        _refuse_to_change(self, name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        _refuse_to_change(self, name)
        super().__delattr__(name)

    @classmethod
    def _missing_(cls, value: object) -> "Card":
        return read_card(value)

    def __repr__(self) -> str:
        return f"Card.{self.name}"


Cards = tuple[Card, ...]

COLLECTOR = Card.COLLECTOR
GARBAGE = Card.GARBAGE
BY_CODE = MappingProxyType({code: card for card in Card for code in (card.value, card.lower())})


def with_cards(heap: Cards, more: Cards) -> Cards:
    """A hand or the discards, with more cards. Both are kept sorted."""
    return tuple(sorted(heap + more))


def without_cards(heap: Cards, gone: Cards) -> Cards:
    """A hand without some cards that it holds."""
    rest = list(heap)
    for card in gone:
        rest.remove(card)
    return tuple(rest)


def read_card(value: object) -> Card:
    if isinstance(value, str) and value in BY_CODE:
        return BY_CODE[value]
    raise invalid(_why_no_card(value))


def read_cards(value: object, most: int = MOST_CARDS) -> Cards:
    """A list of cards or their codes, in its order."""
    items = first_items(value, most + 1)
    cards = [BY_CODE.get(item) if isinstance(item, str) else None for item in items]
    if len(cards) <= most and all(cards):
        return tuple(cards)  # type: ignore[arg-type]
    faults = [
        Fault(f"[{index}]", _why_no_card(item))
        for index, item in enumerate(items)
        if not (isinstance(item, str) and item in BY_CODE)
    ]
    if len(cards) > most:
        faults = [Fault("", wrong_length(len(cards), 0, most)), *faults]
    raise InvalidDataError(*faults)


def sorted_cards(most: int = MOST_CARDS) -> Reader[Cards]:
    """A reader of cards whose order means nothing."""

    def read(value: object) -> Cards:
        if not isinstance(value, (tuple, list)) and isinstance(value, Set):
            value = list(value)
        return tuple(sorted(read_cards(value, most)))

    return read


def _why_no_card(value: object) -> str:
    if not isinstance(value, str):
        return f'expected a card such as "O3", got {show(value)}'
    if value[:1].upper() in SPECIES and value[1:].isdigit():
        return f"{show(value)} is not a card; tree values are 1 to {HIGHEST_TREE_VALUE}"
    return (
        f"{show(value)} is not a card; a card is C, G, or a species letter"
        f" ({' '.join(SPECIES)}) and a value, such as O3"
    )
