"""Draws the table before and after each worked example that moves cards."""

import re
from pathlib import Path

from sphinx.application import Sphinx

import damit
from damit import render
from damit.conformance._cases import Case
from damit.conformance._vectors import shipped_vectors

EXAMPLE = re.compile(r"^```text\ncase +(\S+)\n.*?^```\n\n", re.MULTILINE | re.DOTALL)


def tables(case: Case) -> dict[str, damit.State]:
    """By caption. An example that moves no card has none."""
    asked = case.arguments()
    if case.op == "play":
        states, _ = case.game()
        return {"At the start": states[0], "At the end": states[-1]}
    if case.op == "apply" and "state" in case.response:
        after = damit.from_data(case.response["state"], damit.State)
        return {f"Before {asked['action']}": asked["state"], "After": after}
    return {}


def add_pictures(app: Sphinx, page: str, source: list[str]) -> None:
    if page != "examples":
        return
    cases = {case.id: case for case in shipped_vectors()}
    folder = Path(app.outdir, "_images")
    folder.mkdir(parents=True, exist_ok=True)

    def with_pictures(example: re.Match[str]) -> str:
        figures = ""
        for number, (caption, state) in enumerate(tables(cases[example[1]]).items()):
            name = f"{example[1].replace('/', '-')}-{number}.svg"
            (folder / name).write_text(render.svg(state), "utf-8")
            image = f'<img src="_images/{name}" alt="A picture of the table">'
            figures += f"<figure><figcaption>{caption}</figcaption>{image}</figure>"
        return example[0] + (figures and f'<div class="before-and-after">{figures}</div>\n\n')

    source[0] = EXAMPLE.sub(with_pictures, source[0])


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_pictures)
