"""What can be done with a tuple, of known length or not."""

from dataclasses import replace as changed
from itertools import zip_longest

from damit import Card

from . import operators
from .facts import (
    exists,
    fresh,
    know,
    looping,
    new_index,
    number_kept,
    occurrences,
    product,
    sorted_index,
    total,
    witness,
)
from .flow import Exit, branch, each, fail, resume, run, unsupported, without_effects
from .terms import (
    And,
    If,
    Implies,
    Not,
    Or,
    Term,
    add,
    eq,
    greatest,
    identical,
    is_bool,
    is_int,
    le,
    least,
    lt,
    mentions,
    number,
    replace,
    sub,
    within,
)
from .values import (
    KINDS,
    Copies,
    Seq,
    Stretch,
    Text,
    as_text,
    cases,
    choose,
    either,
    is_text,
    only_if,
    pieces,
    sequence,
    substitute,
    tally,
    type_of,
)


def is_single(part):
    """Whether a piece is at most one item."""
    return type(part) is Copies and is_bool(part.count)


def present(part):
    if type(part) is Stretch:
        return lt(part.start, part.stop) if part.keep is True else exists(part, True)
    return part.count if is_bool(part.count) else lt(0, part.count)


def _length(part):
    if type(part) is Copies:
        return number(part.count)
    if part.keep is True:
        return sub(part.stop, part.start)
    kept = number_kept(part)
    know(If(exists(part, True), lt(0, kept), eq(kept, 0)))
    return kept


def size(items):
    return len(items) if type(items) is tuple else add(*map(_length, items.pieces))


def _laid_out(items):
    """Each piece with the position at which it starts, and its length. No stretch has gaps."""
    offset = 0
    for part in pieces(items):
        length = _length(part)
        if type(part) is Stretch and part.keep is not True:
            # All that is kept of which item comes where is that it is one of those kept.
            kept = And(within(part.start, part.index, part.stop), part.keep)
            index, first = new_index(), witness(part.index, kept, part.source)
            with looping(index):
                some = fresh("kept")
            item = substitute(
                part.item, part.index, If(replace(kept, part.index, some), some, first)
            )
            part = Stretch(0, length, index, item, part.source)
        yield offset, length, part
        offset = add(offset, length)


def at(items, position):
    """The item at a position that is known to be in range."""
    if type(items) is tuple and type(position) is int:
        return items[position]
    options = []
    for offset, length, part in _laid_out(items):
        item = part.item
        if type(part) is Stretch:
            item = substitute(item, part.index, add(part.start, sub(position, offset)))
        here = within(offset, position, add(offset, length))
        options.append((And(part.count, eq(offset, position)) if is_single(part) else here, item))
        if options[-1][0] is True:
            break
    return choose(options)


def item(items, position):
    length = size(items)
    fail(IndexError, Not(within(sub(0, length), position, length)))
    return at(items, If(lt(position, 0), add(position, length), position))


def cut(items, start, stop):
    """`items[start:stop]`."""
    if type(items) is tuple and not isinstance(start, Term) and not isinstance(stop, Term):
        return items[start:stop]
    length, parts = size(items), []
    start, stop = (
        default if bound is None else If(lt(bound, 0), add(bound, length), bound)
        for bound, default in ((start, 0), (stop, None))
    )
    to_the_end = stop is None or le(length, stop)  # said apart, since it spares the solver much
    for offset, count, part in _laid_out(items):
        if is_single(part):
            inside = And(le(start, offset), stop is None or lt(offset, stop))
            parts.append(Copies(And(part.count, inside), part.item))
            continue
        first = 0 if identical(start, 0) else least(greatest(sub(start, offset), 0), count)
        last = count
        if stop is not None:
            last = If(to_the_end, count, greatest(least(sub(stop, offset), count), first))
        if type(part) is Copies:
            parts.append(Copies(sub(last, first), part.item))
        else:
            parts.append(changed(part, start=add(part.start, first), stop=add(part.start, last)))
    return sequence(parts)


def concatenate(*several):
    return sequence([part for items in several for part in pieces(items)])


def repeat(items, times):
    if type(times) is int and times <= 1000:
        return concatenate(*[items] * times)
    if type(items) is not tuple or len(items) != 1:
        unsupported("repeating several items an unknown number of times")
    return sequence([Copies(greatest(times, 0), items[0])])


def backwards(items):
    parts = [part for _, _, part in _laid_out(items)][::-1]
    for place, part in enumerate(parts):
        if type(part) is Stretch:
            mirror = sub(add(part.start, part.stop, -1), part.index)
            parts[place] = changed(part, item=substitute(part.item, part.index, mirror))
    return sequence(parts)


