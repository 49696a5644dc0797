"""Puts the code of the rules on a page, and points the manual's links to that code there.

The pages link to files of the repository, so that they work as plain Markdown too.
"""

import ast
import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from damit import _rules

PAGE = "reference/rulebook"
ROOT = Path(__file__).resolve().parents[2]
RULES = ROOT / "src" / "damit" / "_rules"


def functions(file: Path) -> dict[int, str]:
    """By the line on which each starts."""
    body = ast.parse(file.read_bytes()).body
    return {node.lineno: node.name for node in body if isinstance(node, ast.FunctionDef)}


def write_page(_app: Sphinx, page: str, source: list[str]) -> None:
    """Adds every function, with the files in the order that the package's docstring gives."""
    if page != PAGE:
        return
    for stem in re.findall(r"^\d+\. `(\w+)`", _rules.__doc__ or "", re.MULTILINE):
        source[0] += f"\n(rulebook-{stem})=\n## {stem}.py\n"
        for name in functions(RULES / f"{stem}.py").values():
            source[0] += (
                f"\n(rulebook-{stem}-{name})=\n### `{name}`\n"
                f"```{{literalinclude}} /../src/damit/_rules/{stem}.py\n"
                f":language: python\n:pyobject: {name}\n```\n"
            )


def link_to_functions(_app: Sphinx, _page: str, source: list[str]) -> None:
    """A link to the line where a function starts goes to that function on the page."""

    def label(link: re.Match[str]) -> str:
        name = functions(RULES / f"{link[1]}.py").get(int(link[2]), f"line-{link[2]}")
        return f"#rulebook-{link[1]}-{name}"

    source[0] = re.sub(r"\.\./src/damit/_rules/(\w+)\.py#L(\d+)", label, source[0])


def link_to_files(app: Sphinx, tree: nodes.document) -> None:
    """Any other link into `_rules` goes to that page too. One with no place here becomes text."""
    kinds = (addnodes.pending_xref, addnodes.download_reference)
    for link in [link for kind in kinds for link in tree.findall(kind)]:
        if link.get("reftype") != "myst" or link["refdomain"] == "doc":
            continue
        included = app.env.docname in ("index", "CHANGELOG")  # from the top of the repository
        folder = ROOT if included else Path(app.env.doc2path(app.env.docname)).parent
        target = (folder / link["reftarget"]).resolve()
        if target.is_relative_to(RULES):
            whole = target.stem in ("_rules", "__init__")
            label = "rulebook" if whole else f"rulebook-{target.stem}"
            link.replace_self(_link_to(label, link.children))
        elif target.is_dir() or (included and target.exists()):
            link.replace_self(link.children)


def _link_to(label: str, text: list[nodes.Node]) -> addnodes.pending_xref:
    return addnodes.pending_xref(
        "", *text, refdomain=None, reftype="myst", reftarget=label, refexplicit=True
    )


def setup(app: Sphinx) -> None:
    app.connect("source-read", write_page)
    app.connect("source-read", link_to_functions)
    app.connect("doctree-read", link_to_files, priority=400)
