"""What a seat sees, and states that could lie behind it."""

from collections import Counter
from itertools import islice
from typing import SupportsIndex

from ._cards import GARBAGE, Card
from ._reading import at, flag, instance
from ._rules import is_over
from ._setup import read_seed, shuffled
from ._state import Player, PlayerView, State, View, read_seat
from ._validity import cards_shown


def view(state: State, seat: SupportsIndex | None, *, open_hands: bool = False) -> View:
    """What a seat sees; `seat=None` is a spectator. With `open_hands`, every hand shows."""
    at("state", instance(State), state)
    viewer = read_seat(seat, state)
    all_show = at("open_hands", flag, open_hands) or is_over(state)  # view.hands
    # Built up from what is public (view.table), so that a new secret cannot leak by default.
    return View(
        edition=state.edition,
        seat=viewer,
        to_move=state.to_move,
        row=state.row,
        pile_top=state.pile_top,
        pile_size=state.pile_size,
        stacks=state.stacks,
        discard=state.discard,
        players=tuple(
            _player_view(player, all_show or each == viewer)
            for each, player in enumerate(state.players)
        ),
    )


def _player_view(player: Player, shows: bool) -> PlayerView:
    hand = player.hand if shows else None
    return PlayerView(hand, len(player.hand), player.stones, player.dams, player.garbage)


def unseen(view: View) -> tuple[Card, ...]:
    """The cards that the view does not show, sorted."""
    at("view", instance(View), view)
    return tuple((Counter(view.edition.cards) - cards_shown(view)).elements())


def determinize(view: View, *, seed: str | SupportsIndex) -> State:
    """A state that has this view, with the unseen cards dealt uniformly.

    The same view and seed give the same state, in every release.
    """
    cards = unseen(view)
    text = at("seed", read_seed, seed)
    garbage = [GARBAGE] * cards.count(GARBAGE)
    dealer = iter(shuffled([card for card in cards if card != GARBAGE], f"{text}:hands"))
    players = []
    for seen in view.players:
        hand = tuple(sorted(islice(dealer, seen.hand_size))) if seen.hand is None else seen.hand
        players.append(Player(hand, seen.stones, seen.dams, seen.garbage))
    # A second shuffle: with one, the garbage that the hands pass over would gather on top.
    below = shuffled(sorted([*dealer, *garbage]), f"{text}:pile")
    pile = (view.pile_top, *below) if view.pile_top else ()
    return State(
        view.edition, view.to_move, view.row, pile, view.stacks, view.discard, tuple(players)
    )
