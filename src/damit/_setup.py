"""Starting a game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import SupportsIndex

from ._actions import ROW_SIZE
from ._cards import MOST_CARDS, Card, Cards, read_cards
from ._edition import PROVISIONAL, Edition
from ._errors import InvalidDataError
from ._reading import any_integer, at, instance, integer, invalid, refuse_any, show, text
from ._state import Player, Slot, State, read_players
from ._validity import miscounted

_NUMERALS = [str(number).encode() for number in range(MOST_CARDS)]
_SEED_DIGITS = 4300  # the most that Python will write in decimal
_SEED_LIMIT = 10**_SEED_DIGITS


def shuffled(cards: Sequence[Card], seed: str) -> Cards:
    """Card number i gets the key SHA-256 of `SEED:i`; the lowest key is first (setup.shuffle)."""
    prefix = f"{seed}:".encode()
    keys = [sha256(prefix + numeral).digest() for numeral in _NUMERALS[: len(cards)]]
    return tuple([cards[number] for number in sorted(range(len(cards)), key=keys.__getitem__)])


def deal(edition: Edition, players: int, first: int, deck: Cards) -> State:
    return State(
        edition=edition,
        to_move=first,  # setup.first
        row=tuple([Slot(card, 0) for card in deck[:ROW_SIZE]]),  # setup.river
        pile=deck[ROW_SIZE:],
        stacks=edition.stacks,  # box.dams
        discard=(),
        players=(Player((), edition.stones, (), 0),) * players,  # setup.players
    )


def new_game(
    players: SupportsIndex,
    *,
    seed: str | SupportsIndex | None = None,
    deck: Iterable[Card | str] | None = None,
    first: SupportsIndex = 0,
    edition: Edition = PROVISIONAL,
) -> State:
    """A new game for 2 to 4 players, from exactly one of `seed` and `deck`.

    An integer seed means its decimal text. `deck` is every river card, in the order dealt. The
    numbers of the default edition are provisional: they are not the publisher's.
    """
    seats = at("players", read_players, players)
    first_seat = at("first", integer(0, seats - 1), first)
    at("edition", instance(Edition), edition)
    if (seed is None) == (deck is None):
        raise invalid("give exactly one of seed and deck", "seed")
    if deck is None:
        cards = shuffled(edition.cards, at("seed", read_seed, seed))
    else:
        cards = at("deck", read_cards, deck)
        refuse_any(miscounted(Counter(cards), edition, "deck"))
    return deal(edition, seats, first_seat, cards)


def read_seed(value: object) -> str:
    if isinstance(value, str):
        return text(value)
    try:
        number = any_integer(value)
    except InvalidDataError:
        raise invalid(f"expected text or an integer, got {show(value)}") from None
    if abs(number) >= _SEED_LIMIT:
        raise invalid(f"an integer seed has at most {_SEED_DIGITS} digits; pass a longer as text")
    return str(number)
