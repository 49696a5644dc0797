"""What is checked by running every case, or many, because the solver cannot follow it.

These justify the summaries of the build counter, and hold the plain listing and `best_dam` to the
specification. A *kind of hand* says which of the 21 trees it has, and how many collectors up to 7.
"""

import dis
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from random import Random
from types import CodeType, FunctionType

import damit
from damit import Card
from damit._fast import counting
from damit._rules import listing

from . import spec, translation
from .stating import enumeration
from .theorems import listed

COSTS = range(1, 22)
VALUE_SETS = [values for size in range(4) for values in combinations((1, 2, 3), size)]
CARDS = {kind: Card(kind) for kind in spec.KINDS}


def hand_of(value_sets, collectors):
    """From the values that it has of each species."""
    trees = [f"{s}{v}" for s, values in zip(spec.SPECIES, value_sets, strict=True) for v in values]
    return tuple(sorted(trees + ["C"] * collectors))


def cards(codes):
    return tuple([CARDS[code] for code in codes])


# The theorems pass every argument, so these are their names and what leaving one out means.


class Signatures:
    def new_game(players, *, seed=None, deck=None, first=0, edition=damit.PROVISIONAL): ...
    def apply(state, action, *, seat=...): ...
    def why_illegal(state_or_view, action): ...
    def legal_actions(state_or_view, *, minimal=False): ...
    def is_over(state_or_view): ...
    def score(state_or_view): ...
    def tiebreaks(state_or_view): ...
    def winners(state_or_view): ...
    def view(state, seat, *, open_hands=False): ...
    def with_pile(state, cards): ...
    def addable(hand, chosen): ...
    def Take(self, position, dispose=False): ...
    def Build(self, cost, cards): ...


def _signature(function):
    code, keywords = function.__code__, function.__kwdefaults__ or {}
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    defaults = [*map(id, function.__defaults__ or ())], {x: id(y) for x, y in keywords.items()}
    return names, code.co_argcount, code.co_posonlyargcount, defaults


_SIGNED = [name for name in vars(Signatures) if not name.startswith("_")]


def _public_functions(long):
    return [(name,) for name in _SIGNED]


@enumeration(*_SIGNED, cases=_public_functions)
def the_parameters_are_as_documented(name):
    public = getattr(damit, name)
    function = public.__init__ if isinstance(public, type) else public
    assert _signature(function) == _signature(getattr(Signatures, name))


# The counter uses nothing but its arguments.


def _counter_functions(long):
    for name in ("choices", "count_builds", "nth_build", "every_build"):
        yield (name,)


def _is_constant(value):
    return (
        all(map(_is_constant, value)) if type(value) is tuple else type(value) in (int, type(None))
    )


@enumeration("legal_actions", cases=_counter_functions)
def the_counter_uses_only_its_arguments(name):
    function = getattr(counting, name)
    assert type(function) is FunctionType and not function.__closure__
    assert not function.__kwdefaults__ and _is_constant(function.__defaults__)
    assert not any(type(constant) is CodeType for constant in function.__code__.co_consts)
    for step in dis.get_instructions(function):
        assert not step.opname.startswith(("STORE_GLOBAL", "STORE_ATTR", "STORE_SUBSCR", "IMPORT"))
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            own_list = ("append", "pop") if name == "every_build" else ()  # it is given none
            assert step.argval in ("species", "build_value", *own_list)
        elif step.opname == "LOAD_GLOBAL" and step.argval in function.__globals__:
            value = function.__globals__[step.argval]
            assert _is_constant(value) or value is counting.count_builds
        elif step.opname == "LOAD_GLOBAL":
            assert step.argval in ("enumerate", "len", "max", "min", "range", "reversed")


# The number of builds.


@cache
def _sets_of_trees(value_sets):
    """How many there are with each size, worth and lowest value."""
    if not value_sets:
        return Counter({(0, 0, 3): 1})
    sets = _sets_of_trees(value_sets[1:]).copy()
    for (size, worth, lowest), number in _sets_of_trees(value_sets[1:]).items():
        for value in value_sets[0]:
            sets[size + 1, worth + value, min(lowest, value)] += number
    return sets


def independent_count(value_sets, collectors):
    """By cost, the number of builds and of minimal ones. The order of the species is no matter."""
    worths, minimal = [0] * 22, [0] * 22
    for (size, worth, lowest), number in _sets_of_trees(tuple(sorted(value_sets))).items():
        for played in range(min(collectors, 7 - size) + 1):
            total, least = worth + 2 * played, min(lowest, 2) if played else lowest
            worths[total] += number
            for cost in range(max(total - least + 1, 1), total + 1):
                minimal[cost] += number
    return [sum(worths[cost:]) for cost in COSTS], minimal[1:]


def _tallies(value_sets, collectors, minimal):
    """All that `count_builds` is given of a hand."""
    return (
        None,
        None,
        None,
        *counting.choices(list(cards(hand_of(value_sets, collectors))), minimal)[3:],
    )


def _kinds_but_for_the_order_of_species(long):
    shuffler = Random(0)
    for value_sets in combinations_with_replacement(VALUE_SETS, 7):
        for collectors in range(8):
            yield value_sets if long else tuple(shuffler.sample(value_sets, 7)), collectors