def zipped(several):
    """As `zip`: tuples of the items at each position, as far as the shortest sequence goes."""
    if all(type(items) is tuple for items in several):
        return tuple(zip(*several, strict=False))
    columns = list(zip_longest(*map(pieces, several)))
    if all(is_single(x) and identical(x.count, parts[0].count) for parts in columns for x in parts):
        return sequence([Copies(parts[0].count, tuple(x.item for x in parts)) for parts in columns])
    length = size(several[0])
    for items in several[1:]:
        length = least(length, size(items))
    if bounds := [len(pieces(x)) for x in several if all(map(is_single, pieces(x)))]:
        positions = range(min(bounds))
        return sequence(
            [Copies(lt(i, length), tuple(at(x, i) for x in several)) for i in positions]
        )
    index = new_index()
    first = pieces(several[0])[0]  # the indices of a stretch are kept, so that its facts apply
    start, source = (first.start, first.source) if type(first) is Stretch else (0, "zip")
    with looping(index):
        items = tuple(at(each, sub(index, start)) for each in several)
    return Seq([Stretch(start, add(start, length), index, items, source)])


def numbered(items, first):
    """As `enumerate`."""
    parts = []
    for offset, length, part in _laid_out(items):
        if is_single(part):
            parts.append(Copies(part.count, (add(first, offset), part.item)))
            continue
        if type(part) is Copies:
            part = Stretch(0, length, new_index(), part.item, "copies")
        position = add(first, offset, sub(part.index, part.start))
        parts.append(changed(part, item=(position, part.item)))
    return sequence(parts)


def expand(items, body):
    """The sequences that `body` gives for the items, end to end. It runs once for each piece."""
    parts = []
    for part in pieces(items):
        if type(part) is Stretch:
            parts += _expand_stretch(part, body)
        else:
            parts += _expand_copies(part, body)
    return sequence(parts)


def _expand_copies(part, body):
    """The body changes nothing, so it does the same for each copy."""
    results = []

    def once():
        result = resume(without_effects(lambda: body(part.item)), "end")
        results.append(result if is_single(part) else _at_most_one(result))

    branch((present(part), once), (Not(present(part)), lambda: None))
    if not results or results[0] is None:
        return []
    if is_single(part):
        return [only_if(part.count, made) for made in pieces(results[0])]
    substitute(results[0].item, new_index(), 0)  # refuses a list, whose copies would be one list
    return [Copies(If(results[0].count, part.count, 0), results[0].item)]


def _at_most_one(result):
    if len(pieces(result)) > 1 or not all(map(is_single, pieces(result))):
        unsupported("several results for each item of a sequence of unknown length")
    return next(iter(pieces(result)), None)


def _expand_stretch(part, body):
    """The body is run for an unknown index. If it can stop early, it does so at a witness."""
    index, store = new_index(), run.store
    item, keep = substitute((part.item, part.keep), part.index, index)
    with looping(index):
        exits = without_effects(
            lambda: _at_most_one(branch((keep, lambda: body(item)), (Not(keep), lambda: ())))
        )
    inside = within(part.start, index, part.stop)
    stops = [exit for exit in exits if exit.kind != "end"]
    ends = [exit.value for exit in exits if exit.kind == "end" and exit.value]
    if stops:
        stopped = And(inside, Or(*[exit.guard for exit in stops]))
        first = witness(index, stopped, part.source)
        for exit in stops:
            exit.guard, exit.value = substitute((And(inside, exit.guard), exit.value), index, first)
            exit.store = store
        resume([*stops, Exit("end", Not(replace(stopped, index, first)), store, None)], "end")
    whole = [(x.count, Stretch(part.start, part.stop, index, x.item, part.source)) for x in ends]
    return [
        changed(made, keep=kept) if mentions(kept, index) else only_if(kept, made)
        for kept, made in whole
    ]


def some(items, test):
    """Whether `test`, which gives a truth value, holds for any item."""
    found = expand(items, lambda item: sequence([Copies(test(item), None)]))
    return Or(*map(present, pieces(found)))


def contains(items, value):
    return some(items, lambda item: operators.equal(item, value))


