"""The core is plain Python, but for some definitions that have been reviewed.

The evaluator knows only part of Python, and takes modules and classes as it finds them. So a class,
and any code that is not plain, must be in `reviewed.toml` with a digest of its syntax. Otherwise
nothing is called proved, though a counterexample is still looked for. Before you list a definition,
make sure that the evaluator models what it does, or that no proved function depends on it.
"""

import ast
import copy
import tomllib
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import damit

from . import plainness

SOURCE = Path(damit.__file__).parent
HERE = Path(__file__).parent
LIBRARIES = {name.partition(".")[0] for name in plainness.IMPORTS.split()} | {"copyreg", "enum"}


class Definition(NamedTuple):
    """A statement of a module, a class without the bodies of its methods, or a method."""

    name: str
    file: Path
    node: ast.AST
    reflective: set

    def entry(self):
        return f'"{self.name} {sha256(repr(_syntax(self.node)).encode()).hexdigest()[:16]}"'


def _syntax(node):
    """The same for every version of Python, and whatever the layout, comments and docstrings."""
    if type(node) is list:
        return [_syntax(part) for part in node if not _is_docstring(part)]
    if not isinstance(node, ast.AST):
        return ascii(node)
    fields = [(name, _syntax(value)) for name, value in ast.iter_fields(node)]
    return type(node).__name__, [field for field in fields if field[1] not in ("None", [])]


def _is_docstring(node):
    return type(node) is ast.Expr and type(node.value) is ast.Constant


def _imports(node, file):
    """For each name that a statement imports: its full name, and its path if it is in the core."""
    for alias in node.names if type(node) in (ast.Import, ast.ImportFrom) else []:
        name, path = f"{getattr(node, 'module', None) or ''}.{alias.name}".strip("."), None
        if getattr(node, "level", 0):
            path = file.parents[node.level - 1].joinpath(*name.split("."))
            folder = SOURCE / path.relative_to(SOURCE).parts[0]
            name, path = f".{name}", path if folder.is_dir() and folder.name[0] == "_" else None
        bound = alias.asname or alias.name.partition(".")[0]
        yield bound, name if alias.asname or "." not in alias.name else bound, path


def _members(tree):
    """The names of fields and methods. Each is set in a definition that must be reviewed."""
    for cls in (node for node in tree.body if type(node) is ast.ClassDef):
        for statement in cls.body:
            is_method = type(statement) is ast.FunctionDef
            yield from [statement.name] if is_method else []
            for node in ast.walk(statement):
                if type(node) is ast.Attribute and type(node.ctx) is ast.Store:
                    yield node.attr
                elif type(node) is ast.Name and type(node.ctx) is ast.Store and not is_method:
                    yield node.id


def _odd_imports(statement, file, names):
    for bound, name, path in _imports(statement, file):
        is_renamed = bound != name.rpartition(".")[2] or bound == "*"
        if path is None and name.partition(".")[0] not in LIBRARIES:
            yield name
        elif is_renamed or (path and path.name in names.borrowed):
            yield f"{name} as {bound}"


def _split(statement, file, names):
    """The definitions in a statement of a module: each one's name, node and reflective words."""
    match statement:
        case ast.ClassDef(name):
            outline = copy.deepcopy(statement)
            for method, bare in zip(statement.body, outline.body, strict=True):
                if type(method) is ast.FunctionDef:
                    bare.body = []
                    words = [x for part in method.body for x in plainness.reflective(part, names)]
                    yield f"{name}.{method.name}", method, words
            yield name, outline, ["a class"]
        case ast.Import() | ast.ImportFrom():
            yield "import", statement, _odd_imports(statement, file, names)
        case ast.FunctionDef(name):
            yield name, statement, plainness.reflective(statement, names)
        case ast.Assign([ast.Name("__version__" | "__all__")], value):
            yield "exports", statement, plainness.reflective(value, names)
        case ast.Assign([target]) | ast.AnnAssign(target):
            yield ast.unparse(target), statement, plainness.reflective(statement, names)
        case _ if not _is_docstring(statement):
            yield "statement", statement, [type(statement).__name__]


@cache
def definitions(source):
    files = [source / "__init__.py", *sorted(source.glob("_*/**/*.py"))]
    trees = {file: ast.parse(file.read_bytes()) for file in files}
    imports = {f: [x for node in trees[f].body for x in _imports(node, f)] for f in files}
    members = {name for tree in trees.values() for name in _members(tree)}
    borrowed = {bound for each in imports.values() for bound, _, path in each if path is None}
    found = []
    for file, tree in trees.items():
        outside = {bound: name for bound, name, path in imports[file] if path is None}
        modules = {x for x, _, path in imports[file] if path and path.with_suffix(".py").exists()}
        names = plainness.Names(outside, modules, members, borrowed)
        module = ".".join(file.relative_to(source).with_suffix("").parts)
        for statement in tree.body:
            for name, node, words in _split(statement, file, names):
                found.append(Definition(f"{module}:{name}", file, node, set(words)))
    return found


def listed():
    entries = tomllib.loads((HERE / "reviewed.toml").read_text("utf-8"))
    return {f'"{entry}"' for group in entries.values() for entry in group}


def _unlisted(definition, words):
    if words and definition.entry() not in listed():
        uses = ", ".join(sorted(words))
        yield f"{definition.entry()} is not in reviewed.toml, and is not plain Python ({uses})"


def doubts_about_the_core():
    return [doubt for each in definitions(SOURCE) for doubt in _unlisted(each, each.reflective)]


def doubts_about(places):
    """For the functions that the evaluator has run, each given as its file and its last line."""
    doubts = []
    for filename, line in sorted(places):
        if HERE in Path(filename).parents or filename.startswith("<attrs generated"):
            continue
        around = [
            each
            for each in definitions(SOURCE)
            if each.file == Path(filename) and each.node.lineno <= line <= each.node.end_lineno
            if type(each.node) is not ast.ClassDef
        ]
        doubts += [x for each in around for x in _unlisted(each, set(plainness.subtle(each.node)))]
        doubts += [] if around else [f"it runs {filename}:{line}, which is outside the core"]
    return list(dict.fromkeys(doubts))
