"""Starting a game."""

from collections.abc import Iterable
from typing import SupportsIndex

from .._model.cards import Card, read_cards
from .._model.edition import DEFAULT_EDITION, Edition
from .._model.reading import at, instance, integer, invalid, refuse_any
from .._model.state import State, miscounted
from .._rules.setup import deal, shuffled
from .arguments import read_players, read_seed


def new_game(
    players: SupportsIndex,
    *,
    seed: str | SupportsIndex | None = None,
    deck: Iterable[Card | str] | None = None,
    first: SupportsIndex = 0,
    edition: Edition = DEFAULT_EDITION,
) -> State:
    """A new game, from exactly one of `seed` and `deck`.

    Args:
        players: From 2 to 4.
        seed: Any text, or an integer of up to 4,300 digits, which means its decimal text. The same
            seed gives the same deck in every release, and in every port. So whoever guesses the
            seed knows the deck: for a real game, pass `secrets.token_hex(16)` and keep it secret.
        deck: Every river card of the edition, in the order dealt.
        first: The seat that starts.
        edition: The numbers on the cards. Those of the built-in editions are provisional, and not
            the publisher's.

    Returns:
        The state before the first action.

    Raises:
        InvalidDataError: An argument is outside those limits, or the deck is not the edition's.

    >>> state = damit.new_game(2, seed=42)
    >>> " ".join(slot.card for slot in state.river), state.pile_size
    ('A1 M2 O3 G C', 62)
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
        refuse_any(miscounted(cards, edition.cards, "deck"))
    return deal(edition, seats, first_seat, cards)
