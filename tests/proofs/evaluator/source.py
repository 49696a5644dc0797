"""The syntax tree of a function, and what can be read from it."""

import ast
import linecache
from collections import Counter
from functools import cache

SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
YIELDED = "<yielded>"  # the variable in which a generator's items are gathered


@cache
def _functions(filename):
    tree = ast.parse("".join(linecache.getlines(filename)))
    return [node for node in ast.walk(tree) if type(node) in (ast.FunctionDef, ast.Lambda)]


@cache
def definition(filename, name, line):
    """The one function of this name that begins on this line, or None."""
    found = [
        node
        for node in _functions(filename)
        if getattr(node, "name", "<lambda>") == name
        and min(x.lineno for x in [node, *getattr(node, "decorator_list", [])]) == line
    ]
    return found[0] if len(found) == 1 else None


def _in_scope(node):
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, SCOPES):
            yield from _in_scope(child)


@cache
def bound_names(node):
    """The names that a function, a statement or an expression gives values to."""
    names = set()
    for each in [node, *_in_scope(node)]:
        match each:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.add(name)
            case ast.alias(name, other):
                names.add(other or name)
            case _ if each is not node and type(getattr(each, "name", None)) is str:
                names.add(each.name)  # of a function, a caught error or a pattern
    return names


@cache
def names_in(node):
    return [each.id for each in ast.walk(node) if type(each) is ast.Name]


@cache
def is_generator(node):
    return any(type(each) in (ast.Yield, ast.YieldFrom) for each in _in_scope(node))


@cache
def changed_by(loop):
    """The variables that a loop only adds to or removes from, and the others that it changes."""
    ways, uses, removals = {}, Counter(), Counter()
    others = bound_names(loop) - bound_names(loop.target)
    for each in _in_scope(loop):
        match each:
            case ast.AugAssign(ast.Name(name), ast.Add() | ast.Sub()):
                ways[name], uses[name] = "add", uses[name] + 1
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(old), ast.Add())) if name == old:
                ways[name], uses[name] = "add", uses[name] + 2
            case ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "remove" as way)):
                ways[name], uses[name] = way, uses[name] + 1
                removals[name] += way == "remove"
            case ast.Call(ast.Attribute(ast.Name(name), "add" | "setdefault")):
                others.add(name)
            case ast.Subscript(ast.Name(name), _, ast.Store()):
                others.add(name)
    gathered = {
        name: way
        for name, way in ways.items()
        if uses[name] == names_in(loop).count(name) and removals[name] in (0, uses[name])
    }
    others = (others | set(ways)) - set(gathered)
    return gathered | ({YIELDED: "add"} if is_generator(loop) else {}), others
