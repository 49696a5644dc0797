"""Scenes of taking a card. They are picked from games in which nobody builds."""

from collections.abc import Iterator
from random import Random

import damit
from damit import Action, Edition, Reason, State, Take

from ..._model.cards import COLLECTOR, GARBAGE
from ..._model.constants import MOST_IN_A_DAM, ROW_SIZE
from .._random_games import TAKES, move
from .._rules_in_play import destination_rule
from .scene import SEATINGS, Scene, looking, trying

_GAMES, _TURNS = 18, 40


def scenes(edition: Edition) -> Iterator[Scene]:
    """The games go a turn at a time together, so each kind of take is shown as early as can be."""
    rng = Random("takes")
    games: list[tuple[State, list[Action], State]] = []
    for number in range(_GAMES):
        players, first = SEATINGS[number % len(SEATINGS)]
        start = damit.new_game(players, seed=f"takes {number}", first=first, edition=edition)
        games.append((start, [], start))
    shown: set[str] = set()
    for _ in range(_TURNS):
        for number, (start, actions, state) in enumerate(games):
            if damit.is_over(state):
                continue
            for take in TAKES:
                for name, about in _kinds(state, take):
                    if name not in shown:
                        shown.add(name)
                        requests = trying(start, actions, state, take)
                        yield Scene(name, about, requests | looking(state, "legal_actions"))
            action = move(state, 0, rng)
            games[number] = start, [*actions, action], damit.apply(state, action)


def _kinds(state: State, take: Take) -> Iterator[tuple[str, str]]:
    """Each way in which this take is worth showing, as a name and a description."""
    if reason := damit.why_illegal(state, take):
        return _refused_kinds(state, take, reason)
    return _legal_kinds(state, take)


def _refused_kinds(state: State, take: Take, reason: Reason) -> Iterator[tuple[str, str]]:
    player, position = state.players[state.to_move], take.position
    slot = state.river[position]
    if not take.dispose:
        if player.stones == position - 1:
            yield f"take.price/{position} one short", f"position {position} costs {position}"
            if slot.stones:
                yield f"take.price/{position} on credit", "the stones on a card cannot pay for it"
        return
    applies = {
        Reason.NOT_ENOUGH_STONES: player.stones < position,
        Reason.NOT_GARBAGE: slot.card != GARBAGE,
        Reason.NO_COLLECTOR: COLLECTOR not in player.hand,
    }
    reasons = [each.value for each in applies if applies[each]]
    if len(reasons) > 1:
        yield f"refuse.order/{'+'.join(reasons)}", f"these apply: {', '.join(reasons)}"
    else:
        yield f"{reason.rule}/{position} dispose {reason}", f"a disposal is refused: {reason}"
        if position - slot.stones <= player.stones < position:
            yield "take.price/dispose on credit", "the stones on garbage cannot pay for it"


def _legal_kinds(state: State, take: Take) -> Iterator[tuple[str, str]]:
    player, position = state.players[state.to_move], take.position
    slot, rule = state.river[position], destination_rule(state, take)
    card = slot.card
    if take.dispose:
        what = "disposed garbage"
        if player.hand.count(COLLECTOR) > 1:
            yield "take.dispose/two collectors", "only one collector is discarded"
        if player.garbage:
            yield "take.dispose/garbage kept before", "earlier garbage stays"
    elif card == GARBAGE:
        what = "garbage"
        if COLLECTOR in player.hand:
            yield f"take.dispose/{position} declined", "disposing is a choice"
        if player.garbage:
            yield "take.garbage/again", "garbage adds up"
    else:
        what = "collector" if card == COLLECTOR else "tree"
        yield f"take.hand/{card}", f"{card} goes into the hand"
        if card in player.hand:
            yield f"take.hand/twin {what}", "a hand may hold a card twice"
        elif card.species and card.species in [held.species for held in player.hand]:
            yield "take.hand/same species", "a hand may hold several trees of a species"
        if len(player.hand) >= MOST_IN_A_DAM:
            yield f"take.hand/onto {min(len(player.hand), 12)} cards", "a hand has no limit"
        if card == COLLECTOR and player.garbage:
            yield "take.garbage/for good", "a later collector does not undo garbage"
    yield f"{rule}/{what} at {position}", f"{what} is taken from position {position}"
    if position and player.stones == position:
        yield f"take.price/{position} exactly", "the last stone may be paid"
    if any(passed.stones for passed in state.row[:position]):
        yield f"take.price/{position} adds up", "a stone is added to those that a card has"
    if slot.stones:
        yield f"take.stones/{what}", "the stones on any card are gained"
        yield f"take.stones/{min(slot.stones, 2)} at {position}", "all its stones are gained"
    if any(behind.stones for behind in state.row[position + 1 :]):
        yield f"take.refill/{position} with stones behind", "stones move up with their card"
    if card in [before.card for before in state.row[:position]]:
        yield f"take.refill/{position} behind a twin", "the card at the position goes, not its twin"
    if position == ROW_SIZE and any(each.stones for each in state.row):
        yield "take.refill/the row stays", "the row stays when the pile's top card is taken"
    seats = len(state.players)
    yield f"turn.order/take by {state.to_move} of {seats}", "the turn goes to the next seat"
    if not state.players[(state.to_move + 1) % seats].stones:
        yield "turn.order/to a seat with no stones", "no seat is skipped"
