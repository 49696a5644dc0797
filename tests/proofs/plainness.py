"""The core is plain Python, but for a few listed places.

The evaluator follows function bodies. It takes the modules and classes as it finds them, and knows
only part of Python's object model. So nothing is called proved if the core reaches for that model
anywhere new: a special method, reflection, a new kind of class, or a change to a module or class.
`unusual.toml` lists what each definition may use. Before you add to it, make sure that the
evaluator models the addition, or that no proved function depends on it.
"""

import ast
import builtins
import tomllib
from pathlib import Path

import damit

SOURCE = Path(damit.__file__).parent
LIBRARIES = """
    __future__ attrs bisect collections copyreg enum hashlib itertools json operator re types typing
"""
PLAIN_BUILT_INS = """
    abs all any bool bytearray bytes dict divmod enumerate float frozenset int isinstance iter len
    list map max min next range reversed set slice sorted str sum tuple zip NotImplemented
"""
PLAIN_IMPORTS = """
    __future__.annotations bisect collections.Counter collections.abc hashlib.sha256 itertools
    attrs.evolve json.dumps operator.index types.EllipsisType types.MappingProxyType
    typing.Any typing.Final typing.NoReturn typing.Self typing.SupportsIndex typing.TypeVar
    typing.cast
"""
ODD_BUILT_INS = {
    name
    for name in set(vars(builtins)) - set(PLAIN_BUILT_INS.split())
    if not name.endswith(("Error", "Exception"))
}


def core_files():
    return [SOURCE / "__init__.py", *sorted(SOURCE.glob("_*/**/*.py"))]


def _is_special(name):
    return len(name) > 2 and name.startswith("_") and name.endswith("_")


def _imports(tree, file):
    """The full name behind each name that is imported from outside the core."""
    found = {}
    for node in ast.walk(tree):
        if type(node) is ast.Import:
            found |= {x.asname or x.name.partition(".")[0]: x.name for x in node.names}
        elif type(node) is ast.ImportFrom:
            for alias in node.names:
                name = f"{node.module or ''}.{alias.name}".strip(".")
                if node.level:
                    path = file.parents[node.level - 1].joinpath(*name.split("."))
                    folder = SOURCE / path.relative_to(SOURCE).parts[0]
                    if folder.is_dir() and folder.name.startswith("_"):
                        continue
                    name = f".{name}"
                found[alias.asname or alias.name] = name
    return found


def _is_plain(imported):
    plain = any(f"{imported}.".startswith(f"{name}.") for name in PLAIN_IMPORTS.split())
    return plain and "._" not in imported


def _dotted(node, imports):
    """The full name of something from outside the core, or else None."""
    if type(node) is ast.Attribute:
        return (start := _dotted(node.value, imports)) and f"{start}.{node.attr}"
    return imports.get(node.id) if type(node) is ast.Name else None


def _words(node, imports):
    """All that is not plain in a piece of code."""
    match node:
        case ast.Name(_, ast.Load()) | ast.Attribute(_, _, ast.Load()) if _dotted(node, imports):
            if not _is_plain(full := _dotted(node, imports)):
                yield full
            return
        case ast.alias("*"):
            yield "import *"
        case ast.Call(ast.Name("type"), [argument], []) if type(argument) is not ast.Starred:
            yield from _words(argument, imports)
            return
        case ast.Name(name) if name in ODD_BUILT_INS or _is_special(name):
            yield name
        case ast.Attribute(_, name, ast.Store() | ast.Del()):
            yield f".{name}=" if _is_special(name) else f"{ast.unparse(node.value)}.*="
        case ast.Attribute(_, name) | ast.FunctionDef(name) | ast.Constant(str(name)):
            if _is_special(name) and name.isidentifier():
                yield name
        case ast.ClassDef():
            yield f"class({', '.join(map(ast.unparse, node.bases + node.keywords))})"
        case ast.Global() | ast.Nonlocal() | ast.Delete():
            yield type(node).__name__.lower()
        case ast.Import() | ast.ImportFrom() if node.col_offset > 0:
            yield ast.unparse(node)
    yield from (f"@{ast.unparse(each)}" for each in getattr(node, "decorator_list", []))
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", "decorator_list") or _calls(value):
            for child in value if type(value) is list else [value]:
                if isinstance(child, ast.AST):
                    yield from _words(child, imports)


def _calls(annotation):
    nodes = ast.walk(annotation) if isinstance(annotation, ast.AST) else []
    return any(type(node) in (ast.Call, ast.NamedExpr) for node in nodes)


def _name_of(statement):
    """What a statement at the top of a module defines. Any other kind of statement is unusual."""
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.Assign([ast.Name() | ast.Tuple() as target]) | ast.AnnAssign(ast.Name() as target):
            return next(node.id for node in ast.walk(target) if type(node) is ast.Name)
        case ast.Import() | ast.ImportFrom() | ast.Expr(ast.Constant()):
            return "imports"
    return None


def unusual():
    """For each definition in the core, what it uses beyond plain Python."""
    found = {}
    for file in core_files():
        tree = ast.parse(file.read_bytes())
        imports = _imports(tree, file)
        module = ".".join(file.relative_to(SOURCE).with_suffix("").parts)
        for statement in tree.body:
            name = _name_of(statement)
            words = set(_words(statement, imports)) if name else {ast.unparse(statement)}
            if name == "imports":
                own = _imports(statement, file).values()
                words |= {x for x in own if x.partition(".")[0] not in LIBRARIES.split()}
            if words:
                found.setdefault(f"{module}:{name or 'statements'}", set()).update(words)
    return found


def doubts():
    """Why nothing should be called proved."""
    allowed = tomllib.loads(Path(__file__).with_name("unusual.toml").read_text("utf-8"))
    return [
        f"{place} uses {word}, which unusual.toml does not list"
        for place, words in unusual().items()
        for word in sorted(words - set(allowed.get(place, [])))
    ]
