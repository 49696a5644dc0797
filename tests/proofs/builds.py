"""The recursion that counts, indexes and lists the builds, by induction on the size of the hand.

The evaluator cannot run a recursion of unknown depth. In place of each call it puts an unknown
list, of which it knows only what the summaries here say, and each instance of `has_no_gap` that a
theorem names. `the_builds_have_no_gap` proves all of that for a hand, given it for smaller ones.
"""

import inspect
from itertools import takewhile

import z3

from damit._rules import listing

from . import spec, translation
from .evaluator import interpreter, objects, operators, sequences
from .evaluator.facts import fresh, know, new_index, witness
from .evaluator.flow import run, scope, unsupported
from .evaluator.models import models
from .evaluator.terms import (
    And,
    Implies,
    Not,
    Or,
    eq,
    greatest,
    identical,
    is_int,
    le,
    lt,
    number,
    replace,
    sub,
    term,
    unknown,
    within,
)
from .evaluator.values import KINDS, Copies, Seq, Stretch, lazily, sequence, tally, type_of
from .stating import already_proved, assume, theorem
from .translation import whole
from .unknowns import MAKERS, count


def _recursive(parameters, is_generator):
    """The function of this form that calls itself. Its name is no matter."""
    [found] = [
        function
        for name, function in vars(listing).items()
        if inspect.isfunction(plain := inspect.unwrap(function))
        and name in plain.__code__.co_names
        and plain.__code__.co_argcount == parameters
        and inspect.isgeneratorfunction(plain) == is_generator
    ]
    return found


count_builds, nth_build, every_build = (
    _recursive(2, False),
    _recursive(3, False),
    _recursive(2, True),
)


# What is proved.


def goal_of(cost, minimal):
    return cost, 7, 3 if minimal else 0


def is_a_problem(hand, goal):
    need, room, lowest = goal
    return "G" not in hand and need >= 0 and 0 <= room <= 7 and 0 <= lowest <= 3


def meets(hand, goal, cards):
    """The invariant. The theorems about the public functions tie it to `spec.refusal`."""
    need, room, lowest = goal
    over = spec.worth(cards) - need
    fits = 0 < len(cards) <= room and over >= 0 and spec.refusal_of_cards(hand, cards) is None
    return fits and (lowest == 0 or (over < lowest and spec.is_minimal(cards, need)))


def is_few_enough(hand, goal, size, first):
    """No card of the hand comes before `first`. The loose bound only keeps the number printable."""
    most = (goal[1] + 1) * 10 ** len([kind for kind in KINDS if kind >= first])
    return 0 <= size <= most and (size == 0 or spec.worth(hand) >= goal[0])


def has_no_gap(hand, goal, place, earlier, later, rival):
    """The builds on both sides of a place meet the goal, ascend, and have none between them.

    The caller names the two builds in its own terms, which spares the solver much. It is true if
    they are not those. Before the first build `earlier` is ignored, and after the last, `later`.
    """
    size = count_builds(hand, goal)
    if not 0 <= place <= size or (place > 0 and earlier != nth_build(hand, goal, place - 1)):
        return True
    if place < size and later != nth_build(hand, goal, place):
        return True
    first, last = place == 0, place == size
    skipped = meets(hand, goal, rival) and (first or earlier < rival) and (last or rival < later)
    are_legal = (first or meets(hand, goal, earlier)) and (last or meets(hand, goal, later))
    return are_legal and (first or last or earlier < later) and not skipped


def without(card, cards):
    rest = list(cards)
    if card in rest:
        rest.remove(card)
    return tuple(rest)


def by_induction_on(hand):
    """From here on, calls for this very hand are run, and others must be for a smaller one."""


def problems_met():
    """Each hand and goal that has been met, with the last index asked for."""
    return ()


def places_picked():
    """Where in a list of builds `min` or `max` has found its result."""
    return ()


def place_of(hand, goal, cards):
    """The first place whose build does not come before these cards, or else the end."""
    return len(list(takewhile(lambda build: build < cards, every_build(hand, goal))))


def recall_the_picked_build(found, rival):
    """What the induction says of the build that was picked, and of a rival's place in its list."""
    for hand, goal, _ in problems_met():
        size, places = count_builds(hand, goal), [(x, found) for x in places_picked()]
        for place, cards in (*places, (place_of(hand, goal, rival), rival)):
            if not 0 <= place <= size:
                continue
            earlier = nth_build(hand, goal, place - 1) if place > 0 else ()
            later = nth_build(hand, goal, place) if place < size else ()
            already_proved(has_no_gap(hand, goal, place, earlier, later, cards))
            already_proved(has_no_gap(hand, goal, place, earlier, cards, ()))
            if meets(hand, goal, cards):  # steps for the solver, which would simplify `==` away
                assert place < size
                there = nth_build(hand, goal, place)
                assert all(there.count(x) <= cards.count(x) <= there.count(x) for x in KINDS)
                assert spec.worth(there) <= spec.worth(cards) <= spec.worth(there)


def _hand_from(first):
    later = [Copies(count(f"hand.{x}"), x) for x in KINDS if x >= first and x != "G"]
    return sequences.concatenate((first,), sequence(later))


HANDS = {f"hand from {x}": lambda _, x=x: _hand_from(x) for x in KINDS[::-1] if x != "G"}
HANDS["no hand"] = lambda _: ()
MAKERS.update(HANDS, goal=lambda _: tuple(map(unknown, ("need", "room", "lowest"))))


