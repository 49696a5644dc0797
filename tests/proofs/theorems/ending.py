"""When a game is over, that it can go on until then, and how long that takes."""

from damit import PROVISIONAL, Reason, Stack, State, Take, _rules, is_over, why_illegal

from ..lemmas import Fault, proved, replaced, returning
from ..standins import Deck, Opaque
from ..states import STACKS, any_river_state, watch_any_card
from ..unknowns import assume, boolean, integer, one_of


def _is_over(pile_size, dams_left):
    """The rules of the end (end.river, end.dams)."""
    return (pile_size == 0) | (dams_left == 0)


def _any_size():
    return Deck(Opaque(), Opaque(), integer(0), top=())


@proved(Fault("the pile or the stacks ran out", "_rules.py", "view.stacks:", "view.stacks[1:]:"))
def the_end():
    pile, stacks = _any_size(), tuple(Stack(Opaque(), _any_size()) for _ in range(one_of(STACKS)))
    state = State(Opaque(), Opaque(), Opaque(), pile, stacks, Opaque(), Opaque())
    over = _is_over(pile.size, sum(stack.points.size for stack in stacks))
    return {"the pile or the stacks ran out": is_over(state) == over}


@proved(Fault("position 0 is free", "_taking.py", "if stones < action", "if stones <= action"))
def a_game_that_is_not_over_has_a_legal_action():
    state, over = any_river_state(watch_any_card()), boolean()
    with replaced(_rules, is_over=returning(over)):
        reason = why_illegal(state, Take(0))
    return {"position 0 is free": reason is (Reason.GAME_OVER if over else None)}


@proved(Fault("it is at most the 76th", "_edition.py", "garbage=12", "garbage=13"))
def a_default_game_ends_within_76_actions():
    # `starting` proves these sizes of a new game; `taking` and `building`, that each action uses
    # up one pile card or one dam card.
    takes, builds = integer(0), integer(0)
    pile_size = len(PROVISIONAL.cards) - 4 - takes
    dams_left = sum(len(stack.points) for stack in PROVISIONAL.stacks) - builds
    assume(all([pile_size >= 0, dams_left >= 0, not _is_over(pile_size, dams_left)]))
    next_action = takes + builds + 1
    return {"it is at most the 76th": next_action <= 76}
