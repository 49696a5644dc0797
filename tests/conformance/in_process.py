"""Checks a variant of the naive model without starting a process, which is quicker."""

import json
from functools import cache

from damit.conformance._checker import Checker, Plan
from damit.conformance._port import PortError, request_line
from damit.schemas._protocol import OPS
from damit.conformance._vectors import vectors_for
from tests.conformance.wrong_ports import changed_source

vectors = cache(vectors_for)


@cache
def quick_vectors(edition=None):
    """Without the few that take the naive model longer than all the others together."""
    slow = ("/list/", "/actions/", "/perft-seed-42-to-6", "/limit-collectors/")
    return [case for case in vectors(edition) if not any(each in case.id for each in slow)]


class InProcessPort:
    """Stands in for `Port`. To close it is to lose all that its module remembers."""

    def __init__(self, code, ops):
        self.code, self.ops, self.module = code, ops, None

    def fresh(self):
        return InProcessPort(self.code, self.ops)

    def hello(self):
        return {"name": "naive", "ops": self.ops}

    def ask(self, request, *, listed=0, in_ascii=False):
        if self.module is None:
            self.module = {"__name__": "port"}
            exec(self.code, self.module)
        response = self.module["respond"](json.loads(request_line(request, in_ascii=in_ascii)))
        if "error" in response:
            raise PortError("error", response["error"])
        return response

    def close(self):
        self.module = None


def results_of(changes, cases, ops=OPS, **plan):
    port = InProcessPort(compile(changed_source(*changes), "port", "exec"), list(ops))
    return Checker(port, Plan(cases, **plan), lambda steps: None).run()
