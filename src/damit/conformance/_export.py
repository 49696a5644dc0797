"""The vector files that `damit vectors` writes, and the manifest that describes them."""

import json
from itertools import chain

import damit
from damit import Edition

from ._cases import vector_file, vector_line
from ._protocol import OPS
from ._random_games import game_cases
from ._vectors import first_versions, vectors_for

MANIFEST_FORMAT = "damit-export/1"
MOST_GAMES = 100  # each is a few hundred KiB, and up to 700 vectors of one op

# A runner written before there was a play reads all of vectors/, and fails on an op it lacks.
_PATHS = {op: f"vectors/{op}.json" for op in OPS} | {"play": "play/play.json"}


def export(edition: Edition | None, games: int, seed: str) -> tuple[dict[str, str], int]:
    """The text of each file by its path, and how many vectors they hold."""
    lines: dict[str, list[str]] = {op: [] for op in OPS}
    shipped, since = first_versions(), {}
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
        "files": _PATHS,
        "since": since,
    }
    texts = {_PATHS[op]: vector_file(lines[op]) for op in OPS}
    return texts | {"manifest.json": json.dumps(manifest, indent=1) + "\n"}, len(since)
