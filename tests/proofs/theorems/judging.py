"""Which actions are accepted, and the reason given for the others (refuse.order)."""

import operator
from itertools import combinations, pairwise, product

import attrs
from damit._making import new_build

from damit import (
    Card,
    IllegalActionError,
    Reason,
    Slot,
    Stack,
    State,
    Take,
    _building,
    _rules,
    _taking,
    apply,
    why_illegal,
)

from ..lemmas import Fault, enumerated, proved, replaced, returning
from ..standins import KINDS, Deck, Heap, Opaque, Played, Tally
from ..states import any_card, any_costs, player_with, state_with
from ..unknowns import assume, boolean, integer, look_up, one_of
from ..validity import card_watcher
from .taking import TAKES

# What the rules say of each kind of card, read from its code. Species 0 is no species.
_SPECIES = ["ABEMOPW".find(card[0]) + 1 for card in KINDS]
_VALUES = [2 if card == "C" else 0 if card == "G" else int(card[1]) for card in KINDS]


def _is_first_broken(reason, rules):
    """Whether `reason` is that of the first rule that is not kept, or None if all are."""
    kept = []
    for refusal, rule in rules.items():
        if refusal is reason:
            return all([*kept, not rule()])
        kept.append(rule())
    return reason is None and all(kept)


def _share_a_species(one, other):
    """For two entries of `_SPECIES`."""
    return (one != 0) & (one == other)


@proved(
    Fault(
        "the rules decide", "_building.py", "> MOST_IN_A_DAM:", "> MOST_IN_A_DAM + 1:", hint=(8,)
    ),
    Fault("the rules decide", "_building.py", "< action.cost:", "<= action.cost:", hint=(3,)),
    Fault("the rules decide", "_building.py", "cards.count(card) >", "1 >", hint=(2,)),
    Fault(
        "no dam has two of a species", "_building.py", "pairwise(cards)", "pairwise(())", hint=(2,)
    ),
)
def a_build_is_accepted_exactly_when_the_rules_allow():
    cards = [any_card() for _ in range(one_of(range(21)))]
    numbers = [card.number for card in cards]
    assume(all(low <= high for low, high in pairwise(numbers)))  # a Build sorts its cards
    # By kind, how many are in the hand and how many in the build.
    held = [0 if kind is Card.GARBAGE else integer(0) for kind in KINDS]
    played = [integer(0) for _ in KINDS]
    # Only this much is assumed of the counts, so the real ones are among those considered.
    assume(all((n > 0) == any(each == kind for each in numbers) for kind, n in enumerate(played)))
    cost, left = integer(), integer(0)
    stack = one_of([None, Stack(cost, Deck(Opaque(), Opaque(), left, top=()))])
    stacks = Opaque()
    species = {id(card): look_up(_SPECIES, card.number) for card in cards}

    def stack_costing(among, wanted):  # by the_stack_of_a_cost_is_found
        assert among is stacks
        assert wanted is cost
        return stack

    def same_species(one, other):  # by species_are_told_apart
        return _share_a_species(species[id(one)], species[id(other)])

    with replaced(_building, stack_costing=stack_costing, same_species=same_species):
        reason = _building.why_not_build(
            new_build(cost, Played(cards, played)), stacks, Tally(held)
        )

    def species_differ():
        return not any(_share_a_species(*pair) for pair in combinations(species.values(), 2))

    rules = {
        Reason.NO_SUCH_DAM: lambda: stack is not None,
        Reason.STACK_EMPTY: lambda: left > 0,
        Reason.CARDS_NOT_IN_HAND: lambda: all(map(operator.le, played, held)),
        Reason.DUPLICATE_SPECIES: species_differ,
        Reason.TOO_MANY_CARDS: lambda: len(cards) <= 7,
        Reason.VALUE_TOO_LOW: lambda: sum(look_up(_VALUES, each) for each in numbers) >= cost,
    }
    return {
        "the rules decide": _is_first_broken(reason, rules),
        "no dam has two of a species": reason is not None or species_differ(),
    }


@enumerated(Fault("only trees share one", "_building.py", "one.species is not None and ", ""))
def species_are_told_apart():
    pairs = product(zip(KINDS, _SPECIES, strict=True), repeat=2)
    return {
        "only trees share one": all(
            _building.same_species(one, other) is _share_a_species(species, other_species)
            for (one, species), (other, other_species) in pairs
        )
    }


@proved(Fault("it has that cost", "_building.py", "stack.cost == cost", "stack.cost >= cost"))
def the_stack_of_a_cost_is_found():
    stacks, cost = tuple(Stack(each, Opaque()) for each in any_costs()), integer()
    found = _building.stack_costing(stacks, cost)
    matches = all((stack.cost == cost) == (stack is found) for stack in stacks)
    return {"it has that cost": matches & any(found is each for each in (None, *stacks))}


