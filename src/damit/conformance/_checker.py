"""One run of the checker: the vectors, then random games, then the search for causes."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain

import attrs

import damit
from damit import Edition

from .._model.edition import BUILT_IN
from ..schemas._protocol import MOST_ACTIONS, OPS, RULES
from ._cases import Case
from ._diagnosis import diagnose, first_guess
from ._diagnosis.evidence import Evidence
from ._port import Port, PortError
from ._random_games import game_cases
from ._results import Failure, Results, ask, judge, response_to
from ._scenes.extremes import extreme_ladders, long_list_ladders
from ._scenes.ladders import Ladder, ladders_in
from ._selection import Selection, names_of

GAME_WEIGHT = 200  # for progress; a vector is 1

# A restart or a time-out is slow, so the checker stops asking what the port plainly cannot answer.
# Errors in a row add up, until the rest of that op, or of that rule in that op, is left.
_ERROR_WEIGHTS = {"timeout": 4, "crash": 1, "output": 1, "error": 0}
_PATIENCE_FOR_AN_OP = 12
_PATIENCE_FOR_A_RULE = 5
_MOST_ERRORS_IN_GAMES = 3
_MANY_EDITIONS = 8


@attrs.frozen
class Plan:
    """What to ask."""

    vectors: list[Case]
    selection: Selection = attrs.Factory(Selection)
    games: int = 0
    seed: str = "0"
    edition: Edition | None = None  # if given, no other is ever sent
    thorough: bool = False

    def ladders(self) -> Iterable[Ladder]:
        """Those whose tops are among the vectors."""
        return chain(
            () if self.edition else extreme_ladders(),
            *map(ladders_in, [self.edition] if self.edition else BUILT_IN.values()),
            long_list_ladders(self.edition) if self.thorough else (),
        )


class Checker:
    def __init__(self, port: Port, plan: Plan, advance: Callable[[int], None]) -> None:
        self._port, self._plan, self._advance = port, plan, advance
        self._results = Results()
        self._evidence = Evidence(port, plan.selection, plan.edition, plan.ladders)
        self._errors: Counter[str | tuple[str, str]] = Counter()
        self._edition_data = plan.edition and damit.to_data(plan.edition)

    def run(self) -> Results:
        plan, results, evidence = self._plan, self._results, self._evidence
        results.partial = bool(plan.selection.only or plan.selection.skip or not plan.games)
        try:
            greeting = self._port.hello()
            results.name = str(greeting.get("name") or "the port")[:100]
            results.ops = evidence.ops = [str(op) for op in greeting["ops"]]
            for case in plan.vectors:
                self._run_vector(case)
                self._advance(1)
            self._play()
            results.wrong, results.unserved, results.shrunk = diagnose(evidence)
            for name in filter(self._passes, plan.selection.skip):
                results.advice.append(f"--skip {name} is not needed: its vectors pass.")
        except PortError as error:  # it would not start, or not again
            results.start_error = error
        except KeyboardInterrupt:
            results.interrupted = True
        finally:
            self._port.close()
        if not (results.wrong or results.unserved):
            results.wrong, results.unserved = first_guess(evidence.failures, results.passed)
        if not plan.edition and (only := _only_edition(results.passed, evidence.failures)):
            results.advice.append(f"If the port has only one edition, give --edition {only}.")
        return results

    def _run_vector(self, case: Case) -> None:
        if why := self._why_skip(case):
            self._results.skipped.append((case, why))
        elif self._try(case):
            self._results.passed.append(case)
            self._evidence.passed.append(case)

    def _why_skip(self, case: Case) -> str | None:
        if not self._plan.selection.takes(case):
            return "not selected"
        if case.op not in self._results.ops:
            if case.op not in self._results.lacking:
                self._results.lacking.append(case.op)
            return "not implemented"
        if self._edition_data and case.edition_data != self._edition_data:
            return "in another edition"
        if (
            self._errors[case.op] >= _PATIENCE_FOR_AN_OP
            or self._errors[case.op, case.rules[0]] >= _PATIENCE_FOR_A_RULE
        ):
            return "left after repeated errors"
        if case.listed > MOST_ACTIONS and self._declines_long_lists(case):
            return f"with over {MOST_ACTIONS:,} actions, which the port declines to list"
        return None

    def _declines_long_lists(self, case: Case) -> bool:
        """The protocol lets a port answer with an error from its limit on, as damit serve does."""
        ladder = next(each for each in long_list_ladders(self._plan.edition) if each.holds(case))
        rungs = chain.from_iterable(ladder.cases(rung, [case.op]) for rung in ladder.rungs)
        just_over = next(each for each in rungs if each.listed > MOST_ACTIONS)
        failure = ask(self._port, just_over)
        return bool(failure and failure.error and failure.error.kind == "error")

    def _try(self, case: Case) -> bool:
        """Whether the port passes. A failure is kept as evidence."""
        got = response_to(self._port, case)
        failure = judge(case, got)
        self._evidence.note(case, failure)
        if isinstance(got, dict) and not failure:
            self._results.note_parts_left_out(case, got)
        for key in (case.op, (case.op, case.rules[0])):
            if failure and failure.error:
                self._errors[key] += _ERROR_WEIGHTS[failure.error.kind]
            else:
                self._errors[key] = 0
        return failure is None

    def _play(self) -> None:
        """Stops at the first difference: later ones would mostly repeat it."""
        plan, results, errors = self._plan, self._results, 0
        for game in plan.selection.games(plan.games):
            for case in game_cases(plan.seed, game, plan.edition, results.ops):
                if self._why_skip(case):
                    continue
                if self._try(case):
                    results.passed_in_games += 1
                    continue
                errors += 1
                if not self._evidence.failures[-1].error or errors == _MOST_ERRORS_IN_GAMES:
                    return
            results.games += 1
            self._advance(GAME_WEIGHT)

    def _passes(self, skipped: str) -> bool:
        """Whether all would pass that only this name and its kin, such as build.*, leave out.

        A skipped op is never sent.
        """
        selection = self._plan.selection
        kin = skipped.partition(".")[0] + "." if skipped in RULES else skipped
        others = tuple(name for name in selection.skip if name in OPS or not name.startswith(kin))
        only = Selection(selection.only, others)
        cases = [
            case
            for case in self._plan.vectors
            if skipped in names_of(case) and only.takes(case) and self._evidence.may_send(case)
        ]
        return bool(cases and self._results.passes) and not any(ask(self._port, c) for c in cases)


def _only_edition(passed: list[Case], failures: list[Failure]) -> str | None:
    """What to give as `--edition`, if the port seems to have the numbers of one typed in."""
    astray = [each for each in failures if each.error or each.goes_astray]
    deals = [each for each in astray if "players" in each.case.request and not each.case.length]
    if len({str(each.case.edition_data) for each in deals}) < _MANY_EDITIONS:
        return None
    clean = []
    for name, edition in BUILT_IN.items():
        data = damit.to_data(edition)
        is_clean = all(each.case.edition_data != data for each in failures)
        if is_clean and any(case.edition_data == data for case in passed):
            clean.append(name)
    if clean:
        return clean[0] if len(clean) == 1 else None
    # Or else it deals the same stacks in every edition, or deals in none.
    states = [each.got.get("state") for each in deals]
    stacks = {str(state.get("stacks") if isinstance(state, dict) else None) for state in states}
    return "NAME or --edition FILE" if len(stacks) == 1 else None
