"""The report as JSON, and as JUnit XML."""

import json
from collections.abc import Iterable, Iterator
from xml.etree import ElementTree

import damit

from ...render._words import counted, printable
from ...schemas._documents import Json
from .._port import PortError
from .._results import Group
from . import Report, cause_text
from .text import error_lines, failure_lines

CHECK_FORMAT = "damit-check/1"


def as_json(report: Report) -> str:
    results = report.results
    data = {
        "format": CHECK_FORMAT,
        "damit": damit.__version__,
        "port": results.name,
        "verdict": results.verdict,
        "exit_code": results.exit_code,
        "passed": results.passes,
        "vectors_passed": len(results.passed),
        "vectors_skipped": len(results.skipped),
        "edition": report.edition.name if report.edition else None,
        "seed": report.seed,
        "games": results.games,
        "not_checked": report.not_checked(),
        "missing_ops": results.lacking,
        "wrong": [_group_data(report, group) for group in results.wrong],
        "errors": list(_errors_data(report)),
    }
    return json.dumps(data, indent=2) + "\n"


def _group_data(report: Report, group: Group) -> Json:
    smallest = group.failures[0]
    return {
        "rule": group.cause,
        "text": cause_text(group.cause),
        "found": group.finding or None,
        "or_else": group.rivals,
        "cases": [failure.case.id for failure in group.failures],
        "smallest": smallest.case.to_data(),
        "differences": smallest.words,
        "rerun": report.rerun(group),
    }


def _errors_data(report: Report) -> Iterator[Json]:
    def data(error: PortError) -> Json:
        return {"kind": error.kind, "message": str(error), "stderr": error.stderr}

    for group in report.results.unserved:
        about = {"rule": group.cause, "rerun": report.rerun(group)}
        yield from ({"id": f.case.id} | data(f.error) | about for f in group.failures if f.error)
    if error := report.results.start_error:
        yield {"id": None} | data(error) | {"rule": None, "rerun": report.command(None)}


def as_junit(report: Report) -> str:
    """The text of a failure starts with its cause, because GitLab drops the `message`."""
    results = report.results
    suite = ElementTree.Element("testsuite", name=printable(f"damit: {results.name or 'port'}"))

    def add(
        op: str, name: str, outcome: str = "", message: str = "", text: Iterable[str] = ()
    ) -> None:
        test = ElementTree.SubElement(suite, "testcase", classname=op, name=printable(name))
        if outcome:
            detail = ElementTree.SubElement(test, outcome, message=printable(message))
            detail.text = "\n".join(map(printable, text))

    for group in results.wrong:
        heading = f"{group.cause}: {cause_text(group.cause)} {group.finding}".rstrip()
        for failure in group.failures:
            lines = [heading, *failure_lines(report, group, failure)]
            add(failure.case.op, failure.case.id, "failure", group.cause, lines)
    for group in results.unserved:
        for failure in group.failures:
            kind = failure.error.kind if failure.error else ""
            lines = [f"{kind}, about {group.cause}", *failure_lines(report, group, failure)]
            add(failure.case.op, failure.case.id, "error", kind, lines)
    if error := results.start_error:
        add("hello", "hello", "error", error.kind, error_lines(error))
    elif results.exit_code == 2 and not results.unserved:  # or a CI that reads only this goes green
        add("hello", "checked", "error", report.verdict(), [report.verdict(), *report.notes()])
    for case in results.passed:
        add(case.op, case.id)
    for case, why in results.skipped:
        add(case.op, case.id, "skipped", why)
    if results.passed_in_log:
        add("log", counted(results.passed_in_log, "line"))
    if results.games:
        add("random", counted(results.games, "random game"))
    suite.set("tests", str(len(suite)))
    for tag, key in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
        suite.set(key, str(len(suite.findall(f"*/{tag}"))))
    root = ElementTree.Element("testsuites")
    root.append(suite)
    ElementTree.indent(root)
    return ElementTree.tostring(root).decode("ascii") + "\n"
