"""The vectors of a check or an export: those that damit ships, and those made for an edition.

`data/VERSION.json.xz` is a vector file with those that came in that version of damit.
"""

import json
from collections.abc import Iterator
from itertools import chain

import damit
from damit import Edition

from ..schemas._documents import Json
from ..schemas._protocol import LIVE_OPS, OPS
from ._cases import Case, make_case, read_shipped, vector_file, vector_line
from ._random_games import game_cases
from ._rules_in_play import DATA
from ._scenes import constructed_cases
from ._scenes.extremes import long_list_ladders
from ._scenes.scene import edition_tag

MANIFEST_FORMAT = "damit-export/1"
MOST_GAMES = 100  # each is a few hundred KiB, and up to 700 vectors of one op
# A runner for the ops that load a state reads all of vectors/, and would fail on any other op.
PATHS = {op: f"{op if op in LIVE_OPS else 'vectors'}/{op}.json" for op in OPS}


def vectors_by_version() -> dict[str, list[Case]]:
    import lzma  # some builds of Python lack it, and the other commands run without

    files = {file.name.removesuffix(".json.xz"): file for file in DATA.iterdir()}
    return {
        version: list(read_shipped(lzma.decompress(files[version].read_bytes())))
        for version in sorted(name for name in files if name[0].isdigit())
    }


def shipped_vectors() -> list[Case]:
    return sorted(chain(*vectors_by_version().values()), key=lambda case: OPS.index(case.op))


def vectors_for(edition: Edition | None, *, thorough: bool = False) -> list[Case]:
    """All that are shipped; or, for one edition, those shipped in it and all that can be made."""
    vectors = shipped_vectors()
    if edition:
        data = damit.to_data(edition)
        by_id = {case.id: case for case in vectors if case.edition_data == data}
        for case in chain(_with_the_same_seeds(vectors, edition), constructed_cases(edition)):
            by_id.setdefault(case.id, case)
        vectors = sorted(by_id.values(), key=lambda case: OPS.index(case.op))
    if thorough:
        vectors += [case for ladder in long_list_ladders(edition) for case in ladder.top_cases()]
    return vectors


def _with_the_same_seeds(vectors: list[Case], edition: Edition) -> Iterator[Case]:
    """The shipped vectors of the shuffle, in another edition."""
    for case in vectors:
        if case.rules[0] == "setup.shuffle" and "/seed/" not in case.id:  # that is a ladder
            words = case.id.rpartition("/")[2].removeprefix("new_game-")
            id = f"setup.shuffle/{edition_tag(edition)}/new_game-{words}"
            arguments: Json = case.arguments() | {"edition": edition}
            yield make_case(id, case.description, case.rules[:1], case.op, **arguments)


def export(edition: Edition | None, games: int, seed: str) -> tuple[dict[str, str], int]:
    """The text of each file that `damit vectors` writes by its path, and how many vectors."""
    lines: dict[str, list[str]] = {op: [] for op in OPS}
    shipped = {case.id: each for each, cases in vectors_by_version().items() for case in cases}
    since = {}
    from_games = (case for game in range(games) for case in game_cases(seed, game, edition))
    for case in chain(vectors_for(edition), from_games):
        lines[case.op].append(vector_line(case))
        since[case.id] = shipped.get(case.id, damit.__version__)
    manifest = {
        "format": MANIFEST_FORMAT,
        "damit": damit.__version__,
        "edition": edition.name if edition else None,
        "games": games,
        "seed": seed,
        "files": PATHS,
        "since": since,
    }
    texts = {PATHS[op]: vector_file(lines[op]) for op in OPS}
    return texts | {"manifest.json": json.dumps(manifest, indent=1) + "\n"}, len(since)
