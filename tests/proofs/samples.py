"""Real positions, for the tests of what the proofs take on trust."""

import random

from damit import Card, Dam, apply, legal_actions, new_game

from .validity import card_watcher, dam_watcher

CARD_WATCHERS = [card_watcher(card) for card in Card]
DAM_WATCHERS = [dam_watcher(Dam(cost, points)) for cost in range(13) for points in range(14)]


def turns(players):
    """Each state of one game, with the action played in it and the state that follows."""
    chooser = random.Random(players)
    state = new_game(players, seed=players)
    while actions := legal_actions(state):
        action = chooser.choice(actions)
        after = apply(state, action)
        yield state, action, after
        state = after
