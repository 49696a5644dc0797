"""Visits every reachable state of a small edition, over all deck orders."""

from collections import Counter
from itertools import combinations

import damit
from damit import Build, Edition, Stack, Take
from tests.core import invariants
from tests.proofs import spec

ROUND_TRIP_EVERY = 50  # a round trip costs as much as all the other checks of ten states
TAKES = [Take(position, dispose) for position in range(5) for dispose in (False, True)]


def small(cards, stones, stacks):
    cards = cards.split()
    return Edition(
        name=" ".join(cards),
        trees={s: [int(card[1]) for card in cards if card[0] == s] for s in "ABEMOPW"},
        collectors=cards.count("C"),
        garbage=cards.count("G"),
        stones=stones,
        stacks=[Stack(cost, points) for cost, points in stacks.items()],
    )


def orders(cards):
    """Each different order of these cards, once."""
    if not cards:
        yield ()
    for card in sorted(set(cards)):
        place = cards.index(card)
        for rest in orders(cards[:place] + cards[place + 1 :]):
            yield (card, *rest)


def attempts(state, builds):
    """Every take, every part of the hand for every stack, and two builds that cannot be.

    The legal ones among them are in the order of `legal_actions`.
    """
    hand = state.players[state.to_move].hand
    if hand not in builds:
        costs = [stack.cost for stack in state.stacks]
        parts = {part for size in range(len(hand) + 1) for part in combinations(hand, size)}
        builds[hand] = [Build(cost, part) for cost in costs for part in sorted(parts)]
        builds[hand] += [Build(99, hand), Build(costs[0], [*hand, "C"])]
    return TAKES + builds[hand]


def explore(edition, players):
    """Checks every state and every action, with seat 0 first. Returns a count of what was met."""
    met, builds = Counter(), {}
    box = invariants.box_of(edition)
    # Each action uses up one card, so no state can be in two layers.
    layer = {
        damit.new_game(players, deck=deck, edition=edition): spec.new_game(box, players, 0, deck)
        for deck in orders(edition.cards)
    }
    met["deck orders"] = len(layer)
    while layer:
        following = {}
        while layer:
            state, model = layer.popitem()
            invariants.check_state(state)
            invariants.check_agreement(state, model)
            invariants.check_views(state, model)
            if met["states"] % ROUND_TRIP_EVERY == 0:
                invariants.check_round_trips(state, state.to_move, seed=met["states"])
            met["states"] += 1

            legal, allowed = damit.legal_actions(state), []
            for action in attempts(state, builds) if legal else TAKES[:1]:
                if reason := invariants.check_verdict(state, model, action, legal):
                    met[reason] += 1
                    continue
                allowed.append(action)
                after = damit.apply(state, action)
                expected = spec.after(model, invariants.meaning_of(action))
                invariants.check_step(state, action, after)
                # A new state is compared with the model in its own turn, and a known one here.
                assert following.setdefault(after, expected) == expected
                met.update(["actions", *invariants.events(action, after)])
            assert list(legal) == allowed
        layer = following
    return met