def add_up(items):
    amounts = []
    for part in pieces(expand(items, lambda item: (each(operators.as_number, item),))):
        if type(part) is Stretch:
            amounts.append(total(part, If(part.keep, part.item, 0)))
        elif is_single(part) and type(part.item) is not int:
            amounts.append(If(part.count, part.item, 0))
        else:  # in the same terms as a count, so that the solver sees how the two are related
            amounts.append(product(number(part.count), part.item))
    return add(*amounts)


def count(items, value):
    amounts = []
    for part in pieces(items):
        if (
            type(part) is Stretch
            and part.keep is True
            and _is_str(part.item)
            and isinstance(value, str)
        ):
            amounts.append(occurrences(part, as_text(part.item).id, as_text(value).id))
        elif type(part) is Copies and isinstance(part.item, str) and isinstance(value, str):
            amounts += [number(part.count)] if part.item == value else []
        elif type(part) is Copies and _is_str(part.item) and _is_str(value):
            amounts.append(If(operators.equal(part.item, value), number(part.count), 0))
        else:
            same = expand(
                Seq([part]), lambda x: sequence([Copies(operators.equal(x, value), None)])
            )
            amounts += [number_kept(x) if type(x) is Stretch else _length(x) for x in pieces(same)]
    return add(*amounts)


def _is_str(value):
    return is_text(value) and type_of(value) is not bytes


def remove_all(items, gone):
    """The sequence after `list.remove` has been called with each of these."""
    for part in pieces(gone):
        if type(part) is Stretch:
            unsupported("removing a sequence in an unknown order")
        items = _remove(items, part.item, number(part.count))
    return items


def _remove(items, value, times):
    parts = list(pieces(items))
    if any(type(part) is Stretch for part in parts):
        unsupported("removing from a sequence in an unknown order")
    matches = [operators.equal(part.item, value) for part in parts]
    places = [place for place, same in enumerate(matches) if same is not False]
    held = [If(matches[place], number(parts[place].count), 0) for place in places]
    fail(ValueError, lt(add(*held), times))
    for place, most in zip(places, held, strict=True):
        part, gone = parts[place], times if place == places[-1] else least(times, most)
        # A count is never negative, even where an error was raised: the facts rely on that.
        left = greatest(sub(number(part.count), gone), 0)
        left = And(part.count, eq(gone, 0)) if is_single(part) else left
        parts[place], times = Copies(left, part.item), sub(times, gone)
    return sequence(parts)


def distinct(items):
    """The first of each group of equal items."""
    if any(type(part) is Stretch for part in pieces(items)):
        items = sort_cards(items)
    if (counts := tally(items)) is not None:
        for [copies] in counts.values():  # plainly true, and it spares the solver a long search
            know(Implies(le(0, number(copies)), le(number(lt(0, number(copies))), number(copies))))
        return sequence([Copies(lt(0, number(n)), item) for item, [n] in counts.items()])
    parts = []
    for part in pieces(items):
        met = Or(*[And(x.count, operators.equal(x.item, part.item)) for x in parts])
        parts.append(Copies(And(present(part), Not(met)), part.item))
    return sequence(parts)


def equal(a, b):
    if type(a) is type(b) is tuple:
        return len(a) == len(b) and And(*map(operators.equal, a, b))
    if (counts := tally(a, b)) is not None:
        return And(*[operators.equal(m, n) for m, n in counts.values()])
    same_size = eq(size(a), size(b))
    if same_size is False or not pieces(a) or not pieces(b):
        return same_size

    def same_items():
        return Not(some(zipped([a, b]), lambda pair: Not(operators.equal(*pair))))

    return Or(_in_step(a, b), branch((same_size, same_items), (Not(same_size), lambda: False)))


def _in_step(a, b):
    """A plain reason for lists of integers to be equal, which spares the solver a long search."""
    pairs = list(zip_longest(pieces(a), pieces(b)))
    if not all(is_single(part) and is_int(part.item) for pair in pairs for part in pair):
        return False
    same = [And(eq(x.count, y.count), Implies(x.count, eq(x.item, y.item))) for x, y in pairs]
    return And(*same)


def less(a, b):
    """`a < b` for sorted sequences, where the first item with unlike counts decides."""
    counts = tally(a, b)
    unsupported("ordering such sequences", counts is None)
    result = a_goes_on = b_goes_on = False
    for m, n in reversed(counts.values()):
        result = If(_no_more(m, n), If(_no_more(n, m), result, Not(a_goes_on)), b_goes_on)
        a_goes_on, b_goes_on = Or(a_goes_on, _no_more(True, m)), Or(b_goes_on, _no_more(True, n))
    return result


