"""The syntax tree of a function, checked to be what CPython would run."""

import __future__

import ast
import linecache
import sys
from functools import cache
from types import CodeType

# These change what a function's names mean, even where they are never reached.
_REFUSED = (
    *(ast.Global, ast.Nonlocal, ast.Import, ast.ImportFrom, ast.ClassDef, ast.Delete),
    *(ast.Match, ast.With, ast.AsyncFunctionDef, ast.Await, ast.TryStar),
)
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def runs_annotations(code):
    """Whether a `def` in this code evaluates its annotations at once."""
    return sys.version_info < (3, 14) and not code.co_flags & LAZY_ANNOTATIONS


@cache
def _module(filename, flags):
    text = "".join(linecache.getlines(filename))
    codes = [compile(text, filename, "exec", flags, dont_inherit=True)]
    for code in codes:
        codes += [constant for constant in code.co_consts if type(constant) is CodeType]
    functions = [n for n in ast.walk(ast.parse(text)) if type(n) in (ast.FunctionDef, ast.Lambda)]
    return functions, codes


@cache
def definition(filename, code):
    """The node that compiles to this code object, or None."""
    functions, codes = _module(filename, code.co_flags & LAZY_ANNOTATIONS)
    found = [
        node
        for node in functions
        if getattr(node, "name", "<lambda>") == code.co_name
        and min(x.lineno for x in [node, *getattr(node, "decorator_list", [])])
        == code.co_firstlineno
    ]
    return found[0] if code in codes and len(found) == 1 else None


def _in_scope(node):
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, SCOPES):
            yield from _in_scope(child)


@cache
def bound_names(node):
    """The names that a function, a loop or an assignment's target gives values to."""
    names = set()
    for each in [node, *_in_scope(node)]:
        if type(each) is ast.Name and type(each.ctx) is ast.Store:
            names.add(each.id)
        elif type(each) is ast.arg:
            names.add(each.arg)
        elif type(each) in (ast.FunctionDef, ast.ExceptHandler) and each is not node and each.name:
            names.add(each.name)
    return names


@cache
def names_tested(test):
    """The variables that a test reads, unless it also assigns one."""
    nodes = list(ast.walk(test))
    if any(type(each) is ast.NamedExpr for each in nodes):
        return []
    return names_in(test)


def names_in(node):
    return [each.id for each in ast.walk(node) if type(each) is ast.Name]


@cache
def is_generator(node):
    return any(type(each) in (ast.Yield, ast.YieldFrom) for each in _in_scope(node))


@cache
def why_refused(function):
    statements = [node.value for node in ast.walk(function) if type(node) is ast.Expr]
    for node in ast.walk(function):
        inner = [type(each) for each in ast.walk(node)] if isinstance(node, SCOPES) else []
        name = next((getattr(node, x) for x in ("attr", "id", "arg") if hasattr(node, x)), "") or ""
        if name == "__debug__" or (type(node) is ast.Try and is_generator(function)):
            return "__debug__, or a try in a generator"
        if isinstance(node, _REFUSED) or getattr(node, "is_async", False):
            return f"the syntax {type(node).__name__}"
        if type(node) in (ast.Yield, ast.YieldFrom) and node not in statements:
            return "a yield inside an expression"
        if type(node) is ast.arguments and node.posonlyargs and node is not function.args:
            return "an inner function with positional-only parameters"
        if ast.NamedExpr in inner and node is not function:
            return "an assignment expression in an inner scope"
        if name.startswith("__") and not name.endswith("__") and function.col_offset > 0:
            return "a name that Python mangles"
    return None
