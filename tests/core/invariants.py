"""What holds of every state and every action. The machines and the exhaustive checks share it."""

import pickle
from collections import Counter
from functools import cache, lru_cache

import damit
from damit import Build, State, Take
from tests import oracle
from tests.core.tools import refusal_of
from tests.proofs import spec


@cache
def box_of(edition):
    return oracle.read_edition(damit.to_data(edition))


@lru_cache(maxsize=10_000)
def meaning_of(action):
    return oracle.read_action(str(action))


def model_of(table):
    """A state in the specification's terms, or as much of one as a view shows."""
    players = [
        spec.Player(x.hand, x.stones, tuple([(dam.cost, dam.points) for dam in x.dams]), x.garbage)
        for x in table.players
    ]
    return spec.State(
        box_of(table.edition),
        table.to_move,
        tuple([(slot.card, slot.stones) for slot in table.row]),
        table.pile if isinstance(table, State) else tuple(filter(None, [table.pile_top])),
        tuple([(stack.cost, stack.points) for stack in table.stacks]),
        table.discard,
        tuple(players),
    )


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
    played = list((Counter(old.hand) - Counter(new.hand)).elements())
    species = [card[0] for card in played if card != "C"]
    assert played == list(action.cards)
    assert len(set(species)) == len(species)
    assert len(played) <= 7
    assert spec.worth(played) >= new.dams[-1].cost == action.cost
    assert (after.pile, after.row, new.dams[:-1]) == (before.pile, before.row, old.dams)


def check_verdict(state, model, action, legal):
    """The three ways to ask agree with the specification. Returns the reason, or None."""
    reason = damit.why_illegal(state, action)
    assert (reason and (reason, reason.rule)) == spec.refusal(
        model, model.to_move, meaning_of(action)
    )
    assert (action in legal) == (reason is None)
    assert refusal_of(state, action) is reason
    return reason


def check_views(state, model):
    """No view shows a secret: each is exactly what the specification builds."""
    for seat in (None, *range(len(state.players))):
        seen = damit.view(state, seat)
        sizes = seen.pile_size, tuple([player.hand_size for player in seen.players])
        assert (seen.seat, model_of(seen), *sizes) == spec.view(model, seat, False)


def check_round_trips(state, seat, seed):
    """JSON and pickle give an equal state; `determinize` gives a valid one with the same view."""
    text, seen = damit.dumps(state), damit.view(state, seat)
    assert oracle.read_state(damit.to_data(state)) == model_of(state)
    for twin in (damit.loads(text, State), pickle.loads(pickle.dumps(state))):
        assert (twin, hash(twin)) == (state, hash(state))
    guess = damit.determinize(seen, seed=seed)
    check_state(guess)
    assert damit.view(guess, seat) == seen


def check_agreement(state, model):
    """The library and the specification have the same position, scores and winners."""
    assert model_of(state) == model
    assert spec.is_valid(model)
    assert damit.is_over(state) == spec.is_over(model)
    assert list(damit.score(state)) == [damit.Score(*spec.score(x)) for x in model.players]
    assert list(damit.tiebreaks(state)) == [spec.tiebreak(x.hand) for x in model.players]
    assert damit.winners(state) == spec.winners(model)


def events(action, after):
    """The rare things that this step shows, for a run to prove that it met them."""
    if isinstance(action, Take) and action.dispose:
        yield "a disposal"
    if damit.is_over(after):
        yield "end.dams" if isinstance(action, Build) else "end.river"
        if len(damit.winners(after)) > 1:
            yield "a shared win"


EVERY_EVENT = {"a disposal", "a shared win", "end.dams", "end.river"}