def _no_more(m, n):
    """Of counts. Those that are truth values stay so, which spares the solver their arithmetic."""
    if is_bool(m):
        return Implies(m, n if is_bool(n) else lt(0, n))
    return If(n, le(m, 1), le(m, 0)) if is_bool(n) else le(m, n)


def extreme(keyed, is_better):
    """Whether there are any items, and the first of those with the best key."""
    found, best = False, (None, None)
    for part in pieces(keyed):
        here = present(part)
        new = _best_of(part, is_better) if type(part) is Stretch else part.item
        better = here if found is False else And(here, Or(Not(found), is_better(new[0], best[0])))
        found, best = Or(found, here), new if found is False else either(better, new, best)
    return found, best[1]


def _best_of(part, is_better):
    place = fresh("best")
    kept = replace(And(within(part.start, part.index, part.stop), part.keep), part.index, place)
    best, key = substitute(part.item, part.index, place), part.item[0]
    beats = If(lt(part.index, place), Not(is_better(best[0], key)), is_better(key, best[0]))
    run.known.setdefault(("picked", part.source), []).append(place)
    know(Implies(present(part), And(kept, Not(exists(part, beats)))))
    return best


def is_of_cards(items):
    kinds = [x for part in pieces(items) for _, x in cases(part.item)]
    return any(type(x) is Text or (isinstance(x, str) and x in KINDS) for x in kinds)


def sort_cards(items):
    """Cards, or else their codes, as so many copies of each kind."""
    classes = {type_of(x) for part in pieces(items) for _, x in cases(part.item)}
    cls = Card if Card in classes else str

    def checked(value):
        if type_of(value) is not cls:
            unsupported("sorting cards together with other things")
        if cls is str:
            unsupported("sorting text", Not(within(0, as_text(value).id, len(KINDS))))
        return value

    items = expand(items, lambda value: (each(checked, value),))
    kinds = [card if cls is Card else str.__str__(card) for card in KINDS]
    counts = {kind: count(items, kind) for kind in kinds}
    if any(type(part) is Stretch for part in pieces(items)):
        all_are_cards = Not(some(items, lambda x: Not(within(0, as_text(x).id, len(KINDS)))))
        know(Implies(all_are_cards, eq(add(*counts.values()), size(items))))
    return sequence([Copies(copies, kind) for kind, copies in counts.items()])


def with_keys(items, key):
    """Each item after its key. Finding and comparing the keys cannot fail, in whatever order."""
    kinds = set()

    def kind_of(value):
        if type(value) is tuple:
            return tuple(map(kind_of, value))
        if operators.is_number(value):
            return int
        return type_of(value) if type(value) is Seq or is_text(value) else unsupported("such a key")

    def paired(value):
        found = key(value)
        kinds.add(kind_of(found))
        return ((found, value),)

    keyed = resume(without_effects(lambda: expand(items, paired), generator=True), "end")
    unsupported("keys of several kinds", len(kinds) > 1)
    return keyed


def sort(keyed):
    """The items in the order of their keys. The sort is stable."""
    parts = pieces(keyed)
    if all(type(part) is Copies and operators.is_known(part.item[0]) for part in parts):
        ordered = sorted(parts, key=lambda part: part.item[0])
        return sequence([Copies(part.count, part.item[1]) for part in ordered])
    if type(keyed) is tuple and not is_text(keyed[0][0]):
        return _sort_by_rank(keyed)
    if len(parts) > 1 or type(parts[0]) is not Stretch or parts[0].keep is not True:
        unsupported("sorting this sequence")
    [part] = parts
    key, value = substitute(part.item, part.index, add(part.start, part.index))
    if not is_int(key) and not is_text(key):
        unsupported(f"sorting by a {type_of(key).__name__}")
    whole = Stretch(0, _length(part), part.index, value, part.source)
    place = sorted_index(whole, key if is_int(key) else as_text(key).id, type_of(key).__name__)
    return Seq([changed(whole, item=substitute(value, part.index, place))])


def _sort_by_rank(keyed):
    """An item's rank is the number of items that go before it."""
    ranks = [0] * len(keyed)
    for later, (later_key, _) in enumerate(keyed):
        for earlier, (earlier_key, _) in enumerate(keyed[:later]):
            swapped = operators.less(later_key, earlier_key)
            ranks[earlier] = add(ranks[earlier], number(swapped))
            ranks[later] = add(ranks[later], number(Not(swapped)))
    return tuple(
        choose([(eq(rank, place), value) for rank, (_, value) in zip(ranks, keyed, strict=True)])
        for place in range(len(keyed))
    )
