"""Checks a wrong port without starting a process, which is quicker."""

import json
import marshal
import re
from functools import cache, partial

import attrs

from damit.conformance._checker import Checker, Plan
from damit.conformance._port import error_in, request_line
from damit.conformance._reports import Report
from damit.conformance._reports.text import as_text
from damit.schemas._protocol import OPS
from tests.conformance.running import vectors
from tests.conformance.wrong_ports import changed_files, changed_source


@cache
def quick_vectors(edition=None):
    """Without the few that take the specification longer than all the others together."""
    slow = ("/list/", "/actions/", "/perft-seed-42-to-6", "/limit-collectors/")
    cases = [case for case in vectors(edition) if not any(each in case.id for each in slow)]
    return [attrs.evolve(case, response=case.response) for case in cases]  # parsed once, for all


LISTS = {}
LISTING = "VALUE|def (is_over|river|worth|refusal|selections|legal_actions|read_|write_action)"


@cache
def listing_code(*changes):
    """The definitions that a port's list of actions depends on."""
    definitions = re.split(r"\n(?=\w)", "\n".join(changed_files(*changes)))
    return [each for each in definitions if re.match(LISTING, each)]


def listed_once(legal_actions, data):
    """Listing takes most of a port's time, so those with no mistake in it share their lists."""
    if (key := marshal.dumps(data, 2)) not in LISTS:
        LISTS[key] = legal_actions(data)
    return list(LISTS[key])


class InProcessPort:
    """Stands in for `Port`. To close it is to lose all that its module remembers."""

    def __init__(self, changes=(), ops=OPS):
        self.changes, self.ops, self.module = changes, list(ops), None

    def fresh(self):
        return InProcessPort(self.changes, self.ops)

    def hello(self):
        return {"name": "spec", "ops": self.ops}

    def ask(self, request, *, listed=0, in_ascii=False):
        if self.module is None:
            self.module = {"__name__": "port"}
            exec(changed_source(*self.changes), self.module)
            if listing_code(*self.changes) == listing_code():
                self.module["legal_actions"] = partial(listed_once, self.module["legal_actions"])
        response = self.module["respond"](json.loads(request_line(request, in_ascii=in_ascii)))
        if error := error_in(response):
            raise error
        return response

    def close(self):
        self.module = None


def results_of(changes, cases, ops=OPS, **plan):
    return Checker(InProcessPort(changes, ops), Plan(cases, **plan), lambda steps: None).run()


def text_of(results):
    return as_text(Report(results, "0", None, lambda ids: "damit check"))
