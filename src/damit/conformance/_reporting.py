"""The results of a check: as text for a person, and as JSON and JUnit XML for a port's CI."""

import json
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.metadata import version
from shutil import get_terminal_size
from textwrap import wrap
from xml.etree import ElementTree

import attrs

from ..render._words import counted, printable
from ._blame import UNKNOWN, Failure, Group, group_by_rule
from ._cases import Case, rule_texts
from ._checking import Results
from ._oracle import REQUIRED_OPS, Json
from ._port import PortError
from ._selection import RANDOM_CASE
from ._showing import case_lines
from ._suspects import PROTOCOL

_IN_FULL = 3  # groups of failures; the others are only named
_NOT_RULES = {
    PROTOCOL: "The form of the answer is wrong: a field is missing, has the wrong type, is out of"
    " order, is listed twice, or is a reason that the rules do not have. This"
    " is a matter of the port protocol, not of the game.",
    UNKNOWN: "Only whole games or perft counts differ, which any rule could cause. If apply and"
    " legal_actions pass, look at the loop around them: an index counts from 0, a game that ends"
    " early counts nothing, and a state must not be changed in place.",
}


def _width() -> int:
    return max(60, min(100, get_terminal_size((100, 24)).columns))


def _labelled(label: str, text: str) -> list[str]:
    lines = [piece for line in text.split("\n") for piece in wrap(printable(line), _width() - 11)]
    return [f"  {label * (number == 0):<8} {line}" for number, line in enumerate(lines)]


