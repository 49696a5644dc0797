"""Refusals in words. Nothing here decides what is legal."""

from collections import Counter
from itertools import pairwise

from ._actions import Action, Build, Take
from ._building import MOST_IN_A_DAM, same_species, value_of
from ._cards import SPECIES
from ._errors import IllegalActionError, Reason
from ._state import State
from ._taking import card_at


def refusal(state: State, action: Action, reason: Reason) -> IllegalActionError:
    """An error that says what was tried, what is wrong, and the rule."""
    if reason == Reason.GAME_OVER:
        wrong = "the game is over"
    elif reason == Reason.NOT_YOUR_TURN:
        wrong = f"it is seat {state.to_move}'s turn"
    elif isinstance(action, Take):
        wrong = _wrong_take(state, action, reason)
    else:
        wrong = _wrong_build(state, action, reason)
    if isinstance(action, Take):
        tried = f"take {action.position}{' and dispose of it' * action.dispose}"
    else:
        tried = f"build {action.cost} with {' '.join(action.cards) or 'no cards'}"
    return IllegalActionError(f"cannot {tried}: {wrong} ({reason.rule})", reason)


def _wrong_take(state: State, action: Take, reason: Reason) -> str:
    if reason == Reason.NOT_ENOUGH_STONES:
        price = f"{action.position} stone{'s' * (action.position > 1)}"
        return f"it costs {price} and the player has {state.players[state.to_move].stones}"
    if reason == Reason.NOT_GARBAGE:
        return f"{card_at(state, action.position)} is not garbage"
    return "the hand has no collector"


def _wrong_build(state: State, action: Build, reason: Reason) -> str:
    cards = action.cards
    if reason == Reason.NO_SUCH_DAM:
        return f"the stacks cost {', '.join(str(stack.cost) for stack in state.stacks)}"
    if reason == Reason.STACK_EMPTY:
        return "that stack is empty"
    if reason == Reason.CARDS_NOT_IN_HAND:
        lacking = Counter(cards) - Counter(state.players[state.to_move].hand)
        return f"the hand is short of {' '.join(lacking.elements())}"
    if reason == Reason.DUPLICATE_SPECIES:
        name = next(SPECIES[one[0]] for one, other in pairwise(cards) if same_species(one, other))
        return f"two {name}{'es' if name.endswith('ch') else 's'}"
    if reason == Reason.TOO_MANY_CARDS:
        return f"{len(cards)} cards, and a dam has at most {MOST_IN_A_DAM}"
    return f"the values add up to only {value_of(cards)}"
