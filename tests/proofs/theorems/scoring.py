"""The penalty, the totals, and who wins."""

from damit import Dam, Player, Score, State, _scoring, score, tiebreaks, winners

from ..lemmas import Fault, proved, replaced, returning
from ..standins import Opaque
from ..states import PLAYERS, player_with
from ..unknowns import implies, integer, one_of


def _table(*players):
    return State(Opaque(), Opaque(), Opaque(), Opaque(), Opaque(), Opaque(), players)


@proved(
    Fault("no cards cost nothing", "_scoring.py", "(cards + 1) // 2", "(cards + 1) // 2 + 1"),
    Fault("the nth card costs n", "_scoring.py", "(cards + 1) // 2", "(cards - 1) // 2"),
)
def the_penalty():
    n = integer(1)
    players = [Player(Opaque(), integer(0), (), garbage) for garbage in (0, n - 1, n)]
    none, fewer, more = (each.penalty for each in score(_table(*players)))
    return {"no cards cost nothing": none == 0, "the nth card costs n": more - fewer == n}


@proved(Fault("it is dams and stones less the penalty", "_scoring.py", "- penalty)", "+ penalty)"))
def the_total():
    points = [integer() for _ in range(one_of(range(16)))]
    pairs, odd_stone, penalty = integer(0), integer(0, 1), integer()
    dams = tuple(Dam(Opaque(), each) for each in points)
    with replaced(_scoring, garbage_penalty=returning(penalty)):
        (result,) = score(_table(player_with(stones=2 * pairs + odd_stone, dams=dams)))
    return {"it is dams and stones less the penalty": result.total == sum(points) + pairs - penalty}


@proved(
    Fault("there is a winner", "_scoring.py", "if rank == best", "if rank > best"),
    Fault("nobody beats a winner", "_scoring.py", "max(ranks)", "max(ranks[1:])"),
    Fault("nobody beats a winner", "_scoring.py", "if rank == best", "if rank[0] == best[0]"),
    Fault("whoever is unbeaten wins", "_scoring.py", "rank == best)", "rank == best)[:1]"),
)
def a_finished_game_has_the_right_winners():
    # Whatever the totals and the tie-breaks are, and so however they are worked out.
    state = _table(*(player_with() for _ in range(one_of(PLAYERS))))
    scores = {id(each): Score(Opaque(), Opaque(), Opaque(), integer()) for each in state.players}
    trees = {id(each.hand): integer() for each in state.players}
    with replaced(
        _scoring,
        is_over=returning(True),
        score_of=lambda player: scores[id(player)],
        tree_value=lambda hand: trees[id(hand)],
    ):
        won = winners(state)
        totals, ties = [each.total for each in score(state)], tiebreaks(state)
    seats = range(len(state.players))

    def beats(one, other):
        level = totals[one] == totals[other]
        return (totals[one] > totals[other]) | (level & (ties[one] > ties[other]))

    unbeaten = [not any(beats(rival, seat) for rival in seats) for seat in seats]
    return {
        "there is a winner": len(won) > 0 and set(won) <= set(seats),
        "nobody beats a winner": all(unbeaten[seat] for seat in won),
        "whoever is unbeaten wins": all(implies(unbeaten[seat], seat in won) for seat in seats),
    }
