"""The theorems about `legal_actions`, and a few of its samples."""

import operator
from itertools import pairwise
from random import Random

import damit

from . import spec, translation
from .builds import count_builds, goal_of, has_no_gap, nth_build
from .evaluator.models import models
from .evaluator.terms import unknown
from .evaluator.values import Obj
from .examples import raw
from .stating import already_proved, assume, theorem, tried
from .theorems import ACTIONS, TABLES, holder, listed, refuses_its_arguments, valid
from .translation import BAD
from .unknowns import MAKERS

# The hardest theorems are proved once, of a lone player at a table that need only be orderly.
MAKERS["lone"] = lambda unknowns: Obj(damit.State, unknowns.state.fields | {"to_move": 0})
MAKERS["any_cost"] = lambda unknowns: unknown("cost")


def alone(state):
    mover = state.players[state.to_move]
    return raw(damit.State, **dict(vars(state), to_move=0, players=(mover,)))


def is_orderly(model):
    [player], costs = model.players, [0, *[cost for cost, _ in model.stacks], spec.HIGHEST_COST + 1]
    return "G" not in player.hand and player.stones >= 0 and all(a < b for a, b in pairwise(costs))


def orderly(lone):
    model = translation.state(lone)
    assume(is_orderly(model))
    return model


def gap_of(state, model, minimal, place, cost):
    """The hand, the goal of this cost, and the gap among its builds nearest to the place."""
    hand = state.players[state.to_move].hand
    place -= len(spec.legal_takes(model, model.to_move))
    for other, points in model.stacks:
        if points and other < cost:
            place -= count_builds(hand, goal_of(other, minimal))
    goal = goal_of(cost, minimal)
    return hand, goal, min(max(place, 0), count_builds(hand, goal))


def recall_the_builds(state, model, minimal, place, cost, *builds):
    """What the induction says of the builds of one cost, at that gap."""
    already_proved(has_no_gap(*gap_of(state, model, minimal, place, cost), *builds))


def around(state, minimal, place):
    """The listed actions on both sides of a place, or None at an end."""
    actions = damit.legal_actions(state, minimal=minimal)
    assume(0 <= place <= len(actions))
    earlier = actions[place - 1] if place > 0 else None
    return earlier, actions[place] if place < len(actions) else None


def ranks(earlier, later):
    low = (-1, 0, 0, ()) if earlier is None else spec.rank(listed(earlier))
    return low, (2, 0, 0, ()) if later is None else spec.rank(listed(later))


def cards_in(rank):
    return tuple([damit.Card(code) for code in rank[3]])


@theorem("legal_actions")
def each_listed_action_is_legal(lone, only_minimal, place):
    model, (earlier, later) = orderly(lone), around(lone, only_minimal, place)
    if isinstance(later, damit.Build):
        before = earlier.cards if isinstance(earlier, damit.Build) else ()
        recall_the_builds(lone, model, only_minimal, place, later.cost, before, later.cards, ())
    assert later is None or spec.is_listed(model, model.to_move, listed(later), only_minimal)


@theorem("legal_actions")
def the_listed_actions_ascend(lone, only_minimal, place):
    model, (low, high) = orderly(lone), ranks(*around(lone, only_minimal, place))
    if high[0] == 1:
        recall_the_builds(
            lone, model, only_minimal, place, high[1], cards_in(low), cards_in(high), ()
        )
    assert low < high


def borders_the_gap(state, model, minimal, place, cost, low, high):
    """If builds of this cost belong between two listed actions, those are the ones at the gap."""
    is_open = any(other == cost and len(points) > 0 for other, points in model.stacks)
    if spec.is_over(model) or not (is_open and low[:2] <= (1, cost) <= high[:2]):
        return True
    hand, goal, gap = gap_of(state, model, minimal, place, cost)
    first, last = gap == 0, gap == count_builds(hand, goal)
    return (
        first == (low[:2] != (1, cost))
        and last == (high[:2] != (1, cost))
        and (first or cards_in(low) == nth_build(hand, goal, gap - 1))
        and (last or cards_in(high) == nth_build(hand, goal, gap))
    )


