"""Random games, with legal and illegal actions, checked after every step."""

import math
import random

import pytest
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import damit
from damit import PROVISIONAL_2, Build, Reason, Stack, Take
from damit.testing import actions, editions, states
from tests import oracle
from tests.core import invariants
from tests.core.tools import edition, refusal_of
from tests.proofs import spec

EXAMPLES, STEPS = 30, 12  # in a round
FEWEST_ROUNDS, MOST_ROUNDS = 3, 40
# Almost nothing scores here, so that games are short and often end level.
LEVEL = edition(trees={}, collectors=9, garbage=1, stones=1, stacks=[Stack(2, (0, 0))])
BOXES = {"default": st.just(PROVISIONAL_2), "generated": editions(), "level": st.just(LEVEL)}
STARTS = {(origin, box) for origin in ("new game", "position") for box in BOXES} | {
    "2 players",
    "3 players",
    "4 players",
}


class Game(RuleBasedStateMachine):
    """Plays on from a new game or from any position. Subclasses say what to check."""

    def __init__(self, met):
        super().__init__()
        self.met = met

    @initialize(
        data=st.data(),
        players=st.integers(2, 4),
        origin=st.sampled_from(["position", "new game"]),
        box=st.sampled_from(list(BOXES)),
    )
    def start(self, data, players, origin, box):
        chosen = data.draw(BOXES[box])
        if origin == "position":
            self.state = data.draw(states(players=players, edition=chosen))
            self.model = invariants.model_of(self.state)
        else:
            text, first = data.draw(st.text()), data.draw(st.integers(0, players - 1))
            self.state = damit.new_game(players, seed=text, first=first, edition=chosen)
            self.model = oracle.read_state(
                oracle.new_game(damit.to_data(chosen), players, first, text)
            )
        self.met.update([(origin, box), f"{players} players"])

    @rule(data=st.data())
    def play_a_legal_action(self, data):
        over = damit.is_over(self.state)
        self.attempt(data.draw(actions(self.state, legal=not over)))

    @rule(data=st.data())
    def try_any_action(self, data):
        self.attempt(data.draw(actions(self.state)))

    @rule(data=st.data())
    def act_out_of_turn(self, data):
        others = [seat for seat in range(len(self.state.players)) if seat != self.state.to_move]
        seat, action = data.draw(st.sampled_from([None, *others])), data.draw(actions(self.state))
        reason = Reason.GAME_OVER if spec.is_over(self.model) else Reason.NOT_YOUR_TURN
        assert refusal_of(self.state, action, seat=seat) is reason
        assert damit.why_illegal(damit.view(self.state, seat), action) is reason
        self.met.add(reason)

    @rule()
    def try_what_is_narrowly_illegal(self):
        hand = self.state.players[self.state.to_move].hand
        spread = list({card.species or index: card for index, card in enumerate(hand)}.values())
        tries = [Take(position, dispose=True) for position in range(5)]
        for stack in self.state.stacks:
            parts = (hand[:7], spread[:8], spread[:1], [*spread[:6], "O3"])
            tries += [Build(stack.cost, cards) for cards in parts]
        for action in tries:
            if spec.refusal(self.model, self.model.to_move, invariants.meaning_of(action)):
                self.attempt(action)

    @rule(choices=st.integers(0, 99), builds=st.booleans())
    def play_to_the_end(self, choices, builds):
        """A game is longer than Hypothesis has steps. Very long ones go on at the next call."""
        chooser = random.Random(choices)
        for _ in range(76):
            if not (legal := damit.legal_actions(self.state, minimal=builds)):
                break
            self.attempt(
                legal[-1] if builds and isinstance(legal[-1], Build) else chooser.choice(legal)
            )
            self.check()

    def attempt(self, action):
        before, snapshot = self.state, invariants.model_of(self.state)
        reason = invariants.check_verdict(before, self.model, action, damit.legal_actions(before))
        if reason:
            self.met.add(reason)
        else:
            self.state = damit.apply(before, action, seat=before.to_move)
            self.advance(before, action)
            self.met.update(invariants.events(action, self.state))
        assert invariants.model_of(before) == snapshot


class KeepsTheInvariants(Game):
    def advance(self, before, action):
        invariants.check_step(before, action, self.state)
        self.model = invariants.model_of(self.state)

    @invariant()
    def check(self):
        invariants.check_state(self.state)
        invariants.check_views(self.state, self.model)
        viewers = [None, *range(len(self.state.players))]
        turn = self.state.pile_size
        invariants.check_round_trips(self.state, viewers[turn % len(viewers)], seed=turn)


class KeepsInStepWithTheSpecification(Game):
    """After the start, the model's position never comes from the library."""

    def advance(self, before, action):
        self.model = spec.after(self.model, invariants.meaning_of(action))

    @invariant()
    def check(self):
        invariants.check_agreement(self.state, self.model)
        hand = self.model.players[self.model.to_move].hand
        ways = math.prod(1 + len({card for card in hand if card[0] == s}) for s in "ABEMOPW")
        if ways * (1 + hand.count("C")) <= 100:  # the model tries every one, for every cost
            listed = list(map(str, damit.legal_actions(self.state)))
            assert listed == oracle.legal_actions(damit.to_data(self.state))


@pytest.mark.parametrize("machine", [KeepsTheInvariants, KeepsInStepWithTheSpecification])
def test_machine(machine):
    """end.river, end.dams, take.dispose, score.shared, refuse.order

    What Hypothesis draws differs between its releases, so rounds go on until all was met.
    """
    wanted, met = {*STARTS, *invariants.EVERY_EVENT, *Reason}, set()
    for number in range(MOST_ROUNDS):
        if number >= FEWEST_ROUNDS and wanted <= met:
            break
        run_state_machine_as_test(
            seed(number)(lambda: machine(met)),
            settings=settings(max_examples=EXAMPLES, stateful_step_count=STEPS),
        )
    assert wanted - met == set()
