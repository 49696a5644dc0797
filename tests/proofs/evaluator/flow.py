"""Where a run is: the condition under which it gets here, and what its cells hold.

A path that stops early (it returns, raises, breaks, or meets something unsupported) is put aside
as an `Exit`, and the run goes on with the paths that are left. The statement that an exit leads to
picks it up again, and joins it with the others that arrive there.
"""

from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from .terms import And, Not, Or, identical
from .values import (
    UNSET,
    Cell,
    Iterator,
    Obj,
    Seq,
    Union,
    cases,
    choose,
    clock,
    either,
    pieces,
    start_afresh,
)


class Dead(Exception):
    """No path goes on from here."""


@dataclass
class Exit:
    kind: str  # "return", "raise", "break", "continue", "unsupported" or "excluded"
    guard: object
    store: dict
    value: object
    place: str = ""


@dataclass
class Run:
    guard: object = True  # since the start of the innermost `scope`
    store: dict = field(default_factory=dict)  # never changed in place, so an exit can keep it
    exits: list = field(default_factory=list)
    reads: list = field(default_factory=list)  # of cells, while `noting_reads`
    facts: list = field(default_factory=list)  # true of every real input
    sealed: set = field(default_factory=set)  # cells that may no longer change
    products: list = field(default_factory=list)  # of two unknowns
    known: dict = field(default_factory=dict)  # what `facts` has been asked before
    indices: list = field(default_factory=list)  # the variables of the stretches being looped over
    place: str = ""  # the file and line being run
    depth: int = 0  # of calls

    def reset(self):
        self.__init__()
        start_afresh()


run = Run()


def leave(kind, value=None, when=True):
    guard = And(run.guard, when)
    if guard is not False:
        run.exits.append(Exit(kind, guard, run.store, value, run.place))
    run.guard = And(run.guard, Not(when))
    if run.guard is False:
        raise Dead


def fail(error, when=True):
    leave("raise", Obj(error, {}), when)


def unsupported(what, when=True):
    if when is not False:
        leave("unsupported", f"{what} ({run.place})", when)


def branch(*options):
    """Run each action under its condition, and merge. Exactly one condition must hold."""
    options = [(condition, action) for condition, action in options if condition is not False]
    if len(options) == 1:
        return options[0][1]()
    unsupported("a value that cannot be", not options)
    guard, store, arrivals, guards, whole = run.guard, run.store, [], [], True
    for condition, action in options:
        entry = run.guard = And(guard, condition)
        run.store = store
        try:
            value = action()
        except Dead:
            whole = False
            continue
        arrivals.append(Exit("", condition, run.store, value))
        guards.append(run.guard)
        whole = whole and run.guard is entry
    value = join(arrivals)
    run.guard = guard if whole else Or(*guards)
    return value


def each(function, *values):
    """Call a function once for each kind of value that the arguments may be."""
    index = next((n for n, value in enumerate(values) if type(value) is Union), None)
    if index is None:
        return function(*values)
    before, after = values[:index], values[index + 1 :]
    return branch(
        *[(c, lambda x=x: each(function, *before, x, *after)) for c, x in cases(values[index])]
    )


def join(arrivals):
    """Go on from several exits at once. Gives the value of whichever is taken."""
    if not arrivals:
        raise Dead
    store = arrivals[-1].store
    for arrival in reversed(arrivals[:-1]):
        if arrival.store is not store:
            store = {
                cell: held
                if arrival.store.get(cell) is store.get(cell)
                else _merge_contents(arrival.guard, arrival.store, store, cell)
                for cell, held in (arrival.store | store).items()
            }
    run.guard, run.store = Or(*[arrival.guard for arrival in arrivals]), store
    return choose([(arrival.guard, arrival.value) for arrival in arrivals])


