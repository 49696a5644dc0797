"""The plain listing, the rest of what a list of actions does, and `best_dam`: all sampled."""

from itertools import product
from random import Random

import damit
from damit._rules import listing

from .. import spec, translation
from ..stating import enumeration
from ..theorems import listed
from .counter import COSTS, hand_of, kinds_but_for_the_order_of_species


def _states(long):
    rng = Random(2)
    for number in range(2000 if long else 150):
        costs = sorted(rng.sample(COSTS[: rng.choice([9, 21])], rng.randint(1, 9)))
        edition = damit.Edition(
            name="",
            trees=dict.fromkeys(spec.SPECIES, (1, 1, 2, 2, 3, 3)),
            collectors=14,
            garbage=rng.choice([10, 60]),
            stones=3,
            stacks=[damit.Stack(cost, (1,)) for cost in costs],
        )
        trees = rng.sample(spec.TREES * 2, rng.choice([0, 2, 4, 7]))
        hands = [[], [], []]
        hands[number % 3] = trees + ["C"] * rng.choice([0, 1, 2, 8])
        river = [rng.choice(["G", "G", "C"]) for _ in range(5)]
        stones = [0, 0, 0]
        stones[number % 3] = rng.randint(0, 6)
        state = damit.arrange(
            players=3,
            to_move=number % 3,
            hands=hands,
            stones=stones,
            row_stones=[9 - sum(stones)],
            built=[rng.sample(costs, rng.randint(0, len(costs) // 2)), [], []],
            row=river[:4],
            pile=river[4:] if number % 20 else [],
            edition=edition,
        )
        assert list(state.players[state.to_move].hand) == sorted(hands[number % 3])
        yield state, rng.random() < 0.5


def _index(actions, *arguments):
    try:
        return actions.index(*arguments)
    except ValueError:
        return None


def acts_as_the_list(actions, plain):
    for same in (plain, tuple(plain), actions):
        assert actions == same and same == actions and not (actions != same or same != actions)
    changed = [[*plain[:n], damit.Build(99, []), *plain[n + 1 :]] for n in (0, len(plain) // 2)]
    for other in (*changed, [*plain, damit.Take(0)], plain[:-1] or None, None):
        assert actions != other and other != actions and not (actions == other or other == actions)
    assert hash(actions) == hash(tuple(plain)) and list(reversed(actions)) == plain[::-1]
    bounds = list(product((-99, -2, 0, 3, 99), repeat=2))
    for (start, stop), step in product([(None, None), *bounds], (None, -1, 7)):
        if len(plain[start:stop:step]) < 30:
            assert list(actions[start:stop:step]) == plain[start:stop:step]
    for action in (*plain[:: len(plain) // 5 + 1], damit.Take(4, True), damit.Build(3, []), None):
        assert actions.count(action) == plain.count(action)
        for limits in [(), *bounds[:: 1 if len(plain) < 30 else 6]]:
            assert _index(actions, action, *limits) == _index(plain, action, *limits)


@enumeration("legal_actions", cases=_states, parts=2)
def the_plain_listing_and_the_quick_one_are_the_specified(state, minimal):
    model = translation.state(state)
    for seat in (None, *range(len(model.players))):
        takes, costs = spec.legal_takes(model, seat), spec.costs_in_reach(model, seat)
        wanted = spec.listing(takes, model.players[model.to_move].hand, costs, minimal)
        seen = damit.view(state, seat)
        plain, quick = (
            listing.legal_actions(seen, seat, minimal),
            damit.legal_actions(seen, minimal=minimal),
        )
        assert (
            [listed(action) for action in plain] == wanted == [listed(action) for action in quick]
        )
        acts_as_the_list(quick, plain)


def _hands_and_choices(long):
    """Each kind of hand but for the order of its species, with some cards chosen at random."""
    rng = Random(3)
    for number, (value_sets, collectors) in enumerate(kinds_but_for_the_order_of_species(False)):
        if long or number % 9 == 0:
            hand = hand_of(value_sets, collectors)
            yield hand, ()
            hand += tuple(rng.sample(hand, min(len(hand), rng.randint(0, 3))))
            chosen = tuple(rng.sample(hand, min(len(hand), rng.randint(0, 7))))
            while spec.refusal_of_cards(hand, chosen):
                chosen = chosen[1:]
            yield hand, chosen


@enumeration("best_dam", cases=_hands_and_choices, parts=2)
def best_dam_is_the_most_valuable(hand, chosen):
    """The best tree of each species not chosen, and the spare collectors: as many as fit."""
    free = [species for species in spec.SPECIES if not any(card[0] == species for card in chosen)]
    trees = [max(ours) for species in free if (ours := [x for x in hand if x[0] == species])]
    more = trees + ["C"] * (hand.count("C") - chosen.count("C"))
    wanted = sorted([*chosen, *sorted(more, key=spec.VALUE.get, reverse=True)[: 7 - len(chosen)]])
    found = translation.codes(damit.best_dam(hand, chosen) if chosen else damit.best_dam(hand))
    assert found == tuple(wanted) and spec.refusal_of_cards(hand, found) is None
