"""Three things that hold at every moment of every game, checked by a Hypothesis state machine.

It plays games with any legal actions, and checks each invariant after every step. The proofs show
the same for all games, and tests/core/test_machines.py checks much more.
"""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import damit

BOX = Counter([species + value for species in "ABEMOPW" for value in "112233"] + ["C", "G"] * 12)


class Game(RuleBasedStateMachine):
    @initialize(players=st.integers(2, 4), seed=st.integers())
    def deal(self, players, seed):
        self.state = damit.new_game(players, seed=seed)
        self.dams = []  # the cards of each dam built

    @rule(data=st.data())
    def play_a_legal_action(self, data):
        if actions := damit.legal_actions(self.state):
            self.play(actions[data.draw(st.integers(0, len(actions) - 1))])

    @precondition(lambda self: not damit.is_over(self.state))
    @rule(position=st.integers(0, 4), dispose=st.booleans())
    def try_any_take(self, position, dispose):
        self.play(damit.Take(position, dispose))

    @rule(stack=st.sampled_from(damit.PROVISIONAL.stacks))
    def try_to_build_with_the_whole_hand(self, stack):
        self.play(damit.Build(stack.cost, self.state.players[self.state.to_move].hand[:7]))

    def play(self, action):
        try:
            self.state = damit.apply(self.state, action)
        except damit.IllegalActionError:
            return
        if isinstance(action, damit.Build):
            self.dams.append(action.cards)

    @invariant()
    def the_66_cards_are_conserved(self):
        cards = [slot.card for slot in self.state.row] + [*self.state.pile, *self.state.discard]
        for player in self.state.players:
            cards += [*player.hand, *["G"] * player.garbage]
        assert len(cards) == 66
        assert Counter(cards) == BOX

    @invariant()
    def a_dam_has_one_tree_of_a_species(self):
        for cards in self.dams:
            species = [card[0] for card in cards if card != "C"]
            assert len(species) == len(set(species))

    @invariant()
    def the_garbage_penalty_is_triangular(self):
        for player, score in zip(self.state.players, damit.score(self.state), strict=True):
            assert score.penalty == sum(range(1, player.garbage + 1))


TestGame = Game.TestCase
TestGame.settings = settings(max_examples=30, stateful_step_count=150)
