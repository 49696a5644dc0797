"""Draws the table before and after each worked example that moves cards."""

import re
from pathlib import Path

from sphinx.application import Sphinx

import damit
from damit import render
from damit.conformance._vectors import shipped_vectors

EXAMPLE = re.compile(r"^```text\ncase +(\S+)\n.*?^```\n\n.*?\n\n", re.MULTILINE | re.DOTALL)


def add_pictures(app: Sphinx, page: str, source: list[str]) -> None:
    if page != "examples":
        return
    moves = {case.id: case for case in shipped_vectors() if case.op == "apply"}
    folder = Path(app.outdir, "_images")
    folder.mkdir(parents=True, exist_ok=True)

    def with_pictures(example: re.Match[str]) -> str:
        case = moves.get(example[1])
        if case is None or "state" not in case.response:
            return example[0]
        figures = ""
        for when, data in (("Before", case.request), ("After", case.response)):
            name = f"{case.id}/{when}.svg".replace("/", "-").lower()
            state = damit.from_data(data["state"], damit.State)
            (folder / name).write_text(render.svg(state), "utf-8")
            caption = f"{when} {case.request['action']}"
            image = f'<img src="_images/{name}" alt="The table {caption.lower()}" loading="lazy">'
            figures += f"<figure><figcaption>{caption}</figcaption>{image}</figure>"
        return f'{example[0]}<div class="before-and-after">{figures}</div>\n\n'

    source[0] = EXAMPLE.sub(with_pictures, source[0])


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_pictures)
