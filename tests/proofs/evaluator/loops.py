"""Loops.

A loop of bounded length is run round by round. One of any length is run for all its items at once,
if its rounds only gather something, such as a sum or a list, or stop it early.
"""

from . import operators, sequences, source, texts
from .flow import (
    branch,
    each,
    leave,
    noting_reads,
    read,
    require_unchanged,
    resume,
    run,
    scope,
    unsupported,
    without_effects,
    write,
)
from .terms import And, Not, add, identical, is_int, lt
from .values import UNSET, Cell, Frame, List, Stretch, clock, is_text, pieces, type_of

MOST_ROUNDS = 12  # of a `while` loop


class Removals(List):
    """Stands for a list in one round, and holds what the round would remove from it."""


def _finish(variables, node, rounds):
    ran_out = resume(scope(lambda: (rounds(), True)[1]), "end", "break")  # a break gives False
    if node.orelse:
        branch((ran_out, lambda: variables.block(node.orelse)), (Not(ran_out), lambda: None))


def _round(variables, node):
    resume(scope(lambda: variables.block(node.body)), "end", "continue")


def _when(condition, action):
    branch((condition, action), (Not(condition), lambda: None))


def run_while(variables, node):
    def rounds():
        for _ in range(MOST_ROUNDS):
            leave("break", True, Not(operators.truth(variables.value(node.test))))
            _round(variables, node)
        unsupported(f"a while loop of {MOST_ROUNDS} rounds")

    _finish(variables, node, rounds)


def run_for(variables, node):
    iterable = variables.value(node.iter)
    with noting_reads() as reads:
        items = operators.in_any_order(iterable)
    held, ordered = run.store[variables.frame], operators.is_ordered(iterable)
    carries = any(held.get(name, UNSET) is not UNSET for name in source.changed_by(node)[1])
    is_bounded = not any(type(part) is Stretch for part in pieces(items))
    if ordered and is_bounded and (carries or all(map(sequences.is_single, pieces(items)))):
        _finish(variables, node, lambda: _in_turn(variables, node, items, reads))
    else:
        _finish(variables, node, lambda: _all_at_once(variables, node, items, reads, ordered))


def _in_turn(variables, node, items, reads):
    """Of many copies of an item, only two are met: the second must change nothing."""

    def one_round(item):
        variables.assign(node.target, item)
        _round(variables, node)
        require_unchanged(reads)

    def again(part):
        store, began = run.store, next(clock)
        one_round(part.item)
        what = "a loop of unknown length whose rounds depend on each other"
        _when(lt(2, part.count), lambda: unsupported(what, Not(_is_as_in(store, began))))

    for part in pieces(items):
        _when(sequences.present(part), lambda part=part: one_round(part.item))
        if not sequences.is_single(part):
            _when(lt(1, part.count), lambda part=part: again(part))


def _is_as_in(store, began):
    def same(a, b):
        comparable = type_of(a) is type_of(b) and not isinstance(a, Cell)
        return a is b or (comparable and operators.equal(a, b))

    pairs = []
    for cell, now in run.store.items():
        if cell.born < began and now is not (then := store.get(cell, cell.initial)):
            is_frame = type(cell) is Frame
            pairs += [(now[x], then.get(x, UNSET)) for x in now] if is_frame else [(now, then)]
    return And(*[each(same, a, b) for a, b in pairs if a is not b])


def _all_at_once(variables, node, items, reads, ordered):
    """Each round starts with none of the loop's variables, and with nothing gathered."""
    own, held = source.bound_names(node), run.store[variables.frame]
    ways = {name: way for name, way in source.changed_by(node)[0].items() if name in held}
    ways = {name: way for name, way in ways.items() if held[name] is not UNSET}
    before = {name: variables.look_up(name) for name in ways}
    lists = {name: read(old) for name, old in before.items() if type(old) is List}
    unsupported("two names for a list", len({before[name] for name in lists}) < len(lists))
    for name in sorted(own - set(lists)):
        write(variables.frame, UNSET, name)
    for name in lists:
        write(before[name], UNSET)  # so that a round, or what follows a break, cannot read it
    require_unchanged(reads)

    def nothing(name):
        if name in lists:
            return Removals(Removals, ()) if ways[name] == "remove" else operators.new_list(())
        empty = {int: 0, str: "", tuple: ()}.get(type_of(before[name]))
        return unsupported(f"gathering in {name}") if empty is None else empty

    def one_round(inner, item, name):
        starts = {other: nothing(other) for other in ways}
        inner.enter(starts)
        inner.assign(node.target, item)
        _round(inner, node)
        if name is None or name in lists:
            return read(starts[name]) if name else ()
        more = inner.look_up(name)
        return more if type_of(before[name]) is tuple else (more,)

    def gather(name):
        def body(item):
            return variables.apart(own | set(ways), lambda inner: one_round(inner, item, name))

        lazy = "remove" in ways.values()  # a removal may fail before a later round stops the loop
        exits = without_effects(lambda: sequences.expand(items, body), generator=lazy)
        stops = [exit for exit in exits if exit.kind not in ("end", "unsupported")]
        alike = all(x.kind == stops[0].kind and identical(x.value, stops[0].value) for x in stops)
        is_sum = name is None or is_int(before[name])
        unsupported("the order of a set or a Counter", not ordered and not (alike and is_sum))
        return resume(exits, "end")

    for name, more in [(name, gather(name)) for name in ways or [None]]:
        if name in lists:
            combine = sequences.remove_all if ways[name] == "remove" else sequences.concatenate
            write(before[name], combine(lists[name], more))
        elif name and is_text(before[name]):
            write(variables.frame, texts.some_text(), name)
        elif name and is_int(before[name]):
            write(variables.frame, add(before[name], sequences.add_up(more)), name)
        elif name:
            write(variables.frame, sequences.concatenate(before[name], more), name)