@theorem("legal_actions")
def the_builds_of_a_cost_stand_together(lone, only_minimal, place, any_cost):
    model, (low, high) = orderly(lone), ranks(*around(lone, only_minimal, place))
    assert borders_the_gap(lone, model, only_minimal, place, any_cost, low, high)


@theorem("legal_actions", rival=("take", "build"))
def no_legal_action_is_left_out(lone, only_minimal, place, rival):
    """None fits between two listed actions, or at either end."""
    model, (low, high) = orderly(lone), ranks(*around(lone, only_minimal, place))
    assume(spec.is_listed(model, model.to_move, listed(rival), only_minimal))
    if isinstance(rival, damit.Build):
        already_proved(borders_the_gap(lone, model, only_minimal, place, rival.cost, low, high))
        builds = cards_in(low), cards_in(high), rival.cards
        recall_the_builds(lone, model, only_minimal, place, rival.cost, *builds)
    assert not low < spec.rank(listed(rival)) < high


@theorem("legal_actions")
def the_list_is_the_same_by_length_by_loop_and_by_index(lone, only_minimal, index):
    orderly(lone)
    actions, place = damit.legal_actions(lone, minimal=only_minimal), operator.index(index)
    every, size = tuple(actions), len(actions)
    assert len(every) == size and bool(actions) == bool(size)
    try:
        action = actions[index]
    except IndexError:
        assert not -size <= place < size
    else:
        assert listed(action) == listed(every[place])


def contents(actions):
    return type(actions), actions.__getstate__()


models(contents)(lambda actions: (actions.cls, tuple(actions.fields.items())))


@theorem("legal_actions", table=TABLES)
def only_the_player_to_move_matters(state, table, minimal, well_formed):
    """This carries the theorems above over to every valid state and view."""
    model, only_minimal = valid(state), translation.flag(minimal)
    seat, lone = holder(table, model), alone(state)
    if only_minimal is BAD:
        assert refuses_its_arguments(lambda: damit.legal_actions(table, minimal=minimal))
        return
    actions, rival = damit.legal_actions(table, minimal=minimal), listed(well_formed)
    is_listed = spec.is_listed(model, seat, rival, only_minimal)
    if seat != model.to_move:
        assert not is_listed and len(actions) == 0 and not tuple(actions)
        return
    assert is_orderly(translation.state(lone))
    assert is_listed == spec.is_listed(translation.state(lone), 0, rival, only_minimal)
    assert contents(actions) == contents(damit.legal_actions(lone, minimal=only_minimal))


@theorem("legal_actions", table=TABLES, action=ACTIONS, shortcut=True)
def legal_actions_holds_exactly_what_is_legal(state, table, only_minimal, action):
    model, meant = valid(state), translation.action(action)
    seat = holder(table, model)
    legal = meant is not BAD and spec.is_listed(model, seat, meant, only_minimal)
    assert (action in damit.legal_actions(table, minimal=only_minimal)) == legal


def _states():
    rng = Random(2)
    for number in range(120):
        costs = sorted(rng.sample(range(1, rng.choice([10, 22])), 3))
        trees = dict.fromkeys(spec.SPECIES, (1, 1, 2, 2, 3, 3))
        stacks = [damit.Stack(cost, (1,)) for cost in costs]
        box = damit.Edition(
            name="", trees=trees, collectors=14, garbage=30, stones=3, stacks=stacks
        )
        hand = rng.sample(spec.TREES * 2, number // 18) + ["C"] * rng.choice([0, 1, 2, 8])
        yield damit.arrange(hands=[hand, []], edition=box), number % 2 == 0


@tried("legal_actions", "cheapest_dam", samples=_states)
def legal_actions_is_the_specified_list(state, minimal):
    """Where the induction fails, the solver seldom has a real hand to show. This finds one."""
    actions = damit.legal_actions(state, minimal=minimal)
    wanted = spec.legal_actions(translation.state(state), state.to_move, minimal)
    assert [listed(action) for action in actions] == wanted
    assert [listed(actions[place]) for place in range(len(actions))] == wanted
