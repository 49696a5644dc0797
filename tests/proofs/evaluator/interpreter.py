"""Statements and expressions. Each kind of node has a method, and any other is unsupported."""

import ast
import builtins
from collections import abc
from types import FunctionType

from . import objects, operators, sequences, source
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
from .operators import items_of, new_list, truth
from .terms import And, Not, Or, add, eq, is_int, lt, sub
from .values import (
    UNSET,
    Draft,
    Frame,
    Iterator,
    List,
    Obj,
    Union,
    cases,
    choose,
    model,
    pieces,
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


class SomeIterator(abc.Iterator):
    """The class of every iterator here. Asking for its real class is unsupported."""


def lazily(produce):
    return Iterator(SomeIterator, produce)


def generate(produce):
    items = resume(without_effects(produce, generator=True), "end")
    seal(items)
    return items


def extend(target, more):
    """Add to a list. The new items are found first, so they must not depend on the list."""
    with noting_reads() as reads:
        items = more()
    write(target, sequences.concatenate(read(target), items))
    require_unchanged(reads)


def call(function, arguments, keywords):
    if type(function) is FunctionType:
        function = _as_closure(function)
    if why := source.why_refused(function.node):
        unsupported(why)
    variables = _bind(function, arguments, keywords)
    if not source.is_generator(function.node):
        return _run_body(function, variables)

    def produce():
        yielded = new_list(())
        _run_body(function, {**variables, "<yielded>": yielded})
        return read(yielded)

    return lazily(lambda: generate(produce))


def _as_closure(function):
    code = function.__code__
    node = source.definition(code.co_filename, code)
    if node is None:
        unsupported(f"{function.__qualname__}, whose source is not what runs")
    if type(function.__globals__) is not dict or function.__builtins__ is not vars(builtins):
        unsupported(f"{function.__qualname__}, whose names are looked up in an unusual way")
    run.functions.add((code.co_filename, node.end_lineno))
    given, names = function.__kwdefaults__ or {}, [each.arg for each in node.args.kwonlyargs]
    keywords = {name: objects.lift(given[name]) for name in names if name in given}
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
    if signature.kwarg or any(name in variables or name not in by_keyword for name in keywords):
        unsupported("these keyword arguments")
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
        self.runs_annotations = source.runs_annotations(function.__code__)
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
        self.runs_annotations = parent.runs_annotations
        self.filename, self.frame, self.captured = parent.filename, Frame(dict, None), False

    def enter(self, variables):
        run.store = {**run.store, self.frame: variables}

    def look_up(self, name):
        return read(self.frame, name) if name in self.names else self.parent.look_up(name)

    def capture(self):
        """Keep the variables after the call has ended, for a closure to read."""
        self.captured = True
        self.parent.capture()

    def assign(self, target, value):
        match target:
            case ast.Name():
                write(self.frame, value, target.id)
            case ast.Tuple(elts=targets) | ast.List(elts=targets):
                items = items_of(value)
                if any(type(each) is ast.Starred for each in targets):
                    unsupported("a starred target")
                fail(ValueError, Not(eq(sequences.size(items), len(targets))))
                for place, one in enumerate(targets):
                    self.assign(one, sequences.at(items, place))
            case ast.Subscript():
                container, key = self.value(target.value), self.value(target.slice)
                each(lambda *pair: operators.set_item(*pair, value), container, key)
            case ast.Attribute(ast.Name(name), "__class__") if name in self.names:
                write(self.frame, each(objects.as_base_class, self.look_up(name), value), name)
            case ast.Attribute():
                each(
                    lambda x: objects.set_attribute(x, target.attr, value), self.value(target.value)
                )

    def decide(self, test, if_true, if_false):
        """Branch on a test. In each branch, a variable loses the kinds that it rules out."""
        held = run.store[self.frame]
        names = source.names_tested(test)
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
                seal(item := self.value(value))
                extend(self.look_up("<yielded>"), lambda: (item,))
            case ast.YieldFrom(value=value):
                seal(items := items_of(self.value(value)))
                extend(self.look_up("<yielded>"), lambda: items)
            case value:
                self.value(value)

    def Assign(self, node):
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)

    def AnnAssign(self, node):
        if type(node.target) is not ast.Name and not node.value:
            unsupported("an annotation of something other than a variable")
        if node.value:
            self.assign(node.target, self.value(node.value))

    def AugAssign(self, node):
        if type(node.target) is not ast.Name:
            unsupported("an augmented assignment to something other than a variable")

        def combine(old, new):
            if type(old) is not List:
                return operators.arithmetic(type(node.op).__name__, old, new)
            if type(node.op) is not ast.Add:
                unsupported("changing a list with this operator")
            extend(old, lambda: items_of(new))
            return old

        self.assign(
            node.target, each(combine, self.look_up(node.target.id), self.value(node.value))
        )

    def Return(self, node):
        leave("return", self.value(node.value) if node.value else None)

    def Break(self, node):
        leave("break")

    def Continue(self, node):
        leave("continue")

    def If(self, node):
        self.decide(node.test, lambda: self.block(node.body), lambda: self.block(node.orelse))

    def Assert(self, node):
        if node.msg:
            unsupported("an assertion with a message")
        leave("raise", Obj(AssertionError, {}), Not(truth(self.value(node.test))))

    def Raise(self, node):
        if node.exc is None or (node.cause and getattr(node.cause, "value", 0) is not None):
            unsupported("this form of raise")

        def throw(error):
            error = objects.call(error) if isinstance(error, type) else error
            if type(error) is not Obj or not issubclass(error.cls, BaseException):
                unsupported("raising what is no exception")
            leave("raise", error)

        each(throw, self.value(node.exc))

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
            if not all(type(cls) is type and issubclass(cls, BaseException) for cls in wanted):
                raise NotImplementedError("this kind of except")
            caught = [exit for exit in raised if issubclass(exit.value.cls, wanted)]
            raised = [exit for exit in raised if not issubclass(exit.value.cls, wanted)]
            exits += scope(lambda h=handler, caught=caught: self.handle(h, caught))
        resume(exits + raised, "end")

    def handle(self, handler, caught):
        error = join(caught)
        if handler.name:
            write(self.frame, error, handler.name)
        exits = scope(lambda: self.block(handler.body))
        for exit in exits if handler.name else []:
            exit.store = {**exit.store, self.frame: {**exit.store[self.frame], handler.name: UNSET}}
        resume(exits, "end")

    def FunctionDef(self, node):
        if node.decorator_list:
            unsupported("a decorator inside a function")
        function = self.Lambda(node)
        notes = [x.annotation for x in ast.walk(node.args) if type(x) is ast.arg] + [node.returns]
        for note in filter(None, notes if self.runs_annotations else []):
            self.value(note)
        write(self.frame, function, node.name)

    def For(self, node):
        iterable = self.value(node.iter)
        with noting_reads() as reads:
            items = items_of(iterable)

        def one_round(item):
            self.assign(node.target, item)
            self.round(node.body)
            require_unchanged(reads)

        def rounds():
            for part in pieces(items):
                branch(
                    (part.count, lambda x=part.item: one_round(x)), (Not(part.count), lambda: None)
                )

        unsupported("a loop with else", bool(node.orelse))
        if all(map(sequences.is_single, pieces(items))):
            resume(scope(rounds), "end", "break")
        else:
            resume(scope(lambda: self.for_any_number(node, items, reads)), "end", "break")
            require_unchanged(reads)

    def round(self, body):
        resume(scope(lambda: self.block(body)), "end", "continue")

    def for_any_number(self, node, items, outer):
        """A loop of unknown length. Either it gathers something, or its rounds change nothing.

        `outer` is what was read to find the items.
        """
        body, tests = node.body, []
        while len(body) == 1 and type(body[0]) is ast.If and not body[0].orelse:
            body, tests = body[0].body, [*tests, body[0].test]

        def gathered(expression):
            loop = ast.comprehension(node.target, node.iter, tests, 0)
            return generate(lambda: self.comprehend([loop], items, expression))

        own = source.bound_names(node.target)
        for name in own:
            write(self.frame, UNSET, name)
        if any(type(each) is ast.NamedExpr for each in ast.walk(node)):
            unsupported("an assignment expression in a loop of unknown length")
        match body:
            case [ast.AugAssign(ast.Name(name), ast.Add(), value)] if name not in own:
                with noting_reads() as reads:
                    more = sequences.add_up(gathered(value))
                so_far = self.look_up(name)
                if not is_int(so_far):
                    unsupported("adding to what is no integer, in a loop of unknown length")
                write(self.frame, UNSET, name)
                require_unchanged(reads + outer)
                write(self.frame, add(so_far, more), name)
            case [ast.Expr(ast.Yield(ast.expr() as value))]:
                extend(self.look_up("<yielded>"), lambda: gathered(value))
            case [
                ast.Expr(
                    ast.Call(
                        ast.Attribute(ast.Name(name), "append" | "remove" as method), [value], []
                    )
                )
            ] if name not in own and type(target := self.look_up(name)) is List:
                if method == "append":
                    extend(target, lambda: gathered(value))
                else:
                    with noting_reads() as reads:
                        gone = gathered(value)
                    held = read(target)
                    write(target, UNSET)  # if one is missing, the list is left half changed
                    require_unchanged(reads + outer)
                    write(target, sequences.remove_all(held, gone))
            case _:
                for name in source.bound_names(node):
                    write(self.frame, UNSET, name)
                require_unchanged(outer)
                sequences.expand(items, lambda item: self.lone_round(node, item))

    def lone_round(self, node, item):
        """A round that starts with none of the loop's variables, and leaves none behind."""
        inner = Scope(self, source.bound_names(node))

        def body():
            inner.enter({})
            inner.assign(node.target, item)
            inner.round(node.body)
            return ()

        return resume(forget(inner.frame, scope(body)), "end")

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
                return objects.inherited(first, self.look_up("__class__"), node.attr)
        return each(lambda value: objects.attribute(value, node.attr), self.value(node.value))

    def Subscript(self, node):
        return each(operators.subscript, self.value(node.value), self.value(node.slice))

    def Slice(self, node):
        return slice(*[part and self.value(part) for part in (node.lower, node.upper, node.step)])

    def Tuple(self, node):
        return self.spread(node.elts)

    def List(self, node):
        return new_list(self.spread(node.elts))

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
        return operators.joined([self.value(part) for part in node.values])

    def FormattedValue(self, node):
        if node.format_spec or node.conversion != -1:
            unsupported("a format with options")
        return objects.call(format, self.value(node.value))

    def Lambda(self, node):
        self.capture()
        signature = node.args
        keywords = zip(signature.kwonlyargs, signature.kw_defaults, strict=True)
        defaults = tuple(map(self.value, signature.defaults))
        return Closure(node, self, defaults, {x.arg: self.value(y) for x, y in keywords if y})

    def Call(self, node):
        function, arguments = self.value(node.func), self.spread(node.args)
        starred = any(type(argument) is ast.Starred for argument in node.args)
        if any(starred or keyword.arg is None for keyword in node.keywords):
            unsupported("a call with ** or with both * and keywords")
        keywords = {keyword.arg: self.value(keyword.value) for keyword in node.keywords}
        return objects.invoke(function, arguments, keywords)

    def ListComp(self, node):
        items = items_of(self.value(node.generators[0].iter))
        return new_list(self.comprehend(node.generators, items, node.elt))

    def GeneratorExp(self, node):
        self.capture()
        iterator = objects.call(iter, self.value(node.generators[0].iter))

        def produce():
            return self.comprehend(node.generators, items_of(iterator), node.elt)

        return lazily(lambda: generate(produce))

    def comprehend(self, loops, items, result):
        loop, *inner_loops = loops
        names = [name for each in loops for name in source.bound_names(each.target)]
        unsupported("a comprehension that binds a name twice", len(set(names)) < len(names))
        later = {name for each in inner_loops for name in source.bound_names(each.target)}

        def passing(inner, tests):
            if tests:
                return inner.decide(tests[0], lambda: passing(inner, tests[1:]), lambda: ())
            if not inner_loops:
                return (inner.value(result),)
            return inner.comprehend(inner_loops, items_of(inner.value(inner_loops[0].iter)), result)

        def one_round(item):
            inner = Scope(self, source.bound_names(loop.target) | later)

            def body():
                inner.enter({})
                inner.assign(loop.target, item)
                return passing(inner, loop.ifs)

            return resume(forget(inner.frame, scope(body)), "end")

        return sequences.expand(items, one_round)
