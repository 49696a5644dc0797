"""What counts as plain Python: the part of the language in which the evaluator is trusted.

Each function here gives the words for whatever is not plain in a piece of code.
"""

import ast
import builtins
from dataclasses import dataclass

BUILT_INS = """
    abs all any bool bytearray bytes dict divmod enumerate float frozenset int isinstance iter len
    list map max min next range reversed set slice sorted str sum tuple zip NotImplemented
"""
IMPORTS = """
    __future__.annotations attrs.evolve bisect.bisect_left collections.Counter hashlib.sha256
    collections.abc.Callable collections.abc.Iterable collections.abc.Iterator
    collections.abc.Mapping collections.abc.Sequence collections.abc.Set
    itertools.accumulate itertools.islice itertools.pairwise json.dumps json.loads operator.index
    re.finditer re.fullmatch re.match re.split re.sub types.EllipsisType types.MappingProxyType
    typing.Any typing.Final typing.NoReturn typing.Self typing.SupportsIndex typing.TypeVar
    typing.cast
"""
# The core's own means to make or change a class, and its classes that are not frozen.
CLASS_TOOLS = (
    *("_thawed", "_quickened", "subclasses_compare_equal"),
    *("_Build", "_Slot", "_Player", "_State"),
)
SYNTAX = """
    FunctionDef Lambda arguments arg Assign AnnAssign AugAssign If For Break Continue Return Raise
    Pass Expr Name Constant Attribute Subscript Slice Tuple List Starred Call keyword IfExp
    ListComp GeneratorExp comprehension JoinedStr FormattedValue NamedExpr
    BoolOp And Or UnaryOp Not USub BinOp Add Sub Mult FloorDiv Mod
    Compare Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn Load Store
"""
LAZY = "enumerate", "islice", "iter", "map", "pairwise", "reversed", "zip"
EAGER = "all any extend frozenset join list max min next set sorted sum tuple"

_ALL_BUILT_INS = set(vars(builtins)) - {"_"}  # a doctest leaves its last result there
_ODD_BUILT_INS = {
    name for name in _ALL_BUILT_INS if name not in BUILT_INS.split() and not name.endswith("Error")
}
_METHODS = {name for cls in (str, bytes, float, list, dict, set) for name in dir(cls)}
_METHODS = _METHODS - {"format", "format_map"} | {
    "bit_length",
    "digest",
    "elements",
    "total",
    "start",
    "value",
}


@dataclass(frozen=True)
class Names:
    """What the names in a module mean."""

    outside: dict  # the full name of each that comes from outside the core
    modules: set  # the core's own, by the names that they have here
    members: set  # of the core's classes
    borrowed: set  # what any module of the core has from outside
    classes: set  # the core's own

    def is_taken(self, name):
        """Whether the name must not be given another meaning."""
        kinds = self.modules, self.classes, self.borrowed, _ALL_BUILT_INS
        return any(name in kind for kind in kinds)


def is_special(name):
    return name.startswith("__") or (len(name) > 1 and name[0] == name[-1] == "_")


def _is_store(node):
    return type(getattr(node, "ctx", None)) is ast.Store


def _full_name(node, names):
    if type(node) is ast.Attribute:
        return (start := _full_name(node.value, names)) and f"{start}.{node.attr}"
    return names.outside.get(node.id) if type(node) is ast.Name else None


def _parts(node):
    """The nodes inside one. A mere type is left out where it is an annotation."""
    for field, value in ast.iter_fields(node):
        for part in value if type(value) is list else [value]:
            is_note = field in ("annotation", "returns") and _is_type(part)
            if isinstance(part, ast.AST) and not is_note:
                yield part


def _is_type(note):
    kinds = ast.Name, ast.Attribute, ast.Subscript, ast.Tuple, ast.List, ast.Constant, ast.BinOp
    nodes = ast.walk(note) if note else []
    return all(type(node) in (*kinds, ast.BitOr, ast.Load) for node in nodes)


def reflective(node, names):
    """What could make a class, a function or a module other than it seems. All code is asked."""
    match node:
        case ast.Name(_, ast.Load()) | ast.Attribute(_, _, ast.Load()) if _full_name(node, names):
            if _full_name(node, names) not in IMPORTS.split():
                yield _full_name(node, names)
            return
        case ast.Compare(ast.Call(ast.Name("type"), [value], []), [ast.Is() | ast.IsNot()], [cls]):
            yield from ["type"] if type(value) is ast.Starred else reflective(value, names)
            yield from reflective(cls, names)
            return
        case ast.Name(name) | ast.arg(name) | ast.keyword(str(name)) | ast.FunctionDef(name):
            is_built_in = name in _ODD_BUILT_INS and type(node) is ast.Name
            is_bound = type(node) in (ast.arg, ast.FunctionDef) or _is_store(node)
            if is_built_in or name in CLASS_TOOLS or is_special(name):
                yield name
            elif is_bound and (names.is_taken(name) or name in (*LAZY, *EAGER.split())):
                yield f"another meaning for {name}"
        case ast.ExceptHandler(_, str(name)) if names.is_taken(name):
            yield f"another meaning for {name}"
        case ast.Attribute(_, name, ast.Store() | ast.Del()):
            yield f"setting .{name}"
        case ast.Attribute(ast.Name(module), name) if module in names.modules:
            if name in names.borrowed or name in CLASS_TOOLS or is_special(name):
                yield f"{module}.{name}"
        case ast.Attribute(_, name):
            if is_special(name) or name not in (names.members | _METHODS) - names.borrowed:
                yield f".{name}"
        case ast.ClassDef() | ast.Global() | ast.Nonlocal() | ast.Delete() | ast.Match():
            yield type(node).__name__
        case ast.Import() | ast.ImportFrom():
            yield "import"
    if getattr(node, "decorator_list", None):
        yield "a decorator"
    for part in _parts(node):
        yield from reflective(part, names)


def aliases(node):
    """The makers of iterators that a constant holds. `subtle` knows only their own names."""
    names = [getattr(x, "id", getattr(x, "attr", None)) for x in ast.walk(node)]
    return [f"{name} in a constant" for name in LAZY if name in names]


def _name_called(node):
    function = node.func if type(node) is ast.Call else None
    return getattr(function, "id", getattr(function, "attr", None))


def _uses_up(user, iterator):
    if type(user) in (ast.For, ast.comprehension):
        return user.iter is iterator
    if _name_called(user) in EAGER.split():
        return user.args[: 1 if _name_called(user) in ("next", "sum") else None] == [iterator]
    return iterator in user.args if _name_called(user) in LAZY else type(user) is ast.Starred


def subtle(node, user=None):
    """What is easy to model wrongly. Only functions that the evaluator runs are asked."""
    if type(node).__name__ not in SYNTAX.split() or getattr(node, "is_async", False):
        yield type(node).__name__
    if (type(node) is ast.GeneratorExp or _name_called(node) in LAZY) and not _uses_up(user, node):
        yield "an iterator that is not used up at once"
    if type(node) is ast.Name and node.id in LAZY and getattr(user, "func", None) is not node:
        yield f"{node.id} as a value"
    if type(node) is ast.arguments and (node.posonlyargs or node.kwarg):
        yield "such parameters"
    for part in _parts(node):
        yield from subtle(part, node)