@theorem("legal_actions", "cheapest_dam", hand=HANDS)
def the_builds_have_no_gap(hand, goal, place, rival):
    assume(is_a_problem(hand, goal))
    by_induction_on(hand)
    size, every = whole(count_builds(hand, goal)), list(every_build(hand, goal))
    assert len(every) == size and is_few_enough(hand, goal, size, hand[0] if hand else "Z")
    assume(0 <= place <= size)
    earlier = nth_build(hand, goal, place - 1) if place > 0 else ()
    later = nth_build(hand, goal, place) if place < size else ()
    assert place == size or translation.codes(every[place]) == translation.codes(later)
    holds = has_no_gap(hand, goal, place, earlier, later, rival)
    for cards, aim, index in problems_met():
        if is_a_problem(cards, aim) and len(cards) < len(hand):
            gap, builds = min(max(index, 0), count_builds(cards, aim)), (earlier, later, rival)
            already_proved(has_no_gap(cards, aim, gap, *builds))
            already_proved(has_no_gap(cards, aim, gap, *[without(hand[0], x) for x in builds]))
    assert holds


# The summaries.


def _counts(cards):
    found = tally(cards) if type_of(cards) is tuple else None
    if found is None or not all(type(card) is type(KINDS[0]) for card in found):
        unsupported("the builds of what is not plainly a sorted hand")
    return [number(found.get(kind, [0])[0]) for kind in KINDS]


def _name_of(counts):
    """An integer that stands for a hand."""
    earlier = run.known.setdefault("hands", [])
    for other, name in earlier:
        if all(map(identical, counts, other)):
            return name
    name = fresh("hand")
    for other, other_name in earlier:
        know(Implies(And(*map(eq, counts, other)), eq(name, other_name)))
    earlier.append((counts, name))
    return name


class Problem:
    """An unknown list of builds. Each is sorted, of the hand's kinds, with no tree twice."""

    def __init__(self, hand, goal):
        self.hand, self.goal, self.index = hand, goal, 0
        self.name = _name_of(_counts(hand)), *goal
        self.size = unknown("builds", *self.name)
        self.is_known = operators.truth(objects.call(is_a_problem, hand, goal))
        is_few = objects.call(is_few_enough, hand, goal, self.size, min(tally(hand), default="Z"))
        know(And(le(0, self.size), Implies(self.is_known, is_few)))

    def build(self, index):
        name = unknown("build", *self.name, index)
        counts = {
            kind: unknown(f"build has {kind}", name, result=bool) for kind in tally(self.hand)
        }
        if "C" in counts:
            counts["C"] = greatest(unknown("build's collectors", name), 0)
        return sequence([Copies(n, kind) for kind, n in counts.items()])


def _summary_of(function):
    def register(summary):
        @models(function)
        def stand_in(*arguments, **keywords):
            hand, goal, *more = inspect.signature(function).bind(*arguments, **keywords).args
            whole_hand = run.known.get("induction")
            if whole_hand is not None and all(map(identical, _counts(hand), _counts(whole_hand))):
                return interpreter.call(inspect.unwrap(function), arguments, keywords)
            if type(goal) is not tuple or len(goal) != 3 or not all(map(is_int, goal)):
                unsupported("such a goal for a build")
            key = tuple(term(each).get_id() for each in (_name_of(_counts(hand)), *goal))
            problems = run.known.setdefault("problems", {})
            problem = problems[key] = problems.get(key) or Problem(hand, goal)
            unsupported("the builds for a hand or goal beyond the induction", Not(problem.is_known))
            if whole_hand is not None:
                is_smaller = lt(sequences.size(hand), sequences.size(whole_hand))
                unsupported("a recursion on a hand that is no smaller", Not(is_smaller))
            return summary(problem, *more)

        return summary

    return register


_summary_of(count_builds)(lambda problem: problem.size)
models(by_induction_on)(lambda hand: run.known.update(induction=hand))
models(places_picked)(lambda: tuple(run.known.get(("picked", "builds"), ())))
models(problems_met)(
    lambda: tuple((x.hand, x.goal, x.index) for x in run.known.get("problems", {}).values())
)


@_summary_of(nth_build)
def _nth(problem, index):
    index = operators.as_number(index)
    unsupported("a build whose index is out of range", Not(within(0, index, problem.size)))
    problem.index = index
    return problem.build(index)


@_summary_of(every_build)
def _every(problem):
    index = new_index()
    builds = Seq([Stretch(0, problem.size, index, problem.build(index), "builds")])
    return lazily(lambda: builds)


@_summary_of(place_of)
def _place_of(problem, cards):
    """These facts hold of any list, in whatever order."""
    index = new_index()
    is_before = operators.less(problem.build(index), cards)
    stops = And(within(0, index, problem.size), Not(is_before))
    place = witness(index, stops, "builds")
    know(Or(replace(stops, index, place), eq(place, problem.size)))
    know(Not(replace(stops, index, sub(place, 1))))
    for picked in objects.call(places_picked):
        know(Implies(replace(stops, index, picked), le(place, picked)))
    return place


@models(meets)
def _meets(hand, goal, cards):
    """This only saves time: `meets` is run once, and each call's values are put in the result."""
    if "meets" not in run.known:
        hand_, cards_ = [
            sequence([Copies(unknown(f"any {name} {x}"), x) for x in KINDS])
            for name in ("hand", "dam")
        ]
        goal_ = tuple(unknown(f"any goal {n}") for n in range(3))
        [end] = scope(lambda: interpreter.call(meets, (hand_, goal_, cards_), {}))
        run.known["meets"] = end.value, [*_counts(hand_), *goal_, *_counts(cards_)]
    formula, variables = run.known["meets"]
    values = map(term, [*_counts(hand), *goal, *_counts(cards)])
    return z3.substitute(formula, *zip(variables, values, strict=True))
