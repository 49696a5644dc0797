"""What a seat sees, and states that could lie behind it."""

from collections import Counter
from itertools import islice
from typing import SupportsIndex

from .._model.cards import GARBAGE, Card
from .._model.reading import at, flag, instance
from .._model.state import Player, State, View, cards_shown
from .._rules import views
from .._rules.setup import shuffled
from .arguments import read_seat, read_seed, read_state


def view(state: State, seat: SupportsIndex | None, *, open_hands: bool = False) -> View:
    """What one seat sees. It is safe to send to that player.

    Args:
        state: The whole state.
        seat: Who is looking; None for a spectator.
        open_hands: Show every hand. Cards are taken face up, so a perfect memory knows them.

    Returns:
        The state without the order of the pile, and without the other hands until the game is over.

    Raises:
        InvalidDataError: An argument is of the wrong type, or the game has no such seat.

    >>> seen = damit.view(damit.arrange(hands=[["B2", "C"], ["O3"]]), 1)
    >>> seen.hand, seen.players[0].hand, seen.players[0].hand_size
    ((Card.O3,), None, 2)
    """
    state = read_state(state)
    return views.view(state, read_seat(seat, state), at("open_hands", flag, open_hands))


def unseen(view: View) -> tuple[Card, ...]:
    """The cards that a view does not show.

    Args:
        view: Any seat's view.

    Returns:
        The cards in the hidden hands and under the pile's top card, together and sorted.

    Raises:
        InvalidDataError: The argument is not a `View`.

    >>> damit.unseen(damit.view(damit.arrange(hands=[[], ["O3"]], pile=["A3", "G"]), 0))
    (Card.GARBAGE, Card.O3)
    """
    at("view", instance(View), view)
    return tuple((Counter(view.edition.cards) - Counter(cards_shown(view))).elements())


def determinize(view: View, *, seed: str | SupportsIndex) -> State:
    """Guess at what a view hides, for a bot to search.

    The same view and seed give the same state in every release. The sorted unseen cards other than
    garbage are shuffled as a deck is, with the seed `SEED:hands`, and fill the hidden hands from
    the front, in seat order. The rest are sorted with the garbage, and shuffled with `SEED:pile` to
    go under the pile's top card.

    Args:
        view: Any seat's view.
        seed: Text, or an integer, which means its decimal text.

    Returns:
        A state that has this view, with the unseen cards dealt uniformly.

    Raises:
        InvalidDataError: An argument is of the wrong type.

    >>> seen = damit.view(damit.arrange(hands=[["B2", "C"], ["O3"]]), 1)
    >>> damit.view(damit.determinize(seen, seed=1), 1) == seen
    True
    """
    cards = unseen(view)
    text = at("seed", read_seed, seed)
    garbage = [GARBAGE] * cards.count(GARBAGE)
    dealer = iter(shuffled(tuple([card for card in cards if card != GARBAGE]), f"{text}:hands"))
    players = []
    for seen in view.players:
        hand = tuple(sorted(islice(dealer, seen.hand_size))) if seen.hand is None else seen.hand
        players.append(Player(hand, seen.stones, seen.dams, seen.garbage))
    # A second shuffle: with one, the garbage that the hands pass over would gather on top.
    below = shuffled(tuple(sorted([*dealer, *garbage])), f"{text}:pile")
    pile = (view.pile_top, *below) if view.pile_top else ()
    return State(
        view.edition, view.to_move, view.row, pile, view.stacks, view.discard, tuple(players)
    )
