"""Imports run as docs/architecture.md says, and the core can reach no I/O, clock or randomness."""

import ast
import re
from importlib.util import resolve_name
from pathlib import Path

import pytest

import damit
from tests.support import ROOT

SOURCE = Path(damit.__file__).parent
TABLE = re.findall(
    r"^\| [^|]+ \| (`.*`) \| [^|]+ \|$",
    (ROOT / "docs/architecture.md").read_text("utf-8").split("## ")[0],
    re.M,
)
LAYERS = [re.findall(r"`(\w+)/?`", row) for row in TABLE]
CORE = [name for layer in LAYERS[:4] for name in layer]
PURE_LIBRARIES = {
    *("__future__", "attrs", "bisect", "collections", "copyreg", "difflib", "enum", "functools"),
    *("hashlib", "itertools", "json", "operator", "re", "types", "typing"),
}


def nodes(file):
    return ast.walk(ast.parse(file.read_text("utf-8")))


def imports(file):
    package = ".".join(file.parent.relative_to(SOURCE.parent).parts)
    for node in nodes(file):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield resolve_name("." * node.level + (node.module or ""), package)


def test_the_table_names_every_module():
    found = {path.stem for path in SOURCE.iterdir() if not path.name.startswith("__")} - {"py"}
    assert found == {name for layer in LAYERS for name in layer}


@pytest.mark.parametrize("name", CORE)
def test_a_core_module_imports_only_what_is_above_it_and_pure(name):
    file = SOURCE / f"{name}.py"
    above = {f"damit.{other}" for other in CORE[: CORE.index(name)]}
    others = {each for each in imports(file) if each.split(".")[0] not in PURE_LIBRARIES} - above
    assert others == ({"damit.render"} if name == "_state" else set())
    used = {node.id for node in nodes(file) if isinstance(node, ast.Name)}
    assert not used & {"open", "print", "input", "__import__", "eval", "exec"}


@pytest.mark.parametrize("name", LAYERS[4])
def test_a_pure_edge_uses_only_public_names(name):
    files = [*SOURCE.glob(f"{name}.py"), *SOURCE.glob(f"{name}/*.py")]
    ours = {each for file in files for each in imports(file) if each.startswith("damit")}
    assert ours
    assert not [each for each in ours if re.match(r"damit\.(_|cli|conformance)", each)]
