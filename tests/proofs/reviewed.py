"""The core is plain Python, but for some definitions that have been reviewed.

The evaluator knows only part of Python, and takes modules and classes as it finds them. So a class,
a special method, code that runs at import and any code that is not plain must be in `reviewed.toml`
with a digest. Otherwise nothing is called proved, though a counterexample is still looked for.
Before you list a definition, make sure that the evaluator models what it does, or that no proved
function depends on it. Code that runs at import must change nothing but what it makes.

The build counter must be listed too, since only the long run tries it on every kind of hand.
"""

import ast
import copy
import tomllib
from collections import Counter
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from . import importing, plainness

SOURCE = Path(find_spec("damit").origin).parent
HERE = Path(__file__).parent
LIBRARIES = {name.partition(".")[0] for name in plainness.IMPORTS.split()} | {"copyreg", "enum"}


class Definition(NamedTuple):
    """A module, one of its statements, a class without the bodies of its methods, or a method."""

    name: str
    file: Path
    node: ast.AST
    words: set  # why it needs a review
    imported: dict  # the full name of each that its module imports

    def entry(self):
        used = {node.id for node in ast.walk(self.node) if type(node) is ast.Name}
        meaning = _syntax(self.node), sorted(x for x in self.imported.items() if x[0] in used)
        return f'"{self.name} {sha256(repr(meaning).encode()).hexdigest()[:16]}"'

    def holds(self, file, line):
        """Whether it is the function or the statement around this line."""
        is_here = self.file == file and type(self.node) not in (ast.ClassDef, ast.Module)
        return is_here and self.node.lineno <= line <= self.node.end_lineno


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


@cache
def _folders(source):
    return sorted(file.parent for file in source.glob("_*/__init__.py"))


def _imports(node, file):
    """For each name that a statement imports: its full name, and its path if it is in the core."""
    for alias in node.names if type(node) in (ast.Import, ast.ImportFrom) else []:
        name, path = f"{getattr(node, 'module', None) or ''}.{alias.name}".strip("."), None
        if getattr(node, "level", 0):
            path = file.parents[node.level - 1].joinpath(*name.split("."))
            is_core = SOURCE / path.relative_to(SOURCE).parts[0] in _folders(SOURCE)
            name, path = f".{name}", path if is_core else None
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


def _acts_at_import(statement):
    """Whether a statement of a module does more than give a name to a function or a value."""
    if type(statement) is ast.FunctionDef:
        parts = [statement.args, *filter(None, [statement.returns])]
    else:
        parts = [statement] if type(statement) in (ast.Assign, ast.AnnAssign) else []
    return any(
        type(node) in (ast.Call, ast.NamedExpr)
        or (type(node) is ast.Subscript and type(node.ctx) is ast.Store)
        for part in parts
        for node in ast.walk(part)
    )


def _odd_imports(statement, file, names):
    for bound, name, path in _imports(statement, file):
        is_renamed = bound != name.rpartition(".")[2] or bound == "*"
        if plainness.is_special(bound) or (path is None and name.split(".")[0] not in LIBRARIES):
            yield name
        elif is_renamed or (path and path.name in names.borrowed):
            yield f"{name} as {bound}"


def _split(statement, file, names):
    """The definitions in a statement of a module: each one's name, node and words."""
    match statement:
        case ast.ClassDef(name):
            outline = copy.deepcopy(statement)
            for method, bare in zip(statement.body, outline.body, strict=True):
                if type(method) is ast.FunctionDef:
                    bare.body = []
                    parts = [method.args, *method.body]
                    words = [x for part in parts for x in plainness.reflective(part, names)]
                    special = ["a special method"] if plainness.is_special(method.name) else []
                    yield f"{name}.{method.name}", method, words + special
            yield name, outline, ["a class"]
        case ast.Import() | ast.ImportFrom():
            yield "import", statement, _odd_imports(statement, file, names)
        case ast.FunctionDef(name):
            yield name, statement, plainness.reflective(statement, names)
        case ast.Assign([ast.Name("__version__" | "__all__")], value):
            yield "exports", statement, plainness.reflective(value, names)
        case ast.Assign([target]) | ast.AnnAssign(target):
            words = [*plainness.reflective(statement, names), *plainness.aliases(statement)]
            yield ast.unparse(target), statement, words
        case _ if not _is_docstring(statement):
            yield "statement", statement, [type(statement).__name__]


