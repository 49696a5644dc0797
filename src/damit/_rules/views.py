"""What each seat sees."""

from .._model.state import Player, PlayerView, State, View
from .._model.value import unchecked
from .ending import is_over


def view(state: State, seat: int | None, open_hands: bool) -> View:
    """What a seat sees. The seat None is a spectator.

    Everyone sees the river, the stones, the stacks, the scoring piles, the discards, and the sizes
    of the pile and of each hand. Nobody sees below the pile's top card (view.table). A player sees
    only their own hand until the game is over, and then all hands show. Every card is taken face
    up, so a perfect memory knows every hand: `open_hands` shows them throughout (view.hands).
    """
    all_hands_show = open_hands or is_over(state)
    players = [
        player_view(player, hand_shows=all_hands_show or each == seat)
        for each, player in enumerate(state.players)
    ]
    return unchecked(
        View,
        edition=state.edition,
        seat=seat,
        to_move=state.to_move,
        row=state.row,
        pile_top=state.pile_top,
        pile_size=state.pile_size,
        stacks=state.stacks,
        discard=state.discard,
        players=tuple(players),
    )


def player_view(player: Player, hand_shows: bool) -> PlayerView:
    """A hidden hand is None, even when it is empty (view.hands)."""
    hand = player.hand if hand_shows else None
    return PlayerView(hand, len(player.hand), player.stones, player.dams, player.garbage)
