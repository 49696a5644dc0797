"""Scores, and who has won."""

import attrs

from ._cards import Cards
from ._rules import is_over
from ._state import Player, PlayerView, State, View, read_position

STONES_A_POINT = 2


@attrs.frozen
class Score:
    """One seat's points: `total` is `dam_points + stone_points - penalty`."""

    dam_points: int
    stone_points: int
    penalty: int
    total: int


def garbage_penalty(cards: int) -> int:
    """Points lost for this many garbage cards: 1, 3, 6, ... (score.garbage)."""
    return cards * (cards + 1) // 2


def score_of(player: Player | PlayerView) -> Score:
    dam_points = sum(dam.points for dam in player.dams)  # score.dams
    stone_points = player.stones // STONES_A_POINT  # score.stones
    penalty = garbage_penalty(player.garbage)
    return Score(dam_points, stone_points, penalty, dam_points + stone_points - penalty)


def tree_value(hand: Cards) -> int:
    """Every tree counts, and collectors do not (score.tiebreak)."""
    return sum(card.build_value for card in hand if card.species)


def score(state_or_view: State | View) -> tuple[Score, ...]:
    """The scores by seat, at any point of the game. They depend on nothing secret."""
    return tuple(score_of(player) for player in read_position(state_or_view).players)


def tiebreaks(state_or_view: State | View) -> tuple[int | None, ...]:
    """The sum of the tree values in each hand, by seat; None for a hidden hand."""
    hands = [player.hand for player in read_position(state_or_view).players]
    return tuple(None if hand is None else tree_value(hand) for hand in hands)


def winners(state_or_view: State | View) -> tuple[int, ...]:
    """The seats that have won, ascending; none until the game is over."""
    if not is_over(state_or_view):
        return ()
    totals = [each.total for each in score(state_or_view)]
    # Pairs compare by total (score.winner), and then by the trees in hand (score.tiebreak).
    ranks = list(zip(totals, tiebreaks(state_or_view), strict=True))
    best = max(ranks)
    return tuple(seat for seat, rank in enumerate(ranks) if rank == best)  # score.shared
