"""Finds whether a port fails only because of text that is not ASCII, by asking again in ASCII."""

import json
import re
import unicodedata
from typing import Any

import attrs

from .._answers import answer
from .._cases import Case, make_case
from .._differences import differences
from .._results import ENCODING, Failure, Group
from .evidence import Evidence

_MOST_TRIED = 80  # failures; if each of them is mended by ASCII, so is the rest taken to be
_READS_WRONGLY = (
    "It is right when the same request is written with \\u escapes, so it misreads its input."
    " Read standard input as UTF-8, whatever the system's code page: in C#, set"
    " Console.InputEncoding; in Java, give InputStreamReader StandardCharsets.UTF_8; in Python, use"
    " sys.stdin.buffer. Decode whole lines, not the pieces of a read."
)
_HANDLES_WRONGLY = (
    "It is right when ASCII letters stand in for the other characters. Decode input and encode"
    " output as UTF-8, whatever the system's code page. Hash a seed's UTF-8 bytes, and take care of"
    " characters past U+FFFF, which are two units in UTF-16, and two escapes in JSON."
)


def find_encoding(evidence: Evidence, failures: list[Failure]) -> tuple[list[Group], list[Failure]]:
    """The group `encoding`, if there is one, and the failures that are not in it."""
    foreign = [each for each in failures if not _text(each.case).isascii()]
    foreign.sort(key=lambda each: (each.error is not None, len(_text(each.case))))
    findings: dict[Failure, str] = {}
    misses = 0
    for failure in foreign[:_MOST_TRIED]:
        if finding := _mended_by_ascii(evidence, failure):
            findings[failure] = finding
        elif failure.error and (misses := misses + 1) > 2:  # each costs a restart
            break
    if not findings:
        return [], failures
    members = foreign if len(findings) == _MOST_TRIED else list(findings)
    group = Group(ENCODING, members, finding=findings[members[0]])
    return [group], [each for each in failures if each not in members]


def _text(case: Case) -> str:
    return json.dumps(case.request, ensure_ascii=False)


def _mended_by_ascii(evidence: Evidence, failure: Failure) -> str | None:
    if evidence.ask(failure.case, in_ascii=True) is None:
        return _READS_WRONGLY
    if _tidies_the_seed(failure):
        return None
    plain = _in_plain_letters(failure.case)
    return _HANDLES_WRONGLY if evidence.allows(plain) and evidence.ask(plain) is None else None


def _tidies_the_seed(failure: Failure) -> bool:
    """Whether it decoded the seed rightly, and then normalised or trimmed it (setup.shuffle)."""
    seed = failure.case.request.get("seed")
    if seed is None or failure.error:
        return False
    forms: Any = ("NFC", "NFD", "NFKC", "NFKD")
    tidied = {seed.lstrip("\ufeff"), *(unicodedata.normalize(form, seed) for form in forms)}
    arguments = failure.case.arguments()
    deals = (answer("new_game", arguments | {"seed": each}) for each in tidied)
    return any(not differences(deal, failure.got) for deal in deals)


def _in_plain_letters(case: Case) -> Case:
    line = re.sub(r"[^\0-\x7f]", "x", _text(case))
    arguments = attrs.evolve(case, request=json.loads(line)).arguments()
    return make_case(case.id, case.description, [], case.op, **arguments)
