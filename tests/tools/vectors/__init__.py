"""Makes the test vectors that damit ships. `python -m tests.tools.vectors` writes them.

A vector's id and request are permanent, so add vectors here, and never change or remove one.
"""

import hashlib
import json
import re
from functools import cache

from damit.conformance._cases import write_vectors
from damit.conformance._oracle import OPS
from tests.tools.vectors import building, ending, games, scoring, setting_up, taking, viewing


@cache
def vectors():
    topics = (setting_up, taking, building, ending, scoring, viewing, games)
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
    return files | {"rules.json": json.dumps(rule_texts(rules_page), indent=1) + "\n"}


def fingerprint(case):
    """A vector's line in the list of those released."""
    request = json.dumps(case.request, sort_keys=True).encode()
    return f"{hashlib.sha256(request).hexdigest()[:8]} {case.id}"
