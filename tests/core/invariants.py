"""What holds of every state and every action. The machines and the exhaustive checks share it."""

import pickle
from functools import cache

import damit
from damit import Build, State, Take
from tests import naive
from tests.core.tools import refusal_of

edition_data = cache(damit.to_data)


def as_data(table):
    """Equal to `to_data` of a state or a view, and ten times as fast."""
    data = {
        "edition": edition_data(table.edition),
        "to_move": table.to_move,
        "row": [{"card": slot.card, "stones": slot.stones} for slot in table.row],
        "stacks": [{"cost": stack.cost, "points": list(stack.points)} for stack in table.stacks],
        "discard": list(table.discard),
        "players": [
            {
                "hand": None if player.hand is None else list(player.hand),
                "stones": player.stones,
                "dams": [{"cost": dam.cost, "points": dam.points} for dam in player.dams],
                "garbage": player.garbage,
            }
            for player in table.players
        ],
    }
    if isinstance(table, State):
        data.update(format="damit-state/1", pile=list(table.pile))
    else:
        data.update(format="damit-view/1", seat=table.seat)
        data.update(pile_top=table.pile_top, pile_size=table.pile_size)
        for each, player in zip(data["players"], table.players, strict=True):
            each["hand_size"] = player.hand_size
    return data


def check_state(state):
    """Everything is conserved, the penalty is triangular, and there is a move or a winner."""
    edition, players = state.edition, state.players
    held = [card for player in players for card in player.hand]
    cards = [slot.card for slot in state.row] + held + [*state.pile, *state.discard]
    assert sorted(cards + ["G"] * sum(player.garbage for player in players)) == list(edition.cards)
    assert "G" not in held
    assert len(state.row) == 4
    assert 0 <= state.to_move < len(players)

    stones = [holder.stones for holder in players + state.row]
    assert sum(stones) == len(players) * edition.stones
    assert min(stones) >= 0

    dams = [dam for player in players for dam in player.dams]
    for full, stack in zip(edition.stacks, state.stacks, strict=True):
        won = sorted([dam.points for dam in dams if dam.cost == full.cost], reverse=True)
        assert (stack.cost, (*won, *stack.points)) == (full.cost, full.points)

    for player, score in zip(players, damit.score(state), strict=True):
        assert score.penalty == sum(range(player.garbage + 1))
    assert damit.is_over(state) == bool(damit.winners(state)) != bool(damit.legal_actions(state))


def check_step(before, action, after):
    """An action changes only its player and uses up one card, and a dam obeys the rules."""
    seat = before.to_move
    assert after.to_move == (seat + 1) % len(before.players)
    assert after.players[:seat] == before.players[:seat]
    assert after.players[seat + 1 :] == before.players[seat + 1 :]
    old, new = before.players[seat], after.players[seat]
    if isinstance(action, Take):
        assert (after.pile, after.stacks, new.dams) == (before.pile[1:], before.stacks, old.dams)
        return
    played = naive.without(old.hand, new.hand)
    species = [card[0] for card in played if card != "C"]
    assert played == list(action.cards)
    assert len(set(species)) == len(species)
    assert len(played) <= 7
    assert sum(map(naive.build_value, played)) >= new.dams[-1].cost == action.cost
    assert (after.pile, after.row, new.dams[:-1]) == (before.pile, before.row, old.dams)


def check_verdict(state, data, action, legal):
    """The three ways to ask agree with the naive model. Returns the reason to refuse, or None."""
    reason = damit.why_illegal(state, action)
    assert reason == naive.why_illegal(data, str(action))
    assert (action in legal) == (reason is None)
    assert refusal_of(state, action) is reason
    return reason


def check_views(state, data):
    """No view shows a secret: each is exactly what the naive model builds."""
    for seat in (None, *range(len(state.players))):
        assert as_data(damit.view(state, seat)) == naive.view(data, seat, False)


def check_round_trips(state, seat, seed):
    """JSON and pickle give an equal state; `determinize` gives a valid one with the same view."""
    text, seen = damit.dumps(state), damit.view(state, seat)
    assert damit.to_data(state) == as_data(state)
    for twin in (damit.loads(text, State), pickle.loads(pickle.dumps(state))):
        assert (twin, hash(twin)) == (state, hash(state))
    guess = damit.determinize(seen, seed=seed)
    check_state(guess)
    assert damit.view(guess, seat) == seen


def check_agreement(state, data):
    """The library and the naive model have the same position, scores and winners."""
    assert as_data(state) == data
    assert naive.problems(data) == []
    expected = naive.score(data)
    assert damit.is_over(state) == expected["over"]
    assert list(damit.score(state)) == [damit.Score(**each) for each in expected["scores"]]
    assert list(damit.tiebreaks(state)) == expected["tiebreaks"]
    assert list(damit.winners(state)) == expected["winners"]


def events(action, after):
    """The rare things that this step shows, for a run to prove that it met them."""
    if isinstance(action, Take) and action.dispose:
        yield "a disposal"
    if damit.is_over(after):
        yield "end.dams" if isinstance(action, Build) else "end.river"
        if len(damit.winners(after)) > 1:
            yield "a shared win"


EVERY_EVENT = {"a disposal", "a shared win", "end.dams", "end.river"}
