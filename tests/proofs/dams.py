"""The theorems about choosing the cards for a dam."""

from itertools import combinations
from random import Random

import damit

from . import spec, translation
from .builds import recall_the_picked_build, without
from .stating import assume, theorem, tried
from .translation import BAD


def outcome(function, cards, other):
    """What the function gives, or BAD if it refuses its arguments."""
    try:
        return function(cards, other)
    except damit.InvalidDataError:
        return BAD


def good(value):
    """The rest of a theorem is about arguments that are accepted."""
    if value is BAD:
        assume(False)
    return value


def heaps(cards, chosen):
    return translation.heap(cards, spec.MOST_CARDS), translation.heap(chosen, spec.MOST_CARDS)


def are_bad(held, dam):
    return held is BAD or dam is BAD or "G" in held or spec.refusal_of_cards(held, dam) is not None


@theorem("addable", shortcut=True)
def addable_cards_are_those_that_the_rules_allow(cards, chosen):
    found, (held, dam) = outcome(damit.addable, cards, chosen), heaps(cards, chosen)
    assert (found is BAD) == are_bad(held, dam)
    found, held, dam = good(found), good(held), good(dam)
    allowed = [kind for kind in spec.KINDS if not spec.refusal_of_cards(held, (*dam, kind))]
    assert translation.codes(found) == tuple(allowed)


@theorem("best_dam", shortcut=True)
def the_best_dam_is_legal_and_no_rival_is_better(cards, chosen, rival):
    found, (held, dam) = outcome(damit.best_dam, cards, chosen), heaps(cards, chosen)
    assert (found is BAD) == are_bad(held, dam)
    found, held, dam = good(found), good(held), good(dam)

    def is_allowed(these):
        has_the_chosen = all(these.count(kind) >= dam.count(kind) for kind in spec.KINDS)
        return has_the_chosen and spec.refusal_of_cards(held, these) is None

    best, other = translation.codes(found), translation.codes(rival)
    assert best == tuple(sorted(best)) and is_allowed(best)
    assume(is_allowed(other))
    for value in (3, 2, 1):  # steps for the solver
        lower = [kind for kind in spec.KINDS if spec.VALUE[kind] < value]
        is_full = len(best) == 7 and all(best.count(kind) == dam.count(kind) for kind in lower)
        for letter in spec.SPECIES + "C":
            kinds = [kind for kind in spec.KINDS if kind[0] == letter and kind not in lower]
            assert is_full or sum(map(other.count, kinds)) <= sum(map(best.count, kinds))
        kinds = [kind for kind in spec.KINDS if kind not in lower]
        assert sum(map(other.count, kinds)) <= sum(map(best.count, kinds))
    assert spec.worth(other) <= spec.worth(best)
    assert not is_preferred(other, best)


def is_preferred(these, those):
    """Whether these have more of the first kind of card in which the two differ."""
    for kind in PREFERENCE:
        if these.count(kind) != those.count(kind):
            return these.count(kind) > those.count(kind)
    return False


PREFERENCE = tuple(sorted(spec.KINDS, key=lambda kind: (-spec.VALUE[kind], kind == "C", kind)))


@theorem("cheapest_dam", shortcut=True)
def the_cheapest_dam_is_legal_and_no_rival_is_cheaper(cards, cost, rival):
    """A rival with a card to spare loses to itself without that card, so only the others count."""
    result = outcome(damit.cheapest_dam, cards, cost)
    held, price = translation.heap(cards, spec.MOST_CARDS), translation.integer(cost, 1, 99)
    assert (result is BAD) == (are_bad(held, ()) or price is BAD)
    result, held, price = good(result), good(held), good(price)

    def pays(these):
        return spec.refusal_of_cards(held, these) is None and spec.worth(these) >= price

    def rank(these):
        return spec.worth(these), these.count("C"), these

    recall_the_picked_build(result, rival)
    found, other = translation.codes(result), translation.codes(rival)
    assert not found or (found == tuple(sorted(found)) and pays(found))
    assume(pays(other))
    if spec.is_minimal(other, price):
        assert spec.worth(found) <= spec.worth(other)  # a step for the solver
        assert found and not rank(other) < rank(found)
    else:
        fewer = [without(kind, other) for kind in spec.KINDS]
        assert any(pays(each) and spec.worth(each) < spec.worth(other) for each in fewer)


def _hands():
    rng = Random(3)
    for number in range(150):
        hand = rng.sample(spec.TREES, number % 7) + ["C"] * rng.choice([0, 1, 2, 3, 6])
        yield tuple(sorted(hand)), rng.randint(1, 10)


@tried("best_dam", "cheapest_dam", samples=_hands)
def the_dams_are_the_best_of_all(hand, cost):
    """The solver is slow to find a hand that shows a fault. This tries every part of a few."""
    parts = {part for size in range(8) for part in combinations(hand, size)}
    dams = [part for part in parts if spec.refusal_of_cards(hand, part) is None]
    paying = [(spec.worth(dam), dam.count("C"), dam) for dam in dams if spec.worth(dam) >= cost]
    assert damit.cheapest_dam(hand, cost) == (min(paying)[2] if paying else ())
    best = translation.codes(damit.best_dam(hand))
    assert best in dams and not any(is_preferred(dam, best) for dam in dams)
