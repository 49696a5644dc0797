"""`damit check --log`: judges answers that a port has already given, a line at a time."""

import json
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from itertools import count

from damit import Edition, Fault, InvalidDataError, to_data

from .._formats.json_text import MIB, parse_json
from .._model.reading import at, invalid, show
from ..render._words import counted
from ..schemas._documents import Json
from ..schemas._protocol import MOST_ACTIONS
from ._answers import mend_empty_lists, read_request
from ._cases import Case, make_case
from ._diagnosis import first_guess
from ._port import LONGEST_LINE, error_in
from ._results import Failure, Results, judge
from ._selection import Selection

_MOST_KEPT = 4 * MIB  # of failures, as JSON; the rest are only counted


def check_log(file: BufferedReader, selection: Selection, edition: Edition | None) -> Results:
    """Raises `InvalidDataError` at the first bad line."""
    results = Results(partial=True)
    failures: list[Failure] = []
    passed = unselected = unshown = kept = 0
    for case, got in _exchanges(file):
        if case is None:
            results.name = str(got.get("name") or "the port")[:100]
        elif not selection.takes(case) or (edition and case.edition_data != to_data(edition)):
            unselected += 1
        elif (failure := judge(case, error_in(got) or got)) is None:
            passed += 1
            results.note_parts_left_out(case, got)
        elif kept < _MOST_KEPT or (not failure.error and all(each.error for each in failures)):
            failures.append(failure)
            kept += len(json.dumps([failure.case.request, failure.case.response, failure.got]))
        else:
            unshown += 1
    results.passed_in_log = passed
    results.wrong, results.unserved = first_guess(failures, [])
    for group in results.wrong[:1]:  # a vector keeps to the protocol's limit on lists
        parts = group.failures[0].case.response.get("steps", [group.failures[0].case.response])
        if sum(len(part.get("actions", ())) for part in parts) <= MOST_ACTIONS:
            results.shrunk = group.failures[0].case
    if unselected:
        results.gaps.append(f"{counted(unselected, 'line')} not selected")
    results.gaps.append("all that the log does not hold")
    if unshown:
        results.advice.append(f"Past those reported, {counted(unshown, 'more line')} failed.")
    return results


def _exchanges(file: BufferedReader) -> Iterator[tuple[Case | None, Json]]:
    """Each line's case, or None for hello, and the response that the port gave."""
    text = TextIOWrapper(file, json.detect_encoding(file.peek(4)), "surrogateescape")
    for number in count(1):
        try:
            if not (line := text.readline(LONGEST_LINE + 1)):
                return
            if len(line.encode()) > LONGEST_LINE:
                raise invalid(f"it is over {LONGEST_LINE // MIB} MiB")
            if line.strip():
                yield _exchange(number, parse_json(line.rstrip(), LONGEST_LINE // MIB))
        except UnicodeError:
            raise invalid(f"line {number}: this is not UTF-8 or UTF-16 text") from None
        except InvalidDataError as error:
            causes = (str(fault).removeprefix("line 1, ") for fault in error.faults)
            raise InvalidDataError(*(Fault("", f"line {number}: {c}") for c in causes)) from None


def _exchange(number: int, line: object) -> tuple[Case | None, Json]:
    if not isinstance(line, dict):
        raise invalid(f'expected an object with "request" and "response", got {show(line)}')
    for key in ("request", "response"):
        if not isinstance(line.get(key), dict):
            cause = f"expected an object, got {show(line[key])}" if key in line else None
            raise invalid(cause or "this key is missing", key)
    mend_empty_lists(line["request"])
    op, arguments = at("request", read_request, line["request"] | {"id": 1})
    if op == "hello":
        return None, line["response"]
    id, about = f"line-{number}", "from the log"
    return at(
        "request", lambda _: make_case(id, about, [], op, long_lists=True, **arguments), None
    ), line["response"]