@attrs.frozen
class Report:
    results: Results
    command: Sequence[str]
    seed: str
    options: Sequence[str]  # those that a rerun needs too

    @cached_property
    def _groups(self) -> list[Group]:
        return group_by_rule(self.results.failures)

    def rerun(self, case: Case) -> str:
        seed = [f"--seed={self.seed}"] * bool(RANDOM_CASE.fullmatch(case.id))
        words = ["damit", "check", *self.options, *seed, "--only", case.id, "--", *self.command]
        return shlex.join(words)

    def text(self) -> str:
        groups = self._groups
        blocks = [list(self._group_lines(group)) for group in groups[:_IN_FULL]]
        if others := [f"{group.rule} ({len(group.failures)})" for group in groups[_IN_FULL:]]:
            blocks.append(
                wrap(f"Also wrong: {', '.join(others)}", _width(), break_on_hyphens=False)
            )
        blocks += self._error_blocks()
        blocks.append([*self._notes(), self.verdict()])
        return "\n\n".join("\n".join(map(printable, block)) for block in blocks)

    def _group_lines(self, group: Group) -> Iterator[str]:
        rivals = f" (or else {', '.join(group.rivals)})" * bool(group.rivals)
        yield f"WRONG {group.rule}: {counted(len(group.failures), 'wrong answer')}{rivals}"
        yield from _labelled("rule", _rule_text(group.rule))
        yield from self._failure_lines(group.failures[0])

    def _failure_lines(self, failure: Failure) -> Iterator[str]:
        case, found = failure.case, failure.differences
        yield from _labelled("case", f"{case.id}: {case.description}")
        for label, text in case_lines(case):
            yield from _labelled(label, text)
        more = [f"and {counted(len(found) - 4, 'more field')}"] * (len(found) > 4)
        yield from _labelled("differs", "\n".join([*map(str, found[:4]), *more]))
        yield f"  rerun    {self.rerun(case)}"

    def _error_blocks(self) -> Iterator[list[str]]:
        """One block for each kind of error, showing its first case."""
        kinds: dict[str, list[tuple[Case | None, PortError]]] = {}
        for case, error in self.results.errors:
            kinds.setdefault(error.kind, []).append((case, error))
        for errors in kinds.values():
            ops = dict.fromkeys(case.op if case else "hello" for case, _ in errors)
            title = f"ERROR in {', '.join(ops)}: {counted(len(errors), 'request')} not served"
            yield [title, *self._error_lines(*errors[0])]

    def _error_lines(self, case: Case | None, error: PortError) -> list[str]:
        lines = _labelled("cause", str(error))
        for number, line in enumerate(error.stderr):
            lines.append(f"  {'stderr' * (number == 0):<8} {line.expandtabs()[:200]}")
        if case:
            lines += _labelled("case", f"{case.id}: {case.description}")
            lines.append(f"  rerun    {self.rerun(case)}")
        return lines

    def not_checked(self) -> list[str]:
        results = self.results
        gaps = []
        for why, total in Counter(why for _, why in results.skipped).items():
            ops = dict.fromkeys(case.op for case, reason in results.skipped if reason == why)
            gaps.append(f"{counted(total, 'vector')} {why} ({', '.join(ops)})")
        if results.name is not None and not (results.passed_in_games or results.shrunk):
            gaps.append("random games")
        return gaps + ["the rest, as the run was interrupted"] * results.interrupted

    def _notes(self) -> Iterator[str]:
        results = self.results
        if results.name and not (results.passes or results.failures or results.errors):
            yield "No case was run: the port's ops, --only and --skip leave none."
        for name in results.needless_skips:
            yield f"--skip {name} is not needed: its vectors pass."
        if required := [op for op in results.lacking if op in REQUIRED_OPS]:
            yield f"Required, but not among the ops of hello: {', '.join(required)}."
        if results.lacking and results.unknown_ops:
            yield f"The protocol has no op named {', '.join(results.unknown_ops)[:200]}."
        if gaps := self.not_checked():
            yield from wrap(f"Not checked: {'; '.join(gaps)}.", _width())

    def verdict(self) -> str:
        results = self.results
        name = results.name or "the port"
        passed = counted(len(results.passed), "vector")
        if results.passed_in_games:
            passed += f" and {counted(results.passed_in_games, 'case')} from random games"
        if results.verdict == "wrong":
            wrong = counted(len(results.failures), "wrong answer")
            return f"{name} is wrong: {wrong}; {passed} passed."
        if results.verdict == "unchecked":
            return f"{name} could not be checked in full; {passed} passed."
        if results.verdict == "partial":
            return f"{name}: partial check; {passed} passed."
        without = f", without the optional {', '.join(results.lacking)}" * bool(results.lacking)
        return f"{name} conforms{without}: {passed} passed."

    def json(self) -> str:
        results = self.results
        data = {
            "format": "damit-check/1",
            "damit": version("damit"),
            "port": results.name,
            "verdict": results.verdict,
            "exit_code": results.exit_code,
            "passed": results.passes,
            "vectors_passed": len(results.passed),
            "vectors_skipped": len(results.skipped),
            "seed": self.seed,
            "games": results.games,
            "not_checked": self.not_checked(),
            "missing_ops": results.lacking,
            "wrong": [self._group_data(group) for group in self._groups],
            "errors": [
                {"id": case and case.id, "kind": e.kind, "message": str(e), "stderr": e.stderr}
                for case, e in results.errors
            ],
        }
        return json.dumps(data, indent=2) + "\n"

    def _group_data(self, group: Group) -> Json:
        smallest = group.failures[0]
        return {
            "rule": group.rule,
            "text": _rule_text(group.rule),
            "or_else": group.rivals,
            "cases": [failure.case.id for failure in group.failures],
            "smallest": attrs.asdict(smallest.case, recurse=False),
            "differences": [str(each) for each in smallest.differences],
            "rerun": self.rerun(smallest.case),
        }

    def junit(self) -> str:
        results = self.results
        suite = ElementTree.Element("testsuite", name=printable(f"damit: {results.name or 'port'}"))

        def add(op: str, name: str, outcome: str = "", message: str = "", text: str = "") -> None:
            test = ElementTree.SubElement(suite, "testcase", classname=op, name=printable(name))
            if outcome:
                detail = ElementTree.SubElement(test, outcome, message=printable(message))
                detail.text = printable(text, keep="\n")

        for group in self._groups:
            for failure in group.failures:
                lines = "\n".join(self._failure_lines(failure))
                add(failure.case.op, failure.case.id, "failure", group.rule, lines)
        for case, error in results.errors:
            op, name = (case.op, case.id) if case else ("hello", "hello")
            add(op, name, "error", error.kind, "\n".join(self._error_lines(case, error)))
        if results.exit_code == 2 and not results.errors:  # or a CI that reads only this goes green
            add("hello", "checked", "error", self.verdict(), "\n".join(self._notes()))
        for case in results.passed:
            add(case.op, case.id)
        for case, why in results.skipped:
            add(case.op, case.id, "skipped", why)
        if results.games:
            add("random", counted(results.games, "random game"))
        suite.set("tests", str(len(suite)))
        for tag, key in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
            suite.set(key, str(len(suite.findall(f"*/{tag}"))))
        root = ElementTree.Element("testsuites")
        root.append(suite)
        ElementTree.indent(root)
        return ElementTree.tostring(root).decode("ascii") + "\n"


def _rule_text(rule: str) -> str:
    return _NOT_RULES.get(rule) or rule_texts()[rule]
