"""Groups failures by the rule that most likely caused them."""

from collections import Counter
from collections.abc import Iterable

from damit import Reason, to_data

from ..._model.edition import BUILT_IN, DEFAULT_EDITION
from ...schemas._protocol import LIVE_OPS, OPS
from .._cases import Case
from .._results import UNKNOWN, Failure, Group
from .suspects import ENDINGS, suspects


def group_by_rule(failures: list[Failure], passed: list[Case]) -> list[Group]:
    """The rule that explains the most wrong answers takes them all, and so on with the rest."""
    groups = []
    suspected = {failure: suspects(failure) for failure in failures}
    if not _look_typed_in([each for each in failures if "box.values" in suspected[each]]):
        for rules in suspected.values():
            if {"box.dams", "build.reward", "score.dams"} & set(rules) and "box.values" in rules:
                rules.remove("box.values")
    known = _endings_known(passed) if failures else set()
    for rules in suspected.values():
        if "end.at-once" in rules:  # a port that knows the ending is only late with it
            rules.sort(key=known.__contains__)
    left = {failure: rules for failure, rules in suspected.items() if rules}
    while left:
        counts = Counter(rule for rules in left.values() for rule in rules)
        places: Counter[str] = Counter()
        for rules in left.values():
            places.update({rule: place for place, rule in enumerate(rules)})
        rule = min(counts, key=lambda each: (-counts[each], places[each]))
        explained = [failure for failure in left if rule in left[failure]]
        rivals = [r for r in left[explained[0]] if all(r in left[f] for f in explained)]
        rivals.remove(rule)
        explained.sort(key=lambda failure: _effort(failure, rule))
        groups.append(Group(rule, explained, rivals))
        left = {failure: rules for failure, rules in left.items() if rule not in rules}
    vague = [failure for failure in failures if not suspected[failure]]
    vague.sort(key=lambda failure: _effort(failure, UNKNOWN))
    if groups:
        groups[0].failures.extend(vague)
    elif vague:
        groups.append(Group(UNKNOWN, vague))
    return groups


def _endings_known(passed: list[Case]) -> set[str]:
    """Those by which the port has rightly said that a game is over."""
    over = (case for case in passed if "end.at-once" in case.rules and case.reached.get("over"))
    endings = [set(ENDINGS).intersection(case.rules) for case in over]
    return {rule for rules in endings if len(rules) == 1 for rule in rules}


def _look_typed_in(failures: list[Failure]) -> bool:
    """A port with the numbers of one edition is right in that, and wrong in several others."""
    editions = [each.case.edition_data for each in failures]
    is_right_in_one = any(to_data(each) not in editions for each in BUILT_IN.values())
    return is_right_in_one and any(each != editions[0] for each in editions)


def group_errors(failures: list[Failure], passed: Iterable[Case]) -> list[Group]:
    """One group for each kind of error. Its cause best tells its cases from those that passed."""
    ops = {failure.case.op for failure in failures}
    harmless = Counter(each for case in passed if case.op in ops for each in _subjects(case))
    groups = []
    for kind in dict.fromkeys(failure.error.kind for failure in failures if failure.error):
        members = [each for each in failures if each.error and each.error.kind == kind]
        counts = Counter(each for failure in members for each in _subjects(failure.case))
        subject = max(counts, key=lambda each: counts[each] / (len(members) + harmless[each]))
        rule = subject.rule if isinstance(subject, Reason) else subject
        members.sort(key=lambda each: (subject not in _subjects(each.case), _effort(each, rule)))
        groups.append(Group(rule, members))
    return groups


def _subjects(case: Case) -> list[str]:
    """The refusals that a case meets, and the rules that it cites."""
    response = case.response
    refusals = response.get("refusals") or [step["refusal"] for step in response.get("steps", ())]
    met = dict.fromkeys(filter(None, [response.get("illegal"), *refusals]))
    return [*map(Reason, met), *case.rules]


def _effort(failure: Failure, rule: str) -> tuple[int, ...]:
    """How much there is to read: the op, the edition, the steps, and what the players have."""
    case = failure.case
    state = case.request.get("state") or case.reached.get("state") or {"players": [], "row": []}
    held = sum(len(p["hand"]) + len(p["dams"]) + p["garbage"] + 1 for p in state["players"])
    on_row = sum(slot["stones"] > 0 for slot in state["row"])
    steps = case.length + case.request.get("depth", 0)
    is_uncut = case.op == "play" and not failure.at_last_action
    is_live, is_usual = case.op in LIVE_OPS, case.edition_data == to_data(DEFAULT_EDITION)
    made_for_another = not is_live and case.rules[0] != rule
    order = (is_uncut, is_live, made_for_another, OPS.index(case.op), not is_usual)
    return *order, "box.values" in case.rules, steps, held + on_row
