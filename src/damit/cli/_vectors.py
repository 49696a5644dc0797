"""`damit vectors`"""

import json
from pathlib import Path

import click

from damit import Edition

from .._model.edition import BUILT_IN, is_provisional
from ..conformance._export import MOST_GAMES, export
from ..render._words import listed
from ..schemas import NAMES, schema
from ._files import save
from ._options import edition_option
from ._terminal import say
from ._trouble import file_trouble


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

    They go to DIR/vectors/OP.json, DIR/play/play.json and DIR/schemas/NAME.schema.json, and
    DIR/manifest.json describes them. Files of those names are replaced. With --edition, every
    vector is in that edition.
    """
    texts, total = export(edition, games, seed)
    for name in NAMES:
        texts[f"schemas/{name}.schema.json"] = json.dumps(schema(name), indent=2) + "\n"
    for folder in sorted({(directory / name).parent for name in texts}):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise file_trouble(folder, error) from None
    for name, text in texts.items():
        save(directory / name, text)
    done = (
        f"Wrote {total:,} vectors and {len(NAMES)} schemas to {click.format_filename(directory)}."
    )
    if edition is None or is_provisional(edition):
        names = edition.name if edition else listed(list(BUILT_IN))
        done += f" The numbers of {names} in them are provisional, and not the publisher's."
    say(done)
