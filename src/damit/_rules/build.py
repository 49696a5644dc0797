"""Building a dam."""

from .._model.actions import Build
from .._model.cards import Cards, with_cards, without_cards
from .._model.constants import MOST_IN_A_DAM
from .._model.edition import Stack
from .._model.errors import Reason
from .._model.state import Dam, Player, State, Table
from .._model.value import unchecked
from .seats import next_seat, with_mover


def why_not_build(table: Table, action: Build) -> Reason | None:
    """Why the player to move may not make this build, or None.

    The player names the cost of a stack that still has a card (build.stack), and plays cards that
    are worth that cost or more. The excess is lost, and cards that are not needed may be played
    (build.value).
    """
    stack = stack_costing(table.stacks, action.cost)
    if stack is None:
        return Reason.NO_SUCH_DAM
    if not stack.points:
        return Reason.STACK_EMPTY
    reason = why_not_play(table.players[table.to_move].hand or (), action.cards)
    if reason is not None:
        return reason
    if value_of(action.cards) < action.cost:
        return Reason.VALUE_TOO_LOW
    return None


def why_not_play(hand: Cards, cards: Cards) -> Reason | None:
    """Why these cards cannot go from this hand into one dam, or None.

    The hand must hold every card, as often as it is played (build.cards). No two trees may be of
    one species, whatever their values (build.species). A collector has no species, so several may
    be played, with or without trees (build.collector). A dam has at most seven cards (build.size).
    """
    for card in cards:
        if cards.count(card) > hand.count(card):
            return Reason.CARDS_NOT_IN_HAND
    species = [card.species for card in cards if card.species is not None]
    if len(set(species)) < len(species):
        return Reason.DUPLICATE_SPECIES
    if len(cards) > MOST_IN_A_DAM:
        return Reason.TOO_MANY_CARDS
    return None


def value_of(cards: Cards) -> int:
    """What cards are worth in a dam: a tree its value, and a collector 2 (build.collector)."""
    value = 0
    for card in cards:
        value += card.build_value
    return value


def stack_costing(stacks: tuple[Stack, ...], cost: int) -> Stack | None:
    """The stack with this cost, empty or not. No two stacks have the same cost (box.dams)."""
    for stack in stacks:
        if stack.cost == cost:
            return stack
    return None


def build(state: State, action: Build) -> State:
    """The state after a legal build.

    The stack's top card goes to the player's scoring pile, and the cards played are discarded. The
    river and the stones do not change (build.reward).
    """
    dam, stacks = win_top_card(state.stacks, action.cost)
    discard = with_cards(state.discard, action.cards)

    player = state.players[state.to_move]
    hand = without_cards(player.hand, action.cards)
    players = with_mover(state, Player(hand, player.stones, (*player.dams, dam), player.garbage))
    return unchecked(
        State,
        edition=state.edition,
        to_move=next_seat(state),
        row=state.row,
        pile=state.pile,
        stacks=stacks,
        discard=discard,
        players=players,
    )


def win_top_card(stacks: tuple[Stack, ...], cost: int) -> tuple[Dam, tuple[Stack, ...]]:
    """The top card of the stack with this cost, and the stacks without it (build.reward)."""
    after = []
    for stack in stacks:
        if stack.cost == cost:
            dam = Dam(cost, stack.points[0])
            after.append(Stack(cost, stack.points[1:]))
        else:
            after.append(stack)
    return dam, tuple(after)
