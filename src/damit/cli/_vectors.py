"""`damit vectors`"""

import json
from pathlib import Path

import click

from damit import Edition

from .._model.edition import BUILT_IN, is_provisional
from ..conformance._vectors import MANIFEST_FORMAT, MOST_GAMES, PATHS, export
from ..render._words import listed
from ..schemas import NAMES, schema
from ..schemas._protocol import VECTORS_FORMAT
from ._files import Output, edition_option, starting
from ._terminal import say

_VECTORS = starting(f'{{"format": "{VECTORS_FORMAT}"', "a file of damit's vectors")
_MANIFEST = starting(f'{{"format": "{MANIFEST_FORMAT}"', "a manifest of damit vectors")
_SCHEMA = starting(
    '{"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "damit',
    "one of damit's schemas",
)


@click.command()
@edition_option
@click.option(
    "--games",
    type=click.IntRange(0, MOST_GAMES),
    default=0,
    metavar="N",
    help="Also write the cases of this many random games (0).",
)
@click.option("--seed", default="0", metavar="S", help="Chooses the random games (0).")
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def vectors(edition: Edition | None, games: int, seed: str, directory: Path) -> None:
    """Write the test vectors and the JSON Schemas.

    They go to DIR/vectors/OP.json, DIR/play/play.json, DIR/trace/trace.json and
    DIR/schemas/NAME.schema.json, and DIR/manifest.json describes them. An earlier export is
    replaced, and no other file is. With --edition, every vector is in that edition.
    """
    schemas = {f"schemas/{name}.schema.json": name for name in NAMES}
    kinds = dict.fromkeys(PATHS.values(), _VECTORS) | dict.fromkeys(schemas, _SCHEMA)
    kinds["manifest.json"] = _MANIFEST
    outputs = {file: Output(directory / file, kinds[file], make_folders=True) for file in kinds}
    texts, total = export(edition, games, seed)
    texts |= {file: json.dumps(schema(name), indent=2) + "\n" for file, name in schemas.items()}
    for file, text in texts.items():
        outputs[file].write(text)
    done = (
        f"Wrote {total:,} vectors and {len(NAMES)} schemas to {click.format_filename(directory)}."
    )
    if edition is None or is_provisional(edition):
        names = edition.name if edition else listed(list(BUILT_IN))
        done += f" The numbers of {names} in them are provisional, and not the publisher's."
    say(done)
