"""The vectors of a check or an export: those that damit ships, and those made for an edition."""

import json

import damit
from damit import Edition

from ._cases import Case
from ._protocol import OPS
from ._rules_in_play import DATA
from ._scenes import constructed_cases
from ._scenes.extremes import long_list_ladders


def shipped_vectors() -> list[Case]:
    return [
        Case(**vector | {"rules": tuple(vector["rules"])})
        for op in OPS
        for vector in json.loads((DATA / f"{op}.json").read_text("utf-8"))["vectors"]
    ]


def first_versions() -> dict[str, str]:
    """For each shipped vector's id, the version of damit in which it first came."""
    by_version = json.loads((DATA / "since.json").read_text("utf-8"))
    return {id: version for version, ids in by_version.items() for id in ids}


def vectors_for(edition: Edition | None, *, thorough: bool = False) -> list[Case]:
    """All that are shipped; or, for one edition, those shipped in it and all that can be made."""
    vectors = shipped_vectors()
    if edition:
        data = damit.to_data(edition)
        by_id = {case.id: case for case in vectors if case.edition_data == data}
        for case in constructed_cases(edition):
            by_id.setdefault(case.id, case)
        vectors = sorted(by_id.values(), key=lambda case: OPS.index(case.op))
    if thorough:
        vectors += [case for ladder in long_list_ladders(edition) for case in ladder.top_cases()]
    return vectors
