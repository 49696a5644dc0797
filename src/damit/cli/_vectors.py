"""`damit vectors`"""

import json
from pathlib import Path

import click

from ..conformance._cases import shipped_text, shipped_vectors
from ..conformance._oracle import OPS
from ..conformance._schemas import schemas
from ._files import save
from ._trouble import file_trouble


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def vectors(directory: Path) -> None:
    """Write the test vectors and the JSON Schemas.

    They go to DIR/vectors/OP.json and DIR/schemas/NAME.schema.json, replacing files of those names.
    """
    texts = {f"vectors/{op}.json": shipped_text(op) for op in OPS}
    for name, schema in schemas().items():
        texts[f"schemas/{name}.schema.json"] = json.dumps(schema, indent=2) + "\n"
    for name, text in texts.items():
        path = directory / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise file_trouble(path.parent, error) from None
        save(path, text)
    click.echo(
        f"Wrote {len(shipped_vectors()):,} vectors and {len(texts) - len(OPS)} schemas to"
        f" {click.format_filename(directory)}. The numbers of the edition provisional-1 in them are"
        " not the publisher's."
    )
