"""Groups wrong answers by the rule that most likely caused them."""

from collections import Counter

import attrs

from ._cases import Case
from ._compare import Difference
from ._oracle import OPS

UNKNOWN = "unknown"  # only whole games or perft counts differ


@attrs.frozen
class Failure:
    case: Case
    differences: list[Difference]
    suspects: list[str]


@attrs.frozen
class Group:
    rule: str
    rivals: list[str]  # other rules that would explain as much
    failures: list[Failure]  # the smallest first


def group_by_rule(failures: list[Failure]) -> list[Group]:
    """The rule that explains the most failures takes them all, and so on with the rest."""
    groups = []
    left = [failure for failure in failures if failure.suspects]
    while left:
        counts = Counter(rule for failure in left for rule in failure.suspects)
        places: Counter[str] = Counter()
        for failure in left:
            places.update({rule: place for place, rule in enumerate(failure.suspects)})
        rule = min(counts, key=lambda each: (-counts[each], places[each]))
        explained = [failure for failure in left if rule in failure.suspects]
        rivals = [r for r in explained[0].suspects if all(r in f.suspects for f in explained)]
        rivals.remove(rule)
        explained.sort(key=lambda failure: (failure.case.rules[0] != rule, _size(failure)))
        groups.append(Group(rule, rivals, explained))
        left = [failure for failure in left if rule not in failure.suspects]
    if vague := sorted((failure for failure in failures if not failure.suspects), key=_size):
        if not groups:
            return [Group(UNKNOWN, [], vague)]
        groups[0].failures.extend(vague)
    return groups


def _size(failure: Failure) -> tuple[int, ...]:
    """How much there is to read: the op, the edition, the steps, and what is on the table."""
    case = failure.case
    state = case.request.get("state") or case.response.get("state") or {"players": [], "row": []}
    held = sum(len(p["hand"]) + len(p["dams"]) + p["garbage"] + 1 for p in state["players"])
    on_row = sum(slot["stones"] > 0 for slot in state["row"])
    steps = len(case.request.get("record", {}).get("actions", ())) + case.request.get("depth", 0)
    return OPS.index(case.op), "box.values" in case.rules, steps, held + on_row
