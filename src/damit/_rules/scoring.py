"""Points, and who has won."""

from .._model.cards import Cards
from .._model.constants import STONES_A_POINT
from .._model.state import Player, PlayerView, Score, Table
from .ending import is_over


def score(player: Player | PlayerView) -> Score:
    """A player's points, at any moment of the game.

    Each dam card scores its points (score.dams). Every two stones that the player holds score 1,
    and an odd stone nothing (score.stones). Garbage costs points, so a total may be negative.
    """
    dam_points = sum(dam.points for dam in player.dams)
    stone_points = player.stones // STONES_A_POINT
    penalty = garbage_penalty(player.garbage)
    return Score(dam_points, stone_points, penalty, total=dam_points + stone_points - penalty)


def garbage_penalty(cards: int) -> int:
    """Points lost for this many garbage cards: 1, 3, 6, ... (score.garbage)."""
    return cards * (cards + 1) // 2


def tiebreak(hand: Cards) -> int:
    """The sum of the values of all the trees in a hand. Collectors count 0 (score.tiebreak)."""
    return sum(card.build_value for card in hand if card.species is not None)


def winners(table: Table) -> tuple[int, ...]:
    """The seats that have won, ascending. Nobody has won until the game is over.

    The highest total wins (score.winner). Among those level on it, the highest tie-break wins
    (score.tiebreak), and those who are still level share the win (score.shared).
    """
    if not is_over(table):
        return ()
    # Pairs compare by their first number, and by the second only when the first is level.
    ranks = [(score(player).total, tiebreak(player.hand or ())) for player in table.players]
    best = max(ranks)
    return tuple(seat for seat, rank in enumerate(ranks) if rank == best)
