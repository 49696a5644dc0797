"""What users do around a step. Each function does a batch, and returns the seconds a call."""

import json
from time import perf_counter

import attrs

import damit

DOCUMENTS = 200  # in a batch


def timed_calls(arguments, call):
    start = perf_counter()
    for each in arguments:
        call(*each)
    return (perf_counter() - start) / len(arguments)


def random_turns(rng, count):
    """At least this many states from random games of three, each with the action made in it."""
    turns = []
    while len(turns) < count:
        state = damit.new_game(3, seed=rng.getrandbits(64))
        while actions := damit.legal_actions(state):
            turns.append((state, rng.choice(actions)))
            state = damit.apply(*turns[-1])
    return turns


def states_to_store(rng):
    """Each is in an edition of its own, so that remembering an edition would not help."""
    return [
        attrs.evolve(state, edition=attrs.evolve(state.edition, name=f"{rng.getrandbits(52):x}"))
        for state, _ in random_turns(rng, DOCUMENTS)
    ]


def loads(rng):
    texts = [(damit.dumps(state), damit.State) for state in states_to_store(rng)]
    return timed_calls(texts, damit.loads)


def json_loads(rng):
    return timed_calls([(damit.dumps(state),) for state in states_to_store(rng)], json.loads)


def dumps(rng):
    return timed_calls([(state,) for state in states_to_store(rng)], damit.dumps)


def json_dumps(rng):
    return timed_calls([(damit.to_data(state),) for state in states_to_store(rng)], json.dumps)


def with_pile(rng):
    states = [state for state, _ in random_turns(rng, 1000)]
    shuffled = [(state, rng.sample(state.pile, state.pile_size)) for state in states]
    return timed_calls(shuffled, damit.with_pile)


def listed_build(rng):
    hand = [card for card in damit.Card if card.species] + ["C"] * 7
    state = damit.arrange(hands=[hand, []])
    start = perf_counter()
    actions = list(damit.legal_actions(state))
    return (perf_counter() - start) / len(actions)
