"""Statements and expressions. Each kind of node has a method, and any other is unsupported."""

import ast
import builtins
from importlib import import_module
from types import FunctionType

from . import loops, mappings, objects, operators, patterns, sequences, source, texts
from .flow import (
    branch,
    each,
    fail,
    forget,
    join,
    leave,
    noting_reads,
    read,
    require_unchanged,
    resume,
    run,
    scope,
    seal,
    unsupported,
    without_effects,
    write,
)
from .models import INNER
from .operators import in_any_order, is_ordered, items_of, new_list, truth
from .terms import And, Not, Or, lt, sub
from .values import (
    UNSET,
    Cell,
    Draft,
    Frame,
    List,
    Lookup,
    Obj,
    Union,
    cases,
    choose,
    lazily,
    model,
    type_of,
)

MOST_DEPTH = 40  # of calls


@model
class Closure:
    """A function that was defined during the run."""

    node: ast.AST
    parent: "Scope"
    defaults: tuple
    keyword_defaults: dict


def generate(produce):
    return seal(resume(without_effects(produce, generator=True), "end"))


def extend(target, more):
    """Add to a list. The new items are found first, so they must not depend on the list."""
    with noting_reads() as reads:
        items = more()
    write(target, sequences.concatenate(read(target), items))
    require_unchanged(reads)


def call(function, arguments, keywords):
    if type(function) is FunctionType:
        function = _as_closure(function)
    stand_in, names = INNER.get((function.parent.filename, function.node.lineno), (None, ()))
    if stand_in:
        return stand_in(function, *map(function.parent.look_up, names), *arguments, **keywords)
    return run_source(function, arguments, keywords)


def run_source(function, arguments, keywords):
    variables = _bind(function, arguments, keywords)
    if not source.is_generator(function.node):
        return _run_body(function, variables)

    def produce():
        yielded = new_list(())
        _run_body(function, {**variables, source.YIELDED: yielded})
        return read(yielded)

    return lazily(lambda: generate(produce))


def _as_closure(function):
    code = function.__code__
    node = source.definition(code.co_filename, code.co_name, code.co_firstlineno)
    if node is None:
        unsupported(f"{function.__qualname__}, whose source cannot be found")
    keywords = {name: objects.lift(x) for name, x in (function.__kwdefaults__ or {}).items()}
    return Closure(node, Module(function), objects.lift(function.__defaults__ or ()), keywords)


def _bind(function, arguments, keywords):
    """The parameters' values. A call that does not fit them is unsupported."""
    signature, given = function.node.args, sequences.size(arguments)
    names = [each.arg for each in signature.posonlyargs + signature.args]
    by_keyword = [each.arg for each in signature.args + signature.kwonlyargs]
    if type(given) is int:
        positional = min(given, len(names))
        unsupported("too many arguments", given > len(names) and not signature.vararg)
    else:
        positional = len(names)
        unsupported(
            "too few or too many arguments", Or(lt(given, positional), not signature.vararg)
        )
    variables = {name: sequences.at(arguments, n) for n, name in enumerate(names[:positional])}
    others = {name: value for name, value in keywords.items() if name not in by_keyword}
    keywords = {name: value for name, value in keywords.items() if name in by_keyword}
    if (others and not signature.kwarg) or any(name in variables for name in keywords):
        unsupported("these keyword arguments")
    if signature.kwarg:
        variables[signature.kwarg.arg] = Lookup(dict, tuple(others.items()))
    defaults = dict(zip(names[::-1], function.defaults[::-1], strict=False))
    variables = {**defaults, **function.keyword_defaults, **variables, **keywords}
    if any(name not in variables for name in names + by_keyword):
        unsupported("a missing argument")
    if signature.vararg:
        variables[signature.vararg.arg] = sequences.cut(arguments, positional, None)
    return variables


def _run_body(function, variables):
    node, place = function.node, run.place
    if run.depth > MOST_DEPTH:
        unsupported("calls nested this deep")

    def body():
        inner.enter(variables)
        return inner.value(node.body) if type(node) is ast.Lambda else inner.block(node.body)

    inner = Scope(function.parent, source.bound_names(node) | set(variables), node)
    run.depth += 1
    exits = scope(body)
    run.depth, run.place = run.depth - 1, place
    result = resume(exits if inner.captured else forget(inner.frame, exits), "end", "return")
    is_new = type(result) is Draft and result.born > inner.frame.born
    return objects.finished(result) if is_new else result


