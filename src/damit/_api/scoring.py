"""Scores, tie-breaks and winners."""

from .._model.state import Score, State, View
from .._rules import scoring
from .arguments import read_table


def score(state_or_view: State | View) -> tuple[Score, ...]:
    """The scores, at any moment of the game. They depend on nothing secret.

    Args:
        state_or_view: A state, or any seat's view.

    Returns:
        A `Score` for each seat.

    Raises:
        InvalidDataError: The argument is of the wrong type.

    >>> damit.score(damit.arrange(built=[[7], []], garbage=[2, 0]))[0]
    Score(dam_points=11, stone_points=2, penalty=3, total=10)
    """
    return tuple([scoring.score(player) for player in read_table(state_or_view).players])


def tiebreaks(state_or_view: State | View) -> tuple[int | None, ...]:
    """What decides between players who are level on points.

    Args:
        state_or_view: A state, or any seat's view.

    Returns:
        For each seat, the values of the trees in its hand, added up; None if the hand is hidden.

    Raises:
        InvalidDataError: The argument is of the wrong type.

    >>> state = damit.arrange(hands=[["O1", "O3", "C"], ["B2"]])
    >>> damit.tiebreaks(state), damit.tiebreaks(damit.view(state, 0))
    ((4, 2), (4, None))
    """
    hands = [player.hand for player in read_table(state_or_view).players]
    return tuple([None if hand is None else scoring.tiebreak(hand) for hand in hands])


def winners(state_or_view: State | View) -> tuple[int, ...]:
    """Who has won.

    Args:
        state_or_view: A state, or any seat's view.

    Returns:
        The winning seats, ascending: several for a shared win, and none until the game is over.

    Raises:
        InvalidDataError: The argument is of the wrong type.

    >>> damit.winners(damit.arrange(built=[[], [3]], pile=[]))
    (1,)
    """
    return scoring.winners(read_table(state_or_view))