@proved(Fault("the rules decide", "_taking.py", "COLLECTOR not in hand", "False"))
def a_take_is_accepted_exactly_when_the_rules_allow():
    take, stones, river = one_of(TAKES), integer(0), [any_card() for _ in range(5)]
    hand = Heap(card_watcher(Card.COLLECTOR), integer(0))
    row = tuple(Slot(card, Opaque()) for card in river[:4])
    pile = Deck(Opaque(), Opaque(), integer(1), top=(river[4],))
    table = State(Opaque(), Opaque(), row, pile, Opaque(), Opaque(), Opaque())
    rules = {
        Reason.NOT_ENOUGH_STONES: lambda: stones >= take.position,
        Reason.NOT_GARBAGE: lambda: not take.dispose or river[take.position] == Card.GARBAGE,
        Reason.NO_COLLECTOR: lambda: not take.dispose or hand.copies > 0,
    }
    reason = _taking.why_not_take(take, table, stones, hand)
    return {"the rules decide": _is_first_broken(reason, rules)}


@proved(
    Fault("the mover is judged", "_rules.py", "table.players[table.to_move]", "table.players[0]"),
    Fault("nothing is legal after the end", "_rules.py", "if is_over(table):", "if False:"),
)
def why_illegal_asks_about_the_mover():
    state = state_with(lambda: player_with(hand=Heap(Opaque(), integer(0))))
    mover, over, verdict, asked = state.players[state.to_move], boolean(), Opaque(), []
    action = one_of([_any_take(), new_build(Opaque(), Opaque())])
    if isinstance(action, Take):
        name, expected = "why_not_take", [action, state, mover.stones]
    else:
        name, expected = "why_not_build", [action, state.stacks]

    def judge(*arguments):
        asked.append(arguments)
        return verdict

    with replaced(_rules, is_over=returning(over), **{name: judge}):
        reason = why_illegal(state, action)
    if over:
        return {"nothing is legal after the end": reason is Reason.GAME_OVER}
    ((*arguments, hand),) = asked
    # An empty hand may be passed on as a real empty tuple.
    same_hand = hand is mover.hand or (type(hand) is tuple and not hand and mover.hand.copies == 0)
    return {"the mover is judged": all([reason is verdict, _same(arguments, expected), same_hand])}


@proved(
    Fault("it refuses what is illegal", "_rules.py", "    if reason:\n", "    if False:\n"),
    Fault("it refuses what is illegal", "_rules.py", "state) != mover", "state) is None"),
    Fault("naming the mover changes nothing", "_rules.py", "(mover + 1) %", "(seat is ...) %"),
)
def apply_obeys_why_illegal():
    state = state_with(Opaque, pile=Deck(returning(False), 0, integer(1), top=(Opaque(),)))
    action = one_of([_any_take(), new_build(Opaque(), Opaque())])
    verdict = one_of([None, Reason.GAME_OVER, _AnyOtherReason()])
    seat = one_of([..., None, *range(len(state.players))])
    in_turn = seat in (..., state.to_move)
    expected = verdict if in_turn or verdict is Reason.GAME_OVER else Reason.NOT_YOUR_TURN
    steps = ("take_from_river", "receive", "take_dam", "spend")
    with replaced(
        _rules,
        why_illegal=returning(verdict),
        refusal=lambda state, action, reason: IllegalActionError("", reason),
        **{step: returning((Opaque(), Opaque())) for step in steps},
    ):
        try:
            after = apply(state, action, seat=seat)
        except IllegalActionError as error:
            return {"it refuses what is illegal": error.reason is expected}
        unnamed = apply(state, action)
    return {
        "it refuses what is illegal": expected is None,
        "naming the mover changes nothing": (after.pile.size == unnamed.pile.size)
        & _same(_parts(after), _parts(unnamed)),
    }


class _AnyOtherReason(Opaque):
    """A reason of which code can learn only that it is one, and is not that the game is over."""

    rule = Opaque()

    def __bool__(self):
        return True

    def __ne__(self, other):
        return other is Reason.GAME_OVER or self._unsupported()


def _any_take():
    take = object.__new__(Take)
    for field in attrs.fields(Take):
        object.__setattr__(take, field.name, Opaque())
    return take


def _parts(state):
    return [state.edition, state.to_move, state.row, state.stacks, state.discard, *state.players]


def _same(these, those):
    return all(this is that for this, that in zip(these, those, strict=True))
