"""River cards (box.cards), and the few things that are done with a heap of them."""

from collections.abc import Set
from enum import StrEnum

from ._reading import Reader, invalid, list_of, show

SPECIES = {
    "A": "acacia",
    "B": "birch",
    "E": "elm",
    "M": "maple",
    "O": "oak",
    "P": "pine",
    "W": "willow",
}
COLLECTOR_VALUE = 2  # build.collector
MOST_CARDS = 300  # in an edition


class Card(StrEnum):
    """A river card. It equals its code, and cards sort in the ASCII order of their codes."""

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

    @classmethod
    def _missing_(cls, value: object) -> "Card":
        return read_card(value)

    def __repr__(self) -> str:
        return f"Card.{self.name}"


Cards = tuple[Card, ...]

COLLECTOR = Card.COLLECTOR
GARBAGE = Card.GARBAGE
_BY_CODE = {code: card for card in Card for code in (card.value, card.lower())}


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
    if not isinstance(value, str):
        raise invalid(f'expected a card such as "O3", got {show(value)}')
    if value in _BY_CODE:
        return _BY_CODE[value]
    if value[:1].upper() in SPECIES and value[1:].isdigit():
        raise invalid(f"{show(value)} is not a card; tree values are 1 to 3")
    raise invalid(
        f"{show(value)} is not a card; a card is C, G, or a species letter"
        f" ({' '.join(SPECIES)}) and a value, such as O3"
    )


def sorted_cards(most: int = MOST_CARDS) -> Reader[Cards]:
    """A reader of cards whose order means nothing."""
    read = list_of(read_card, 0, most)
    return lambda value: tuple(sorted(read(list(value) if isinstance(value, Set) else value)))


read_cards = list_of(read_card, 0, MOST_CARDS)
