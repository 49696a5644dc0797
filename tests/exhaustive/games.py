"""Visits every reachable state of a small edition, over all deck orders."""

from collections import Counter
from itertools import combinations

import damit
from damit import Build, Edition, Stack, Take
from tests import naive
from tests.core import invariants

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
        for rest in orders(naive.without(cards, [card])):
            yield (card, *rest)


def attempts(state, builds):
    """Every take, every part of the hand for every stack, and two builds that cannot be."""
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
    box = damit.to_data(edition)
    # Each action uses up one card, so no state can be in two layers.
    layer = {
        damit.new_game(players, deck=deck, edition=edition): naive.new_game(
            box, players, 0, deck=deck
        )
        for deck in orders(edition.cards)
    }
    met["deck orders"] = len(layer)
    while layer:
        following = {}
        while layer:
            state, data = layer.popitem()
            invariants.check_state(state)
            invariants.check_agreement(state, data)
            invariants.check_views(state, data)
            if met["states"] % ROUND_TRIP_EVERY == 0:
                invariants.check_round_trips(state, state.to_move, seed=met["states"])
            met["states"] += 1

            legal = damit.legal_actions(state)
            assert list(map(str, legal)) == naive.legal_actions(data)
            for action in attempts(state, builds) if legal else TAKES[:1]:
                if reason := invariants.check_verdict(state, data, action, legal):
                    met[reason] += 1
                    continue
                after, expected = damit.apply(state, action), naive.apply(data, str(action))
                invariants.check_step(state, action, after)
                # A new state is compared with the model in its own turn, and a known one here.
                assert following.setdefault(after, expected) == expected
                met.update(["actions", *invariants.events(action, after)])
        layer = following
    return met
