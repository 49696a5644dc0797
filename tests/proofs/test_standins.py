"""The stand-ins behave like the cards and tuples that they stand for, or raise."""

import operator
import random
from itertools import combinations_with_replacement, product

import attrs
import pytest
from damit._cards import with_cards, without_cards
from damit._making import new_build

from damit import PROVISIONAL, Build, Card, Slot, Stack, Take, _building, apply

from .lemmas import replaced
from .samples import turns
from .standins import (
    KINDS,
    AnyCard,
    Deck,
    Heap,
    Opaque,
    Played,
    Secret,
    Tally,
    UnsupportedError,
    heaps_pass_through,
    number_of,
)
from .unknowns import Replay, drawn_from
from .validity import card_watcher

FEW = (Card.A1, Card.COLLECTOR, Card.GARBAGE)
HANDS = [hand for size in range(4) for hand in combinations_with_replacement(FEW, size)]


def card_for(card):
    return AnyCard(number_of(card))


def heap_for(cards, kind):
    return Heap(card_watcher(kind), cards.count(kind), cards == tuple(sorted(cards)))


def deck_for(cards, kind):
    return Deck(card_watcher(kind), cards.count(kind), len(cards), tuple(map(card_for, cards)))


def answers(question, *arguments):
    """Every answer that a stand-in may give, where it draws an unknown boolean."""
    found = set()
    for guess in (0, 1):
        with drawn_from(Replay([guess])):
            found.add(question(*arguments))
    return found


def test_cards():
    for one, other in product(Card, repeat=2):
        for compare in (operator.eq, operator.ne):
            assert compare(card_for(one), other) == compare(one, other)
            assert compare(one, card_for(other)) == compare(one, other)
            assert compare(card_for(one), card_for(other)) == compare(one, other)
        assert (number_of(one) < number_of(other)) == (one < other)
        assert card_for(one).build_value == one.build_value


@pytest.mark.parametrize("hand", HANDS)
def test_counts_and_lengths(hand):
    copies = [hand.count(kind) for kind in KINDS]
    played = Played([card_for(card) for card in hand], copies)
    assert tuple(played) == hand
    assert len(played) == len(Secret(len(hand))) == len(hand)
    for card in Card:
        assert Tally(copies).count(card_for(card)) == hand.count(card)
        assert played.count(card_for(card)) == hand.count(card)


@pytest.mark.parametrize("kind", FEW)
def test_heaps_can_give_the_real_answer(kind):
    for hand, card in product(HANDS, FEW):
        assert bool(hand) in answers(bool, heap_for(hand, kind))
        assert (card in hand) in answers(operator.contains, heap_for(hand, kind), card)


@pytest.mark.parametrize("kind", FEW)
def test_heaps_gain_and_lose_cards(kind):
    for hand, cards in product(HANDS, repeat=2):
        with heaps_pass_through():
            more = with_cards(heap_for(hand, kind), cards)
        assert (more.copies, more.in_order) == (with_cards(hand, cards).count(kind), True)
        if cards.count(kind) > hand.count(kind):
            with pytest.raises(ValueError, match="not in"):
                without_cards(hand, cards)
            with heaps_pass_through(), pytest.raises(ValueError, match="not in"):
                without_cards(heap_for(hand, kind), cards)
        elif all(cards.count(card) <= hand.count(card) for card in FEW):
            with heaps_pass_through():
                rest = without_cards(heap_for(hand, kind), cards)
            assert (rest.copies, rest.in_order) == (without_cards(hand, cards).count(kind), True)


@pytest.mark.parametrize("kind", FEW)
def test_decks(kind):
    for cards in (each for size in range(4) for each in product(FEW, repeat=size)):
        deck = deck_for(cards, kind)
        assert (bool(deck), len(deck)) == (bool(cards), len(cards))
        assert tuple(deck[place] for place in range(len(cards))) == cards
        for cut in range(len(cards) + 1):
            rest, real = deck[cut:], cards[cut:]
            assert deck[:cut] == cards[:cut]
            assert (rest.size, rest.copies, rest.top) == (len(real), real.count(kind), real)
            assert rest.whole is deck


@pytest.mark.parametrize(
    "operation",
    [
        lambda: bool(Opaque()),
        lambda: Opaque() == (),
        lambda: Opaque() != (),
        lambda: hash(Opaque()),
        lambda: f"{Opaque()}",
        lambda: card_for(Card.A1) in heap_for(FEW, Card.A1) + Opaque(),
        lambda: list(heap_for(FEW, Card.A1)),
        lambda: Card.A1 in Secret(1),
        lambda: list(deck_for(FEW, Card.A1)),
        lambda: deck_for(FEW, Card.A1)[3],
        lambda: deck_for(FEW, Card.A1)[-1],
        lambda: deck_for(FEW, Card.A1)[:-1],
        lambda: deck_for(FEW, Card.A1)[1:2],
        lambda: deck_for(FEW, Card.A1)[::2],
    ],
)
def test_what_is_not_modelled_raises(operation):
    with pytest.raises(UnsupportedError):
        operation()


def state_for(state, kind):
    return attrs.evolve(
        state,
        row=tuple(Slot(card_for(slot.card), slot.stones) for slot in state.row),
        pile=deck_for(state.pile, kind),
        discard=heap_for(state.discard, kind),
        stacks=tuple(
            Stack(each.cost, Deck(lambda points: False, 0, len(each.points), each.points))
            for each in state.stacks
        ),
        players=tuple(attrs.evolve(each, hand=heap_for(each.hand, kind)) for each in state.players),
    )


def summary(state):
    return (
        state.to_move,
        [(slot.card.number, slot.stones) for slot in state.row],
        (state.pile.size, state.pile.copies, state.discard.copies),
        [(stack.cost, stack.points.top) for stack in state.stacks],
        [(each.hand.copies, each.stones, each.dams, each.garbage) for each in state.players],
    )


# A stand-in cannot raise when code tells it from the real value with `is` or `isinstance`.
# The next two tests are there to notice such code.


@pytest.mark.parametrize("players", [2, 3, 4])
def test_apply_does_to_stand_ins_what_it_does_to_real_states(players, monkeypatch):
    game = list(turns(players))
    assert {type(action) for _, action, _ in game} == {Take, Build}
    monkeypatch.setattr("damit._rules.why_illegal", lambda state, action: None)
    for (before, action, after), kind in product(game, Card):
        with heaps_pass_through():
            result = apply(state_for(before, kind), action)
        assert summary(result) == summary(state_for(after, kind))


def test_builds_of_stand_ins_are_judged_like_real_ones():
    chooser, stacks, real_same_species = (
        random.Random(0),
        PROVISIONAL.stacks,
        _building.same_species,
    )

    def same_species(one, other):
        return real_same_species(KINDS[one.number], KINDS[other.number])

    for _ in range(2000):
        hand = tuple(sorted(chooser.sample(PROVISIONAL.cards, 50)))
        build = Build(chooser.choice(stacks).cost, chooser.sample(PROVISIONAL.cards, 4))
        played = Played(list(map(card_for, build.cards)), list(map(build.cards.count, KINDS)))
        held = Tally(list(map(hand.count, KINDS)))
        with replaced(_building, same_species=same_species):
            reason = _building.why_not_build(new_build(build.cost, played), stacks, held)
        assert reason is _building.why_not_build(build, stacks, hand)
