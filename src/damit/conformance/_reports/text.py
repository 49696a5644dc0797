"""The report as text for a person."""

from collections.abc import Iterator
from shutil import get_terminal_size
from textwrap import wrap

from ...render._words import counted, printable
from .._port import PortError
from .._results import Failure, Group
from .case_lines import case_lines
from .report import Report, cause_text

_IN_FULL = 3  # groups of wrong answers; the others are only named
_DIFFERENCES_SHOWN = 4
_LABEL = 8  # columns


def as_text(report: Report) -> str:
    results = report.results
    blocks = [list(_wrong_lines(report, group)) for group in results.wrong[:_IN_FULL]]
    if others := [f"{each.cause} ({len(each.failures)})" for each in results.wrong[_IN_FULL:]]:
        blocks.append(_wrapped(f"Also wrong: {', '.join(others)}"))
    for group in results.unserved:
        ops = ", ".join(dict.fromkeys(failure.case.op for failure in group.failures))
        title = f"ERROR in {ops}: {counted(len(group.failures), 'request')} not served"
        about = _labelled("about", f"{group.cause}, in most of these cases")
        blocks.append([title, *about, *failure_lines(report, group, group.failures[0])])
    if results.start_error:
        blocks.append(["ERROR in hello: 1 request not served", *error_lines(results.start_error)])
    blocks.append([*(line for note in report.notes() for line in _wrapped(note)), report.verdict()])
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks)


def _wrong_lines(report: Report, group: Group) -> Iterator[str]:
    rivals = f" (or else {', '.join(group.rivals)})" if group.rivals else ""
    yield f"WRONG {group.cause}: {counted(len(group.failures), 'wrong answer')}{rivals}"
    yield from _labelled("rule", cause_text(group.cause))
    yield from _labelled("found", group.finding)
    yield from failure_lines(report, group, group.failures[0])


def failure_lines(report: Report, group: Group, failure: Failure) -> Iterator[str]:
    yield from _labelled("case", f"{failure.case.id}: {failure.case.description}")
    for label, text in case_lines(failure):
        yield from _labelled(label, text)
    if failure.error:
        yield from error_lines(failure.error)
    else:
        found = failure.differences
        shown = [str(each) for each in found[:_DIFFERENCES_SHOWN]]
        if len(found) > len(shown):
            shown.append(f"and {counted(len(found) - len(shown), 'more field')}")
        yield from _labelled("differs", "\n".join(shown))
    yield f"  {'rerun':<{_LABEL}} {report.rerun(group)}"


def error_lines(error: PortError) -> list[str]:
    stderr = [line.expandtabs()[:200] for line in error.stderr]
    return _labelled("cause", str(error)) + _under("stderr", stderr)


def _wrapped(text: str, indent: int = 0) -> list[str]:
    width = max(60, min(100, get_terminal_size((100, 24)).columns))
    return wrap(printable(text), width - indent, break_on_hyphens=False)


def _labelled(label: str, text: str) -> list[str]:
    return _under(label, [each for line in text.split("\n") for each in _wrapped(line, _LABEL + 3)])


def _under(label: str, lines: list[str]) -> list[str]:
    return [f"  {'' if number else label:<{_LABEL}} {line}" for number, line in enumerate(lines)]
