"""Finds the cause of each failure: by experiment where it can, or else by what differs.

1. `games` makes the failures smaller.
2. `limits` asks again with smaller numbers, and `encoding` asks again in ASCII.
3. `suspects` names the rules that could explain each of the rest, and `grouping` picks among them.
4. `evidence` asks again in a new process, which also shows what a `rerun` line must ask.
"""

from .._cases import Case
from .._results import CARRIED_OVER, Failure, Group
from .encoding import find_encoding
from .evidence import Evidence, settle_reruns
from .games import cut_games, first_wrong
from .grouping import group_by_rule, group_errors
from .limits import find_limits


def first_guess(failures: list[Failure], passed: list[Case]) -> tuple[list[Group], list[Group]]:
    """The groups of wrong answers and of errors, with no more asked of the port."""
    wrong = [failure for failure in failures if not failure.error]
    errors = [failure for failure in failures if failure.error]
    return group_by_rule(wrong, passed), group_errors(errors, passed)


def diagnose(evidence: Evidence) -> tuple[list[Group], list[Group], Case | None]:
    """The groups of wrong answers and of errors, and what a game that went wrong came down to."""
    failures, shrunk = cut_games(evidence)
    explained = [each for each in failures if each.is_overwritten]
    limits, failures = find_limits(evidence, [each for each in failures if not each.is_overwritten])
    encoding, failures = find_encoding(evidence, failures)
    by_rule, errors = first_guess(explained + failures, evidence.passed)
    wrong, errors = settle_reruns(evidence, [*encoding, *limits, *by_rule], errors)
    for group in errors:
        group.failures[0] = first_wrong(evidence, group.failures[0])
    carried = [f.case.id for group in wrong if group.cause == CARRIED_OVER for f in group.failures]
    if shrunk and shrunk.id in carried:  # it would pass as a vector
        shrunk = None
    return wrong, errors, shrunk