@cache
def _trees(source):
    files = [file for folder in _folders(source) for file in sorted(folder.glob("*.py"))]
    return {file: ast.parse(file.read_bytes()) for file in [source / "__init__.py", *files]}


_run_at_import = cache(importing.places_run)


@cache
def definitions(source):
    trees = _trees(source)
    imports = {f: [x for node in trees[f].body for x in _imports(node, f)] for f in trees}
    members = {name for tree in trees.values() for name in _members(tree)}
    borrowed = {bound for each in imports.values() for bound, _, path in each if path is None}
    classes = {x.name for tree in trees.values() for x in tree.body if type(x) is ast.ClassDef}
    found = []
    for file, tree in trees.items():
        outside = {bound: name for bound, name, path in imports[file] if path is None}
        modules = {x for x, _, path in imports[file] if path and path.with_suffix(".py") in trees}
        names = plainness.Names(outside, modules, members, borrowed, classes)
        module = ".".join(file.relative_to(source).with_suffix("").parts)
        imported = {bound: name for bound, name, _ in imports[file]}
        for statement in tree.body:
            for name, node, words in _split(statement, file, names):
                found.append(Definition(f"{module}:{name}", file, node, set(words), imported))
    counter = source / "_fast" / "counting.py"
    return [*found, Definition("_fast.counting", counter, trees[counter], {"the counter"}, {})]


def _doubts_about_the_layout(source):
    """All the code must be in the files that are read, and a name must mean one thing."""
    in_folders = [file for folder in _folders(source) for file in folder.iterdir()]
    for file in sorted([*source.glob("__init__.*"), *in_folders]):
        if file.name != "__pycache__" and file not in _trees(source):
            yield f"{file} is in the core, and is no module"
    for folder in _folders(source):
        if not all(map(_is_docstring, _trees(source)[folder / "__init__.py"].body)):
            yield f"{folder / '__init__.py'} has code in it"
    for file in sorted({file for file, _ in _run_at_import(source)} - set(_trees(source))):
        yield f"{file} is imported with the core, and is no part of it"
    for file, tree in _trees(source).items():
        times = Counter(name for statement in tree.body for name in _defined(statement, file))
        yield from (f"{file} defines {name} twice" for name in times if times[name] > 1)


def _defined(statement, file):
    if type(statement) in (ast.FunctionDef, ast.ClassDef):
        return [statement.name]
    targets = [*getattr(statement, "targets", []), getattr(statement, "target", None)]
    stored = [x.id for each in targets if each for x in ast.walk(each) if type(x) is ast.Name]
    return stored + [bound for bound, _, _ in _imports(statement, file)]


@cache
def listed():
    entries = tomllib.loads((HERE / "reviewed.toml").read_text("utf-8"))
    return {f'"{entry}"' for group in entries.values() for entry in group}


def _unlisted(definition, words):
    if words and definition.entry() not in listed():
        uses = ", ".join(sorted(words))
        yield f"{definition.entry()} is not in reviewed.toml, and is not plain Python ({uses})"


def why_to_review(definition):
    is_called = any(definition.holds(*place) for place in _run_at_import(SOURCE))
    is_statement = definition.node in _trees(SOURCE)[definition.file].body
    runs = is_called or (is_statement and _acts_at_import(definition.node))
    return definition.words | ({"it runs at import"} if runs else set())


def doubts_about_the_core():
    unlisted = [x for each in definitions(SOURCE) for x in _unlisted(each, why_to_review(each))]
    gone = listed() - {each.entry() for each in definitions(SOURCE)}
    stale = [f"{entry} is in reviewed.toml, and not in the core" for entry in sorted(gone)]
    return [*_doubts_about_the_layout(SOURCE), *(unlisted or stale)]


def doubts_about(places):
    """For the functions that the evaluator has run, each given as its file and its last line."""
    doubts = []
    for filename, line in sorted(places):
        if HERE in Path(filename).parents or filename.startswith("<attrs generated"):
            continue
        around = [each for each in definitions(SOURCE) if each.holds(Path(filename), line)]
        doubts += [x for each in around for x in _unlisted(each, set(plainness.subtle(each.node)))]
        doubts += [] if around else [f"it runs {filename}:{line}, which is outside the core"]
    return list(dict.fromkeys(doubts))
