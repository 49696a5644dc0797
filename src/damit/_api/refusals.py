"""Refusals in words. Nothing here decides what is legal."""

from .._model.actions import Action, Build, Take
from .._model.cards import SPECIES, Card, Cards
from .._model.constants import MOST_IN_A_DAM
from .._model.errors import IllegalActionError, Reason
from .._model.state import State
from .._rules.build import value_of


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
    if isinstance(action, Build):
        tried = f"build {action.cost} with {' '.join(action.cards) or 'no cards'}"
    elif action.dispose:
        tried = f"take {action.position} and dispose of it"
    else:
        tried = f"take {action.position}"
    return IllegalActionError(f"cannot {tried}: {wrong} ({reason.rule})", reason)


def _wrong_take(state: State, action: Take, reason: Reason) -> str:
    if reason == Reason.NOT_ENOUGH_STONES:
        price = "1 stone" if action.position == 1 else f"{action.position} stones"
        return f"it costs {price} and the player has {state.players[state.to_move].stones}"
    if reason == Reason.NOT_GARBAGE:
        return f"{state.river[action.position].card} is not garbage"
    return "the hand has no collector"


def _wrong_build(state: State, action: Build, reason: Reason) -> str:
    if reason == Reason.NO_SUCH_DAM:
        return f"the stacks cost {', '.join([str(stack.cost) for stack in state.stacks])}"
    if reason == Reason.STACK_EMPTY:
        return "that stack is empty"
    if reason == Reason.VALUE_TOO_LOW:
        return f"the values add up to only {value_of(action.cards)}"
    return wrong_cards(state.players[state.to_move].hand, action.cards, reason)


def wrong_cards(hand: Cards, cards: Cards, reason: Reason) -> str:
    """The words for a reason that `why_not_play` gave."""
    if reason == Reason.CARDS_NOT_IN_HAND:
        lacking = [x for card in Card for x in [card] * (cards.count(card) - hand.count(card))]
        return f"the hand is short of {' '.join(lacking)}"
    species = [card.species for card in cards]
    for letter, name in SPECIES.items():
        if species.count(letter) > 1:
            return f"two {name}es" if name.endswith("ch") else f"two {name}s"
    return f"{len(cards)} cards, and a dam has at most {MOST_IN_A_DAM}"