@enumeration("legal_actions", cases=_kinds_but_for_the_order_of_species, parts=4)
def the_number_of_builds_is_right(value_sets, collectors):
    hand = list(cards(hand_of(value_sets, collectors)))
    for minimal, wanted in zip(
        (False, True), independent_count(value_sets, collectors), strict=True
    ):
        for chain in (counting.choices(hand, minimal), _tallies(value_sets, collectors, minimal)):
            assert [counting.count_builds(chain, cost, minimal) for cost in COSTS] == wanted


def _beginnings(long):
    return product(VALUE_SETS, VALUE_SETS, range(8))


@enumeration("legal_actions", cases=_beginnings, parts=32, only_long=True)
def the_order_of_the_species_changes_no_count(acacias, birches, collectors):
    """With the long run of the one above, this covers all 16,777,216 kinds of hand."""
    tallies = cache(
        lambda sets: [_tallies(sets, collectors, minimal)[3:] for minimal in (False, True)]
    )
    start = list(cards(hand_of((acacias, birches, *[()] * 5), collectors)))
    others = [
        [(values, cards(f"{species}{value}" for value in values)) for values in VALUE_SETS]
        for species in spec.SPECIES[2:]
    ]
    for (e, elms), (m, maples), (o, oaks), (p, pines), (w, willows) in product(*others):
        hand = [*start, *elms, *maples, *oaks, *pines, *willows]
        found = [counting.choices(hand, False)[3:], counting.choices(hand, True)[3:]]
        in_order = sorted((acacias, birches, e, m, o, p, w), key=VALUE_SETS.index)
        assert found == tallies(tuple(in_order)), hand


# The builds themselves.


def _hands_and_costs(long):
    """Every kind of hand with up to 3 cards (in the long run, 4), and then samples of the rest."""
    for size in range(5 if long else 4):
        for collectors in range(size + 1):
            for trees in combinations(spec.TREES, size - collectors):
                hand = tuple(sorted(trees + ("C",) * collectors))
                yield hand, tuple(range(1, spec.worth(hand) + 2))
    rng = Random(1)
    for _ in range(1500 if long else 120):
        hand = rng.sample(spec.TREES, rng.randint(0, 14)) + ["C"] * rng.randint(0, 7)
        yield tuple(sorted(hand)), (rng.choice(COSTS),)
    for cost in COSTS if long else (1, 11, 21):
        yield hand_of([(1, 2, 3)] * 7, 7), (cost,)


@enumeration("legal_actions", cases=_hands_and_costs, parts=4)
def every_build_is_found_at_its_index(hand, costs):
    for cost, minimal in product(costs, (False, True)):
        chain, wanted = (
            counting.choices(list(cards(hand)), minimal),
            spec.builds(hand, cost, minimal),
        )
        by_index = [counting.nth_build(chain, cost, minimal, n) for n in range(len(wanted))]
        assert counting.count_builds(chain, cost, minimal) == len(wanted)
        for found in (by_index, list(counting.every_build(chain, cost, minimal))):
            assert tuple(found) == wanted
            assert {
                type(card) for build in found for card in translation.exactly(tuple, build)
            } <= {Card}


# Whole lists, and the rest of what a sequence does.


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
        yield (
            damit.arrange(
                players=3,
                to_move=number % 3,
                hands=hands,
                stones=stones,
                row_stones=[9 - sum(stones)],
                built=[rng.sample(costs, rng.randint(0, len(costs) // 2)), [], []],
                row=river[:4],
                pile=river[4:] if number % 20 else [],
                edition=edition,
            ),
            rng.random() < 0.5,
        )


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
        assert (
            quick == plain
            and quick != [*plain, damit.Take(0)]
            and hash(quick) == hash(tuple(plain))
        )
        assert list(reversed(quick)) == plain[::-1] and list(quick[-9:99:2]) == plain[-9:99:2]
        for place in range(0, len(plain), len(plain) // 20 + 1):
            assert (quick.index(plain[place]), quick.count(plain[place])) == (place, 1)


# best_dam.


def _hands_and_choices(long):
    """Each kind of hand but for the order of its species, with some cards chosen at random."""
    rng = Random(3)
    for number, (value_sets, collectors) in enumerate(_kinds_but_for_the_order_of_species(False)):
        if long or number % 9 == 0:
            hand = hand_of(value_sets, collectors)
            hand += tuple(rng.sample(hand, min(len(hand), rng.randint(0, 3))))
            chosen = tuple(rng.sample(hand, min(len(hand), rng.randint(0, 7))))
            while spec.refusal_of_cards(hand, chosen):
                chosen = chosen[1:]
            yield from [(hand, ()), (hand, chosen)]


@enumeration("best_dam", cases=_hands_and_choices, parts=2)
def best_dam_is_the_most_valuable(hand, chosen):
    """The best tree of each species not chosen, and the spare collectors: as many as fit."""
    free = [species for species in spec.SPECIES if not any(card[0] == species for card in chosen)]
    trees = [max(ours) for species in free if (ours := [x for x in hand if x[0] == species])]
    more = trees + ["C"] * (hand.count("C") - chosen.count("C"))
    wanted = sorted([*chosen, *sorted(more, key=spec.VALUE.get, reverse=True)[: 7 - len(chosen)]])
    found = translation.codes(damit.best_dam(hand, chosen) if chosen else damit.best_dam(hand))
    assert found == tuple(wanted) and spec.refusal_of_cards(hand, found) is None
