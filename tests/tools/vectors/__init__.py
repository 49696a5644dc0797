"""Makes the test vectors that damit ships. `python -m tests.tools.vectors` writes them.

A vector's id and request are permanent, so add vectors here, and never change or remove one.
"""

import hashlib
import json
import re
from functools import cache

import damit
from damit.conformance._cases import write_vectors
from damit.conformance._protocol import OPS
from damit.conformance._vectors import first_versions
from tests.tools.vectors import (
    building,
    constructed,
    ending,
    games,
    scoring,
    setting_up,
    taking,
    viewing,
)


@cache
def vectors():
    topics = (setting_up, taking, building, ending, scoring, viewing, games, constructed)
    return [case for topic in topics for case in topic.vectors()]


def rule_texts(rules_page):
    """Each rule's id and its text, without Markdown."""
    rules = dict(re.findall(r"^\| `([a-z]+\.[a-z-]+)` \| (.*?) \|", rules_page, re.M))
    reasons = re.findall(r"^\| `([a-z-]+)` \|", rules_page, re.M)
    order = "An illegal action is refused with the first of these reasons that applies"
    rules["refuse.order"] = f"{order}: {', '.join(reasons)}."
    return {rule: re.sub(r"[*`]", "", text) for rule, text in rules.items()}


def data_files(rules_page):
    files = {f"{op}.json": write_vectors(v for v in vectors() if v.op == op) for op in OPS}
    others = {"rules.json": rule_texts(rules_page), "since.json": ids_by_first_version()}
    return files | {name: json.dumps(data, indent=1) + "\n" for name, data in others.items()}


def ids_by_first_version():
    """A vector that is not yet shipped comes in this version."""
    shipped, by_version = first_versions(), {}
    for case in vectors():
        by_version.setdefault(shipped.get(case.id, damit.__version__), []).append(case.id)
    return by_version


def fingerprint(case):
    """A vector's line in the list of those released."""
    request = json.dumps(case.request, sort_keys=True).encode()
    return f"{hashlib.sha256(request).hexdigest()[:8]} {case.id}"
