"""The shipped vectors against the library. Mutation testing runs this to measure the vectors."""

import pytest

from damit.conformance._answers import answer, read_request
from damit.conformance._differences import differences
from damit.conformance._vectors import shipped_vectors
from damit.schemas._protocol import OPS

VECTORS = shipped_vectors()


@pytest.mark.parametrize("op", OPS)
def test_the_library_passes_the_shipped_vectors(op):
    for case in VECTORS:
        if case.op == op:
            assert not differences(case.response, answer(*read_request(case.request))), case.id
