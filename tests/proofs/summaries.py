"""The few calls that the evaluator does not run. What it does instead is justified here.

Those of the recursion that lists the builds are in `builds`, and three more in `plumbing`.
"""

import damit
from damit._model import cards

from . import spec, stating, translation
from .evaluator import interpreter, objects, operators, sequences
from .evaluator.facts import fresh, know
from .evaluator.flow import each, leave, run
from .evaluator.models import SHORTCUTS, models, models_what_is_made_by
from .evaluator.terms import Implies, Not, eq, le, lt, unknown
from .evaluator.texts import some_text
from .evaluator.values import Obj, Stretch, clock, either, pieces, type_of
from .unknowns import sorted_cards


@models(stating.assume, stating.already_proved)
def _assume(condition):
    leave("excluded", when=Not(operators.truth(condition)))


@models(spec.same_dams)
def _same_dams(these, those):
    """Two heaps are the same unless some dam shows that they differ. So one dam decides."""
    these, those = operators.items_of(these), operators.items_of(those)

    def agree_on(dam):
        return eq(sequences.count(these, dam), sequences.count(those, dam))

    dam = unknown(f"odd_cost{next(clock)}"), unknown(f"odd_points{next(clock)}")
    same = agree_on(dam)
    earlier = run.known.setdefault("dams", [])
    for other_dam, other_same, other_agree_on in earlier:
        know(Implies(other_same, other_agree_on(dam)))
        know(Implies(same, agree_on(other_dam)))
    earlier.append((dam, same, agree_on))
    return same


# A shortcut. It costs the solver much to follow how a list of any cards is read, and that is proved
# once, in theorems of its own. So others first try to do with less.

SHORTCUTS.update((cards.read_card, cards.read_cards))


def _is_of_any_length(value):
    items = operators.items_of(value) if type_of(value) in (tuple, list) else ()
    return "shortcut" in run.known and [type(part) for part in pieces(items)] == [Stretch]


def _refuse(when=True):
    fault = Obj(damit.Fault, {"path": some_text(), "cause": some_text()})
    leave("raise", objects.call(damit.InvalidDataError, fault), when)


@models(cards.read_card)
def _read_card(value):
    """It is what `cards_are_read_as_they_are` says."""
    is_card = type_of(value) is damit.Card
    return value if is_card else interpreter.call(cards.read_card, (value,), {})


@models(cards.read_cards)
def _read_pile(value, *more, **named):
    """It is what `cards_are_read_as_they_are` says."""
    is_pile = type_of(value) is tuple and _is_of_any_length(value) and not more and not named
    if not is_pile or type_of(pieces(value)[0].item) is not damit.Card:
        return interpreter.call(cards.read_cards, (value, *more), named)
    _refuse(lt(spec.MOST_CARDS, sequences.size(value)))
    return value


@models_what_is_made_by(cards.sorted_cards)
def _read_heap(reader, most, given):
    """It is what `translation.heap` says."""

    def made(meant):
        if meant is translation.BAD:
            _refuse()
        return sequences.expand(meant, lambda code: (damit.Card(code),))

    def read(value):
        if most in translation.HEAP_SIZES and _is_of_any_length(value):
            return each(made, _heap(value, most))
        return interpreter.run_source(reader, (value,), {})

    return each(read, given)


@models(translation.heap)
def _heap(value, most):
    """Of a list of any length, it is BAD or any sorted cards, but the same each time."""
    if not _is_of_any_length(value):
        return interpreter.call(translation.heap, (value, most), {})
    if (key := (operators.items_of(value), most)) not in run.known["shortcut"]:
        heap = sequences.expand(sorted_cards(f"heap{next(clock)}"), lambda card: (card.value,))
        know(le(sequences.size(heap), most))
        run.known["shortcut"][key] = either(fresh("bad", bool), translation.BAD, heap)
    return run.known["shortcut"][key]