def _merge_contents(condition, one, other, cell):
    if cell.initial is None and (cell not in one or cell not in other):
        return one.get(cell, other.get(cell))  # only one of the paths has a name for it
    a, b = one.get(cell, cell.initial), other.get(cell, cell.initial)
    if a is b or type(a) is not dict:
        return either(condition, a, b)
    return {name: either(condition, a.get(name, UNSET), b.get(name, UNSET)) for name in {**a, **b}}


def scope(action):
    """Run an action by itself. Gives its exits; reaching its end is an exit of the kind "end"."""
    guard, store, exits = run.guard, run.store, run.exits
    run.guard, run.exits = True, []
    with suppress(Dead):
        leave("end", action())
    inner, run.guard, run.store, run.exits = run.exits, guard, store, exits
    return inner


def resume(exits, *kinds):
    """Go on from those exits of a scope that are of these kinds. The others lead further out."""
    guard, others = run.guard, [each for each in exits if each.kind not in kinds]
    run.exits += [replace(exit, guard=And(guard, exit.guard)) for exit in others]
    value = join([each for each in exits if each.kind in kinds])
    run.guard = And(guard, run.guard) if others else guard
    return value


def without_effects(action, generator=False):
    """The exits of an action that may change only what it makes. Any others are unsupported.

    A generator is run to its end at once, so it may not stop early; it may use up an iterator.
    """
    ignoring = Iterator if generator else None
    store, began = run.store, next(clock)
    exits = scope(action)
    for exit in exits:
        changed = [x for x, held in exit.store.items() if held is not store.get(x, x.initial)]
        if any(cell.born < began and type(cell) is not ignoring for cell in changed):
            exit.kind, exit.value = "unsupported", f"a side effect in a loop ({run.place})"
        if generator and exit.kind not in ("end", "unsupported"):
            exit.kind, exit.value = "unsupported", f"a {exit.kind} in a lazy loop ({exit.place})"
    return exits


def read(cell, name=None):
    """What a cell holds, or one variable or field of it."""
    value = _look(cell, name)
    if value is None and name is None:
        unsupported("an instance that is used after it was finished")
    for log in run.reads:
        log.append((cell, name, value))
    if any(option is UNSET for _, option in cases(value)):
        missing = Or(*[condition for condition, option in cases(value) if option is UNSET])
        unsupported(f"reading {name or 'an iterator or list'}, which is unset or used up", missing)
        return choose([case for case in cases(value) if case[1] is not UNSET])
    return value


def _look(cell, name):
    contents = run.store.get(cell, cell.initial)
    return contents if name is None else (contents or {}).get(name, UNSET)


def write(cell: Cell, value, name=None):
    if cell in run.sealed:
        unsupported("changing an argument, a constant or what was yielded")
    if name is not None and cell not in run.store:
        unsupported("changing an instance after its constructor")
    run.store = {**run.store, cell: value if name is None else {**run.store[cell], name: value}}


def seal(value):
    """From now on, it is unsupported to change anything in this value. Gives the value."""
    parts = []
    match value:
        case tuple() | Seq():
            parts = [part.item for part in pieces(value)]
        case Obj():
            parts = value.fields.values()
        case Union():
            parts = [option for _, option in value.cases]
        case Cell():
            run.sealed.add(value)
            parts = [_look(value, None)]
    for part in parts:
        seal(part)
    return value


def forget(cell, exits):
    """Drop a cell that nothing will read again, so that it is not merged."""
    for exit in exits:
        exit.store = {key: value for key, value in exit.store.items() if key is not cell}
    return exits


@contextmanager
def noting_reads():
    """Notes the older cells that are read meanwhile, for `require_unchanged`."""
    log, began = [], next(clock)
    run.reads.append(log)
    try:
        yield log
    finally:
        run.reads.pop()
        log[:] = [
            entry for entry in log if entry[0].born < began and type(entry[0]) is not Iterator
        ]


def require_unchanged(log):
    """The items of a loop are found before it starts, which is right only if this holds."""
    if not all(identical(_look(cell, name), value) for cell, name, value in log):
        unsupported("a loop that changes what it loops over")
