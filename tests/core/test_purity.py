"""The core can reach no I/O, clock or randomness. import-linter checks the layers themselves."""

import ast
from pathlib import Path

import pytest

import damit

SOURCE = Path(damit.__file__).parent
CORE = sorted(SOURCE.glob("_[a-z]*/*.py"))
PURE_LIBRARIES = {
    *("__future__", "attrs", "bisect", "collections", "copyreg", "difflib", "enum"),
    *("functools", "hashlib", "itertools", "json", "operator", "re", "types", "typing"),
}


def nodes(file, *kinds):
    tree = ast.parse(file.read_text("utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


@pytest.mark.parametrize("file", CORE, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_a_core_module_uses_only_what_is_pure(file):
    imported = [alias.name for node in nodes(file, ast.Import) for alias in node.names]
    imported += [node.module for node in nodes(file, ast.ImportFrom) if node.level == 0]
    assert {name.split(".")[0] for name in imported} <= PURE_LIBRARIES
    used = {node.id for node in nodes(file, ast.Name)}
    assert not used & {"open", "print", "input", "__import__", "eval", "exec", "globals"}
    assert not nodes(file, ast.Global, ast.Nonlocal)


def test_the_rulebook_stays_short():
    assert sum(len(file.read_bytes().splitlines()) for file in SOURCE.glob("_rules/*.py")) <= 600


def test_the_core_stays_short():
    assert sum(len(file.read_bytes().splitlines()) for file in CORE) <= 3000