class Module:
    """The names around a real function: its closure, its module, and the built-ins."""

    def __init__(self, function):
        self.function, self.filename = function, function.__code__.co_filename
        self.package = function.__globals__.get("__package__")
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        self.free = dict(zip(function.__code__.co_freevars, cells, strict=True))

    def look_up(self, name):
        for names in (self.free, self.function.__globals__, self.function.__builtins__):
            if name in names:
                return objects.lift(names[name])
        unsupported(f"the name {name}, which is not defined")

    def capture(self):
        pass


class Scope:
    """The variables of a call or of one round of a comprehension, and the code that uses them."""

    def __init__(self, parent, names, function=None):
        self.parent, self.names, self.function = parent, names, function
        self.filename, self.package = parent.filename, parent.package
        self.frame, self.captured, self.caught = Frame(dict, None), False, []

    def enter(self, variables):
        run.store = {**run.store, self.frame: variables}

    def look_up(self, name):
        return read(self.frame, name) if name in self.names else self.parent.look_up(name)

    def capture(self):
        """Keep the variables after the call has ended, for a closure to read."""
        self.captured = True
        self.parent.capture()

    def apart(self, names, action):
        """Run an action in a scope of its own, whose variables start unset and are then dropped."""
        inner = Scope(self, names, self.function)

        def body():
            inner.enter({})
            return action(inner)

        return resume(forget(inner.frame, scope(body)), "end")

    def assign(self, target, value):
        match target:
            case ast.Name():
                write(self.frame, value, target.id)
            case ast.Tuple(elts=targets) | ast.List(elts=targets):
                star = next((n for n, x in enumerate(targets) if type(x) is ast.Starred), None)
                fits, parts = patterns.unpack(items_of(value), len(targets), star)
                fail(ValueError, Not(fits))
                for one, part in zip(targets, parts(), strict=True):
                    self.assign(one.value if type(one) is ast.Starred else one, part)
            case ast.Subscript():
                container, key = self.value(target.value), self.value(target.slice)
                each(lambda *pair: operators.set_item(*pair, value), container, key)
            case ast.Attribute():
                owner = self.value(target.value)
                unsupported("changing a value that is finished", type(owner) is not Draft)
                objects.special(owner, "__setattr__", target.attr, value)

    def decide(self, test, if_true, if_false):
        """Branch on a test. In each branch, a variable loses the kinds that it rules out."""
        held = run.store[self.frame]
        names = [] if source.bound_names(test) else source.names_in(test)
        name = next((name for name in names if type(held.get(name)) is Union), None)
        if name is None:
            passed = truth(self.value(test))
            return branch((passed, if_true), (Not(passed), if_false))
        outcomes = []

        def test_with(condition, value):
            write(self.frame, value, name)
            outcomes.append((condition, value, truth(self.value(test))))
            write(self.frame, held[name], name)
            return outcomes[-1][2]

        def narrowed(action, ruled_out):
            write(self.frame, choose([(c, x) for c, x, t in outcomes if t is not ruled_out]), name)
            return action()

        passed = branch(*[(c, lambda c=c, x=x: test_with(c, x)) for c, x in cases(held[name])])
        return branch(
            (passed, lambda: narrowed(if_true, False)),
            (Not(passed), lambda: narrowed(if_false, True)),
        )

    # Statements.

    def block(self, statements):
        for node in statements:
            run.place = f"{self.filename}:{node.lineno}"
            self.value(node)

    def value(self, node):
        method = getattr(self, type(node).__name__, None)
        return method(node) if method else unsupported(f"the syntax {type(node).__name__}")

    def Pass(self, node):
        pass

    def Expr(self, node):
        match node.value:
            case ast.Yield(value=ast.expr() as value):
                items = (self.value(value),)
            case ast.YieldFrom(value=value):
                items = items_of(self.value(value))
            case value:
                return self.value(value)
        return extend(self.look_up(source.YIELDED), lambda: seal(items))

    def Import(self, node):
        for alias in node.names:
            unsupported("importing a dotted name", "." in alias.name)
            write(self.frame, import_module(alias.name), alias.asname or alias.name)

    def ImportFrom(self, node):
        module = import_module("." * node.level + (node.module or ""), self.package)
        for alias in node.names:
            write(self.frame, objects.attribute(module, alias.name), alias.asname or alias.name)

    def Assign(self, node):
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)

    def AnnAssign(self, node):
        if node.value:
            self.assign(node.target, self.value(node.value))

    def AugAssign(self, node):
        if any(type(each) in (ast.Call, ast.NamedExpr) for each in ast.walk(node.target)):
            unsupported("an augmented assignment whose target has a call")

        def combine(old, new):
            if type(old) is List and type(node.op) is ast.Add:
                extend(old, lambda: items_of(new))
                return old
            result = operators.arithmetic(type(node.op).__name__, old, new)
            if not isinstance(old, Cell) or old.cls is frozenset:
                return result
            unsupported("changing the order of a mapping", old.ordered and not result.ordered)
            write(old, read(result))
            return old

        self.assign(node.target, each(combine, self.value(node.target), self.value(node.value)))

    def Return(self, node):
        leave("return", self.value(node.value) if node.value else None)

    def Break(self, node):
        leave("break", False)

    def Continue(self, node):
        leave("continue")

    def If(self, node):
        self.decide(node.test, lambda: self.block(node.body), lambda: self.block(node.orelse))

    def Match(self, node):
        patterns.first_case(self, self.value(node.subject), node.cases)

    def Assert(self, node):
        def throw():
            if node.msg:
                self.value(node.msg)
            fail(AssertionError)

        holds = truth(self.value(node.test))
        branch((holds, lambda: None), (Not(holds), throw)) if node.msg else fail(
            AssertionError, Not(holds)
        )

    def Raise(self, node):
        def throw(error):
            error = objects.call(error) if isinstance(error, type) else error
            if type(error) is not Obj or not issubclass(error.cls, BaseException):
                unsupported("raising what is no exception")
            leave("raise", error)

        unsupported("a bare raise outside an except clause", not node.exc and not self.caught)
        error = self.value(node.exc) if node.exc else self.caught[-1]
        if node.cause and type(self.value(node.cause)) not in (Obj, Union, type(None)):
            unsupported("such a cause of an error")
        each(throw, error)

    def Try(self, node):
        if node.finalbody:
            unsupported("finally")
        exits = scope(lambda: self.block(node.body))
        raised = [exit for exit in exits if exit.kind == "raise"]
        ended = [exit for exit in exits if exit.kind == "end"]
        exits = [exit for exit in exits if exit.kind not in ("raise", "end")]
        exits += scope(lambda: (join(ended), self.block(node.orelse))[1])
        for handler in node.handlers if raised else []:
            if handler.type and self.names & set(source.names_in(handler.type)):
                raise NotImplementedError("an except clause that depends on a variable")
            wanted = self.value(handler.type) if handler.type else BaseException
            wanted = wanted if type(wanted) is tuple else (wanted,)
            if not all(isinstance(cls, type) and issubclass(cls, BaseException) for cls in wanted):
                raise NotImplementedError("this kind of except")
            caught = [exit for exit in raised if issubclass(exit.value.cls, wanted)]
            raised = [exit for exit in raised if not issubclass(exit.value.cls, wanted)]
            exits += scope(lambda h=handler, caught=caught: self.handle(h, caught))
        resume(exits + raised, "end")

    def handle(self, handler, caught):
        error = join(caught)
        if handler.name:
            write(self.frame, error, handler.name)
        self.caught.append(error)
        exits = scope(lambda: self.block(handler.body))
        self.caught.pop()
        for exit in exits if handler.name else []:
            exit.store = {**exit.store, self.frame: {**exit.store[self.frame], handler.name: UNSET}}
        resume(exits, "end")

    def FunctionDef(self, node):
        if node.decorator_list:
            unsupported("a decorator inside a function")
        write(self.frame, self.Lambda(node), node.name)

    def For(self, node):
        loops.run_for(self, node)

    def While(self, node):
        loops.run_while(self, node)

    # Expressions.

    def Constant(self, node):
        return node.value

    def Name(self, node):
        return self.look_up(node.id)

    def NamedExpr(self, node):
        self.assign(node.target, value := self.value(node.value))
        return value

    def Attribute(self, node):
        match node.value:
            case ast.Call(ast.Name("super"), [], []) if self.look_up("super") is builtins.super:
                first = self.look_up(self.function.args.args[0].arg)
                return objects.from_class(first, node.attr, self.look_up("__class__"))
        return each(lambda value: objects.attribute(value, node.attr), self.value(node.value))

    def Subscript(self, node):
        return each(operators.subscript, self.value(node.value), self.value(node.slice))

    def Slice(self, node):
        return slice(*[part and self.value(part) for part in (node.lower, node.upper, node.step)])

    def Tuple(self, node):
        return self.spread(node.elts)

    def List(self, node):
        return new_list(self.spread(node.elts))

    def Set(self, node):
        return mappings.new_set(self.spread(node.elts))

    def Dict(self, node):
        unsupported("** in a dict", None in node.keys)
        pairs = zip(node.keys, node.values, strict=True)
        return mappings.new_dict(tuple((self.value(x), self.value(y)) for x, y in pairs))

    def spread(self, nodes):
        return sequences.concatenate(
            *[
                items_of(self.value(x.value)) if type(x) is ast.Starred else (self.value(x),)
                for x in nodes
            ]
        )

    def BinOp(self, node):
        name, left, right = type(node.op).__name__, self.value(node.left), self.value(node.right)
        return each(lambda a, b: operators.arithmetic(name, a, b), left, right)

    def UnaryOp(self, node):
        value = self.value(node.operand)
        if type(node.op) is ast.Not:
            return Not(truth(value))
        if type(node.op) is not ast.USub:
            unsupported("this unary operator")
        return sub(0, each(operators.as_number, value))

    def Compare(self, node):
        def chain(left, names, others):
            right = self.value(others[0])
            holds = each(operators.COMPARISONS[type(names[0]).__name__], left, right)
            if len(names) == 1:
                return holds
            return branch(
                (holds, lambda: chain(right, names[1:], others[1:])), (Not(holds), lambda: False)
            )

        return chain(self.value(node.left), node.ops, node.comparators)

    def BoolOp(self, node):
        def chain(first, *others):
            value = self.value(first)
            if not others:
                return value
            stops = []

            def stops_at(condition, option):
                passed = truth(option)
                stop = passed if type(node.op) is ast.Or else Not(passed)
                settled = type(node.op) is ast.Or if type_of(option) is bool else option
                stops.append((And(condition, stop), settled))
                return stop

            stop = branch(*[(c, lambda c=c, x=x: stops_at(c, x)) for c, x in cases(value)])
            return branch((stop, lambda: choose(stops)), (Not(stop), lambda: chain(*others)))

        return chain(*node.values)

    def IfExp(self, node):
        return self.decide(
            node.test, lambda: self.value(node.body), lambda: self.value(node.orelse)
        )

    def JoinedStr(self, node):
        return texts.joined([self.value(part) for part in node.values])

    def FormattedValue(self, node):
        value, spec = self.value(node.value), node.format_spec and self.value(node.format_spec)
        return texts.formatted(value, node.conversion > 0 and chr(node.conversion), spec or "")

    def Lambda(self, node):
        self.capture()
        signature = node.args
        keywords = zip(signature.kwonlyargs, signature.kw_defaults, strict=True)
        defaults = tuple(map(self.value, signature.defaults))
        return Closure(node, self, defaults, {x.arg: self.value(y) for x, y in keywords if y})

    def Call(self, node):
        function, arguments = self.value(node.func), self.spread(node.args)
        keywords = {}
        for keyword in node.keywords:
            value = self.value(keyword.value)
            pairs = (
                ((keyword.arg, value),) if keyword.arg else type(value) is Lookup and read(value)
            )
            if type(pairs) is not tuple or any(
                type(x) is not str or x in keywords for x, _ in pairs
            ):
                unsupported("these keyword arguments")
            keywords.update(pairs)
        return objects.invoke(function, arguments, keywords)

    def ListComp(self, node):
        items = items_of(self.value(node.generators[0].iter))
        return new_list(self.comprehend(node.generators, items, node.elt))

    def SetComp(self, node):
        items = in_any_order(self.value(node.generators[0].iter))
        return mappings.new_set(self.comprehend(node.generators, items, node.elt))

    def DictComp(self, node):
        items, pair = items_of(self.value(node.generators[0].iter)), [node.key, node.value]
        return mappings.new_dict(self.comprehend(node.generators, items, ast.Tuple(pair)))

    def GeneratorExp(self, node):
        self.capture()
        iterator = objects.call(iter, self.value(node.generators[0].iter))

        def produce():
            return self.comprehend(node.generators, in_any_order(iterator), node.elt)

        return lazily(lambda: generate(produce), is_ordered(iterator))

    def comprehend(self, clauses, items, result):
        clause, *others = clauses
        targets = [name for each in clauses for name in source.bound_names(each.target)]
        unsupported("a comprehension that binds a name twice", len(set(targets)) < len(targets))
        tests = [*clause.ifs, *([] if others else [result])]
        assigned = {name for test in tests for name in source.bound_names(test)}
        unsupported("an assignment from a comprehension to a variable", bool(assigned & self.names))

        def passing(inner, tests):
            if tests:
                return inner.decide(tests[0], lambda: passing(inner, tests[1:]), lambda: ())
            if not others:
                return (inner.value(result),)
            return inner.comprehend(others, items_of(inner.value(others[0].iter)), result)

        def one_round(inner, item):
            inner.assign(clause.target, item)
            return passing(inner, clause.ifs)

        names = {*targets, *assigned}
        return sequences.expand(
            items, lambda x: self.apart(names, lambda inner: one_round(inner, x))
        )
