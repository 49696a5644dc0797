"""Finds the sizes past which a port goes wrong, by asking the same thing with smaller numbers."""

from collections.abc import Iterator

import attrs

from damit import to_data

from ..._model.edition import BUILT_IN
from .._cases import Case
from .._results import LIMITS, Failure, Group
from .._scenes.ladders import Ladder
from .evidence import Evidence
from .grouping import group_by_rule
from .sizes import Measure, Sizes, is_small, meets_the_end, sizes_of
from .suspects import suspects

_BUILT_IN = [to_data(edition) for edition in BUILT_IN.values()]
_CLIMBS_A_LADDER = 2
_USUAL_BITS = (4, 5, 6, 7, 8, 15, 16)
_NEIGHBOURS = 3  # rungs tried below one that lacks the case
_MOST_COMPARED = 400  # cases that passed


@attrs.frozen
class _Step:
    """Two rungs of a ladder, as close as can be: the port is right on one, wrong on the next."""

    right: Sizes
    wrong: Sizes
    failure: Failure


@attrs.frozen
class _Limit:
    measure: Measure
    step: _Step

    def explains(self, sizes: Sizes) -> bool:
        return sizes[self.measure] > self.step.right[self.measure]

    @property
    def roundness(self) -> int:
        """More than 1 if the step passes the end of an integer type, or of a likely array."""
        right, wrong = self.step.right[self.measure], self.step.wrong[self.measure]
        return max((bits**2 for bits in _USUAL_BITS if right <= 2**bits <= wrong), default=1)

    def __str__(self) -> str:
        said, step = self.measure.said, self.step
        right, wrong = step.right[self.measure], step.wrong[self.measure]
        return f"It is right with {said(right)}, and wrong with {said(wrong)}."


def find_limits(evidence: Evidence, failures: list[Failure]) -> tuple[list[Group], list[Failure]]:
    """The group `limits`, if there is one, and the failures that are not in it."""
    large = {each: sizes_of(each.case) for each in _beyond_small_mistakes(failures)}
    limits: list[_Limit] = []
    left = dict(large)
    for ladder in evidence.ladders() if large else ():
        for top in _failing_tops(evidence, ladder, left):
            step = _climb(evidence, ladder, top)
            if step and (limit := _best_limit(evidence, step, left)):
                limits.append(limit)
                left = {each: sizes for each, sizes in left.items() if not limit.explains(sizes)}
                break
        if not left:
            break
    if not limits:
        return [], failures
    limits.sort(key=lambda limit: -sum(map(limit.explains, large.values())))
    # A number that wraps round may be right again further up, so a climb can stop too high.
    members = [
        each
        for each, sizes in large.items()
        if each not in left or any(sizes[x.measure] >= x.measure.large_from for x in limits)
    ]
    shown = limits[0].step.failure
    smaller = [each for each in failures if each not in members]
    likeliest = next(filter(None, map(suspects, [shown, *members])), [])[:1]
    if likeliest and any(suspects(each)[:1] == likeliest for each in smaller):
        return [], failures  # the same rule goes wrong below the supposed limit
    others = [each for each in members if each.case.id != shown.case.id]
    rivals = [group.cause for group in group_by_rule([shown]) if suspects(shown)]
    group = Group(LIMITS, [shown, *others], rivals, str(limits[0]))
    return [group], [each for each in failures if each not in members]


def _beyond_small_mistakes(failures: list[Failure]) -> list[Failure]:
    """The large failures, without those that a mistake in small cases would explain as well."""
    rules: set[str] = set()
    unserved_ops: set[str] = set()
    large: list[Failure] = []

    def is_explained(failure: Failure) -> bool:
        if failure.error:
            return failure.error.kind == "timeout" or failure.case.op in unserved_ops
        return bool(rules) and (not suspected[failure] or not rules.isdisjoint(suspected[failure]))

    suspected = {failure: suspects(failure) for failure in failures}
    for failure in failures:
        if is_explained(failure):
            continue
        if not is_small(failure.case):
            large.append(failure)
        elif failure.error:
            unserved_ops.add(failure.case.op)
        else:
            rules.update(suspected[failure])
    # Whoever has the right totals and the wrong winners in a built-in edition has misread a rule.
    ranking = [
        each for each in failures if [found.path for found in each.differences] == ["winners"]
    ]
    misread = ranking if any(each.case.edition_data in _BUILT_IN for each in ranking) else []
    return [each for each in large if not is_explained(each) and each not in misread]


def _failing_tops(evidence: Evidence, ladder: Ladder, left: dict[Failure, Sizes]) -> Iterator[Case]:
    ids = {each.case.id for each in left if ladder.holds(each.case)}
    tops = [each.case for each in evidence.failures if each.case.id in ids]
    yield from tops[:_CLIMBS_A_LADDER]


def _climb(evidence: Evidence, ladder: Ladder, top: Case) -> _Step | None:
    """None if the port is wrong on the lowest rung too."""

    def case_near(index: int, floor: int) -> Case | None:
        for near in range(index, max(index - _NEIGHBOURS, floor), -1):
            for case in ladder.cases(ladder.rungs[near], [top.op]):
                if case.id == top.id and evidence.allows(case):
                    return case
        return None

    low, high, right, failure = -1, len(ladder.rungs) - 1, None, evidence.ask(top)
    stride = 1  # doubles until a rung fails, so that the first failure is met and not a later one
    while failure and high - low > 1:
        middle = min(low + stride, (low + high) // 2)
        case = case_near(middle, low)
        if case and (found := evidence.ask(case)):
            high, failure = middle, found
        else:
            low, right, stride = middle, case or right, stride * 2
    if right is None or failure is None:
        return None
    if any(each.is_about_a_refusal and each.expected and each.got for each in failure.differences):
        return None  # it had room for the request, and only chose another reason
    if meets_the_end(failure.case) and not meets_the_end(right):  # the ending is the likelier cause
        return None
    return _Step(sizes_of(right), sizes_of(failure.case), failure)


def _best_limit(evidence: Evidence, step: _Step, left: dict[Failure, Sizes]) -> _Limit | None:
    """Of all that grew in the step, what best tells the failures from the cases that passed."""
    grown = [m for m, size in step.wrong.items() if size > step.right[m] and size >= m.large_from]
    passed = [case for case in evidence.passed if case.op == step.failure.case.op] if grown else []
    sample = passed[:: len(passed) // _MOST_COMPARED + 1]
    passed_sizes = [sizes_of(case, grown) for case in sample]

    def merit(limit: _Limit) -> float:
        explained = sum(map(limit.explains, left.values()))
        against = sum(sizes[limit.measure] >= step.wrong[limit.measure] for sizes in passed_sizes)
        return explained * limit.roundness / (1 + against)

    return max((_Limit(measure, step) for measure in grown), key=merit, default=None)
