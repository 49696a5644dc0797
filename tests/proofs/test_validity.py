"""The proofs mean by a valid state what the library does."""

import attrs
import pytest

from damit import Card, Dam, InvalidDataError, Slot, Stack, State, arrange, from_data, to_data

from .samples import CARD_WATCHERS, DAM_WATCHERS, turns
from .validity import dam_claims, river_claims

STATE = arrange(hands=[["A1", "C"], []], built=[[3], []], stones=[8, 0], row_stones=[0, 0, 0, 0])
FIRST, SECOND = STATE.players


def false_claims(state):
    every = [river_claims(state, watches) for watches in CARD_WATCHERS]
    every += [dam_claims(state, watches) for watches in DAM_WATCHERS]
    return {claim for claims in every for claim, holds in claims.items() if not holds}


def with_players(first=FIRST, second=SECOND, **parts):
    return attrs.evolve(STATE, players=(first, second), **parts)


def without_garbage_card(pile):
    place = pile.index(Card.GARBAGE)
    return pile[:place] + pile[place + 1 :]


BROKEN = {
    "river cards are conserved": with_players(pile=STATE.pile[1:]),
    "stones are conserved": with_players(row=(Slot(STATE.row[0].card, 1), *STATE.row[1:])),
    "no count is negative": with_players(
        attrs.evolve(FIRST, stones=9), attrs.evolve(SECOND, stones=-1)
    ),
    "to_move is a seat": with_players(to_move=2),
    "no hand holds garbage": with_players(
        second=attrs.evolve(SECOND, hand=(Card.GARBAGE,)), pile=without_garbage_card(STATE.pile)
    ),
    "dam cards are conserved": with_players(second=attrs.evolve(SECOND, dams=FIRST.dams)),
    "stacks are taken from the top": with_players(
        attrs.evolve(FIRST, dams=(Dam(3, 2),)), stacks=(Stack(3, (4, 3)), *STATE.stacks[1:])
    ),
}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_states_of_a_game_meet_the_assumptions(players):
    for _, _, state in list(turns(players))[::-7]:
        assert false_claims(state) == set()


@pytest.mark.parametrize("claim", BROKEN)
def test_a_state_that_breaks_one_claim_does_not_load(claim):
    assert false_claims(BROKEN[claim]) == {claim}
    with pytest.raises(InvalidDataError):
        from_data(to_data(BROKEN[claim]), State)


def test_a_hand_out_of_order_is_sorted_by_loading():
    state = with_players(attrs.evolve(FIRST, hand=FIRST.hand[::-1]))
    assert false_claims(state) == {"hands and discards are sorted"}
    assert from_data(to_data(state), State) == STATE
