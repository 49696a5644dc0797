"""The few calls that the evaluator does not run. What it does instead is justified here.

The build counter works on integers of thousands of bits, which the solver cannot. So it, and the
specification's own list of builds, are replaced by one unknown list. `enumerations` compares the
two, and checks that neither uses anything but its arguments. Each summary first requires that its
arguments are among those that were compared.
"""

from damit import Card
from damit._fast import counting

from . import spec, stating
from .evaluator import operators, sequences
from .evaluator.facts import fresh, know, new_index
from .evaluator.flow import leave, run, unsupported
from .evaluator.interpreter import lazily
from .evaluator.library import models
from .evaluator.terms import (
    And,
    Implies,
    Not,
    add,
    eq,
    identical,
    is_bool,
    is_int,
    le,
    least,
    mul,
    number,
    unknown,
    within,
)
from .evaluator.values import Opaque, Seq, Stretch, clock, tally, type_of


@models(stating.assume)
def _assume(condition):
    leave("excluded", when=Not(operators.truth(condition)))


@models(spec.same_dams)
def _same_dams(these, those):
    """Two heaps are the same unless some dam shows that they differ. So one dam decides."""
    these, those = operators.items_of(these), operators.items_of(those)

    def agree_on(dam):
        return eq(sequences.count(these, dam), sequences.count(those, dam))

    dam = unknown(f"odd_cost{next(clock)}"), unknown(f"odd_points{next(clock)}")
    same = agree_on(dam)
    earlier = run.known.setdefault("dams", [])
    for other_same, other_agree_on in earlier:
        know(Implies(other_same, other_agree_on(dam)))
    earlier.append((same, agree_on))
    return same


_MOST_USABLE = [{"C": 7, "G": 0}.get(kind, 1) for kind in spec.KINDS]
_MOST_BUILDS = 4**7 * 8


def _require(condition):
    unsupported("a call of the build counter outside what is checked of it", Not(condition))


def _counts(cards, cls):
    """How many there are of each kind, for cards that are sorted."""
    found = tally(operators.items_of(cards))
    _require(found is not None and all(type_of(card) is cls for card in found))
    return [number(found.get(kind, [0])[0]) for kind in spec.KINDS]


def _kind_of_hand(usable):
    """An integer that stands for these counts of usable cards."""
    kind, earlier = fresh("hand"), run.known.setdefault("hands", [])
    for other, counts in earlier:
        if all(map(identical, usable, counts)):
            return other
        know(Implies(And(*map(eq, usable, counts)), eq(kind, other)))
    earlier.append((kind, usable))
    return kind


def counter_was_called():
    return "hands" in run.known


def _chain(hand, minimal):
    _require(is_bool(minimal))
    return add(mul(2, hand), number(minimal))


def _builds(chain, cost):
    _require(is_int(cost) and within(1, cost, 22))
    size, index = unknown("builds.size", chain, cost), new_index()
    know(within(0, size, _MOST_BUILDS + 1))
    cards = Opaque("cards", unknown("build", chain, cost, index))
    return Seq([Stretch(0, size, index, cards, "builds")])


@models(spec.builds)
def _specified_builds(hand, cost, minimal):
    if id(hand) not in run.known:
        usable = list(map(least, _counts(hand, str), _MOST_USABLE))
        run.known[id(hand)] = hand, _kind_of_hand(usable)
    return _builds(_chain(run.known[id(hand)][1], minimal), cost)


@models(counting.choices)
def _choices(cards, minimal):
    _require(type_of(cards) is tuple)
    usable = _counts(cards, Card)
    _require(And(*map(le, usable, _MOST_USABLE)))
    return Opaque("chain", _chain(_kind_of_hand(usable), minimal))


def _builds_of(chain, cost, minimal):
    _require(type(chain) is Opaque and chain.kind == "chain" and is_bool(minimal))
    _require(eq(chain.name % 2, number(minimal)))
    return _builds(chain.name, cost)


@models(counting.count_builds)
def _count_builds(chain, cost, minimal):
    return sequences.size(_builds_of(chain, cost, minimal))


@models(counting.nth_build)
def _nth_build(chain, cost, minimal, index):
    builds = _builds_of(chain, cost, minimal)
    _require(is_int(index) and within(0, index, sequences.size(builds)))
    return sequences.at(builds, index)


@models(counting.every_build)
def _every_build(chain, cost, minimal):
    builds = _builds_of(chain, cost, minimal)
    return lazily(lambda: builds)
