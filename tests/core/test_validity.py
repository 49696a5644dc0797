"""Which states and views are accepted, judged by the specification on disturbed documents."""

import itertools
import random

import pytest

import damit
from damit import State, View, to_data
from tests import oracle
from tests.core.test_fuzzing import read
from tests.core.tools import edition

TINY = edition(
    trees={"A": [1, 1], "B": [2]},
    collectors=3,
    garbage=2,
    stones=1,
    stacks=[damit.Stack(1, (2, 1)), damit.Stack(2, (1,))],
)
TINY_CARDS = sorted(set(map(str, TINY.cards)))


def tiny_states(chooser):
    while True:
        state = damit.new_game(chooser.choice([2, 3]), seed=chooser.getrandbits(32), edition=TINY)
        while legal := damit.legal_actions(state):
            state = damit.apply(state, chooser.choice(legal))
            yield state


def disturb(data, chooser):
    """Change one thing in place. Most changes move something, so that it may stay valid."""
    players = data["players"]
    hands = [player["hand"] for player in players if player["hand"] is not None]
    heaps = [*hands, data["discard"], data.get("pile", [])]
    counts = [(each, "stones") for each in players + data["row"]] + [(data, "to_move")]
    counts += [(each, key) for each in [data, *players] for key in each if key.endswith("_size")]
    counts += [(player, "garbage") for player in players]
    kind = chooser.randrange(6)
    if kind == 0:
        for (holder, key), step in zip(chooser.sample(counts, 2), (1, -1), strict=True):
            holder[key] += step
    elif kind in (1, 2):
        piles = heaps if kind == 1 else [player["dams"] for player in players]
        if source := chooser.choice(piles):
            chooser.choice([*piles, []]).append(
                source[0] if chooser.random() < 0.2 else source.pop()
            )
    elif kind == 3:
        chooser.choice(data["stacks"])["points"] = chooser.choice([[], [1], [2], [2, 1], [1, 2]])
    elif kind == 4 or "pile" in data:
        chooser.choice(data["row"])["card"] = chooser.choice(TINY_CARDS)
    else:
        player = chooser.choice(players)
        holder, key, values = chooser.choice(
            [
                (data, "seat", [None, 0, 1, 2]),
                (data, "pile_top", [None, *TINY_CARDS]),
                (player, "hand", [None, chooser.choices(TINY_CARDS, k=player["hand_size"])]),
            ]
        )
        holder[key] = chooser.choice(values)


def is_the_view_of_a_valid_state(seen):
    """By trying every way to fill in what is hidden."""
    sorted_hands = [
        each | {"hand": each["hand"] and sorted(each["hand"])} for each in seen["players"]
    ]
    seen = seen | {"discard": sorted(seen["discard"]), "players": sorted_hands}
    shown = [place["card"] for place in seen["row"]] + seen["discard"]
    for player in seen["players"]:
        shown += (player["hand"] or []) + ["G"] * player["garbage"]
    rest = list(oracle.read_edition(seen["edition"]).cards)
    for card in shown:
        if card in rest:
            rest.remove(card)
    if seen["seat"] not in (None, *range(len(seen["players"]))):
        return False
    for order in set(itertools.permutations(rest)):
        cards = iter(order)
        players = [
            player | {"hand": list(itertools.islice(cards, max(player["hand_size"], 0)))}
            if player["hand"] is None
            else player
            for player in seen["players"]
        ]
        state = seen | {"players": players, "pile": list(cards)}
        views = [oracle.view(state, seen["seat"], open_hands) for open_hands in (False, True)]
        if seen in views and oracle.is_valid(state):
            return True
    return False


@pytest.mark.parametrize("cls", [State, View])
def test_exactly_the_valid_documents_are_accepted(cls):
    """box.cards, box.dams, view.table, view.hands"""
    chooser, outcomes = random.Random(0), []
    for state in itertools.islice(tiny_states(chooser), 1500):
        seat = chooser.choice([None, *range(len(state.players))])
        seen = damit.view(state, seat, open_hands=chooser.random() < 0.3)
        original = state if cls is State else seen
        data = to_data(original)
        for _ in range(chooser.choice([1, 1, 2])):
            disturb(data, chooser)
        valid = is_the_view_of_a_valid_state(data) if cls is View else oracle.is_valid(data)
        value = read(damit.from_data, data, cls)
        assert (value is not None) == valid, data
        outcomes.append("same" if value == original else valid)
    assert min(outcomes.count(True), outcomes.count(False)) > 30
