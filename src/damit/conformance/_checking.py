"""One run of the checker: the vectors, then random games."""

from collections import Counter
from collections.abc import Callable, Iterable

import attrs

from ._blame import Failure
from ._cases import Case
from ._compare import differences
from ._games import game_cases, steps_of
from ._oracle import OPS, REQUIRED_OPS
from ._port import Port, PortError
from ._selection import Selection, names_of
from ._suspects import suspects

# A restart or a time-out is slow, so the checker stops asking what the port plainly cannot answer.
# Errors in a row add up, until the rest of that op, or of that rule in that op, is left.
_ERROR_WEIGHTS = {"timeout": 4, "crash": 1, "output": 1, "error": 0}
_PATIENCE_FOR_AN_OP = 12
_PATIENCE_FOR_A_RULE = 5
_MOST_ERRORS_IN_GAMES = 3


@attrs.define
class Results:
    name: str | None = None  # the port's own; None if it never said hello
    passed: list[Case] = attrs.Factory(list)  # vectors
    passed_in_games: int = 0
    failures: list[Failure] = attrs.Factory(list)
    errors: list[tuple[Case | None, PortError]] = attrs.Factory(list)
    skipped: list[tuple[Case, str]] = attrs.Factory(list)  # vectors, and why
    lacking: list[str] = attrs.Factory(list)  # selected ops that the port does not implement
    unknown_ops: list[str] = attrs.Factory(list)  # that the port lists
    games: int = 0  # played to the end
    shrunk: Failure | None = None
    needless_skips: list[str] = attrs.Factory(list)
    partial: bool = False  # some of a full run was left out
    interrupted: bool = False

    @property
    def passes(self) -> int:
        return len(self.passed) + self.passed_in_games

    @property
    def exit_code(self) -> int:
        if self.failures:
            return 1
        lacks_required = any(op in REQUIRED_OPS for op in self.lacking)
        return 2 if self.errors or lacks_required or self.interrupted or not self.passes else 0

    @property
    def verdict(self) -> str:
        if self.failures:
            return "wrong"
        if self.errors or self.interrupted or not self.passes:
            return "unchecked"
        return "partial" if self.partial or self.exit_code else "conforms"


@attrs.define
class Checker:
    port: Port
    selection: Selection
    advance: Callable[[int], None]  # progress: a vector is 1, and a game GAME_WEIGHT
    results: Results = attrs.Factory(Results)
    _ops: list[str] = attrs.Factory(list)
    _errors: Counter[str | tuple[str, str]] = attrs.Factory(Counter)

    GAME_WEIGHT = 200

    def run(self, vectors: list[Case], games: int, seed: str) -> Results:
        results = self.results
        results.partial = bool(self.selection.only or self.selection.skip or not games)
        try:
            greeting = self.port.hello()
            results.name = str(greeting.get("name") or "the port")[:100]
            self._ops = [str(op) for op in greeting["ops"]]
            results.unknown_ops = [op for op in self._ops if op not in (*OPS, "hello")]
            for case in vectors:
                self._run_vector(case)
                self.advance(1)
            self._step_through_a_wrong_game()
            if not results.shrunk:
                self._play(self.selection.games(games), seed)
            results.needless_skips = [s for s in self.selection.skip if self._passes(s, vectors)]
        except PortError as error:  # it would not start, or not again
            results.errors.append((None, error))
        except KeyboardInterrupt:
            results.interrupted = True
        finally:
            self.port.close()
        return results

    def _run_vector(self, case: Case) -> None:
        if why := self._why_skip(case):
            self.results.skipped.append((case, why))
        elif self._try(case):
            self.results.passed.append(case)

    def _why_skip(self, case: Case) -> str | None:
        if not self.selection.takes(case):
            return "not selected"
        if case.op not in self._ops:
            if case.op not in self.results.lacking:
                self.results.lacking.append(case.op)
            return "not implemented"
        if (
            self._errors[case.op] >= _PATIENCE_FOR_AN_OP
            or self._errors[case.op, case.rules[0]] >= _PATIENCE_FOR_A_RULE
        ):
            return "left after repeated errors"
        return None

    def _ask(self, case: Case) -> Failure | None:
        got = self.port.ask(case.request)
        found = differences(case.response, got)
        return Failure(case, found, suspects(case, got, found)) if found else None

    def _try(self, case: Case) -> bool:
        """Whether the port passes. A failure or an error is noted."""
        try:
            failure = self._ask(case)
        except PortError as error:
            if error.kind == "start":
                raise
            self.results.errors.append((case, error))
            self._errors[case.op] += _ERROR_WEIGHTS[error.kind]
            self._errors[case.op, case.rules[0]] += _ERROR_WEIGHTS[error.kind]
            return False
        self._errors[case.op] = self._errors[case.op, case.rules[0]] = 0
        if failure:
            self.results.failures.append(failure)
        return not failure

    def _step_through_a_wrong_game(self) -> None:
        """If only whole games differ, look for the action at which one goes wrong."""
        failures = self.results.failures
        can_apply = "apply" in self._ops and "apply" not in self.selection.skip
        if can_apply and not any(failure.suspects for failure in failures):
            games = [failure.case for failure in failures if failure.case.op == "replay"]
            known_failures = len(failures)
            for step in steps_of(games[0]) if games else ():
                if not self._try(step):
                    break
            if len(failures) > known_failures:
                self._shrink_the_last_failure()

    def _play(self, games: Iterable[int], seed: str) -> None:
        """Stops at the first difference: later ones would mostly repeat it."""
        results = self.results
        known_failures = len(results.failures)
        most_errors = len(results.errors) + _MOST_ERRORS_IN_GAMES
        for game in games:
            for case in game_cases(seed, game):
                results.passed_in_games += not self._why_skip(case) and self._try(case)
                if len(results.failures) > known_failures:
                    self._shrink_the_last_failure()
                    return
                if len(results.errors) >= most_errors:
                    return
            results.games += 1
            self.advance(self.GAME_WEIGHT)

    def _shrink_the_last_failure(self) -> None:
        from ._shrinking import shrink  # Hypothesis is slow to import

        failure = self.results.failures[-1]
        found: list[Failure] = []
        errors: list[PortError] = []

        def fails(case: Case) -> bool:
            if len(errors) >= _MOST_ERRORS_IN_GAMES or names_of(case) & set(self.selection.skip):
                return False
            try:
                smaller = self._ask(case)
            except PortError as error:
                errors.extend([error] * (error.kind != "error"))
                return False
            found.extend([smaller] if smaller else [])
            return smaller is not None

        smallest = shrink(failure.case, fails)
        shrunk = next((each for each in found if each.case == smallest), failure)
        self.results.failures[-1] = self.results.shrunk = shrunk

    def _passes(self, skipped: str, vectors: list[Case]) -> bool:
        """Whether every vector under a skipped rule or id passes. A skipped op is never sent."""
        only = Selection(self.selection.only, tuple(s for s in self.selection.skip if s in OPS))
        cases = [
            c for c in vectors if skipped in names_of(c) and c.op in self._ops and only.takes(c)
        ]
        if not (cases and self.results.passes):
            return False
        try:
            return not any(self._ask(case) for case in cases)
        except PortError:
            return False
