"""A new game is valid."""

from damit._cards import MOST_CARDS
from damit._edition import FEWEST_CARDS

from damit import InvalidDataError, _errors, _setup, _validity, new_game

from ..lemmas import Fault, enumerated, proved, replaced, returning
from ..standins import KINDS, Heap, Opaque, Secret
from ..states import (
    PLAYERS,
    any_card,
    any_deck,
    any_full_stacks,
    edition_with,
    watch_any_card,
    watch_any_dam,
)
from ..unknowns import assume, integer, one_of
from ..validity import dam_claims, river_claims


@proved(
    Fault("river cards are conserved", "_setup.py", "deck[ROW_SIZE:]", "deck[ROW_SIZE - 1 :]"),
    Fault("stones are conserved", "_setup.py", "edition.stones", "4"),
    Fault("no count is negative", "_setup.py", "Slot(card, 0)", "Slot(card, -1)"),
    Fault("to_move is a seat", "_setup.py", "to_move=first", "to_move=first + 1"),
    Fault("no hand holds garbage", "_setup.py", "Player((),", "Player((Card.GARBAGE,),"),
    Fault("hands and discards are sorted", "_setup.py", "discard=()", "discard=(Card.B1, Card.A1)"),
    Fault("dam cards are conserved", "_setup.py", "=edition.stacks", "=edition.stacks[1:]"),
    Fault("stacks are taken from the top", "_setup.py", "=edition.stacks", "=edition.stacks[::-1]"),
    Fault("the pile is all but four cards", "_setup.py", "deck[ROW_SIZE:]", "deck[0:]"),
)
def a_new_game_is_valid():
    cards, dams = watch_any_card(), watch_any_dam()
    box = Heap(cards, integer(0))
    edition = edition_with(cards=box, stones=integer(0), stacks=any_full_stacks(dams))
    deck = any_deck(cards, top=tuple(any_card() for _ in range(4)))
    players = one_of(PLAYERS)
    first = one_of(range(players))

    def holds_the_box(whole_box):
        assert whole_box is box
        assume((deck.copies == box.copies) & (deck.size >= FEWEST_CARDS))
        return deck

    def miscounted(counted, of, path):  # by a_deck_is_checked_against_the_box
        assert counted is deck
        if one_of([False, True]):
            yield _errors.Fault(path, "miscounted")
        else:
            holds_the_box(of.cards)

    with replaced(
        _setup,
        shuffled=lambda cards, seed: holds_the_box(cards),  # by shuffling_only_reorders
        miscounted=miscounted,
        read_seed=returning(Opaque()),
        read_cards=returning(deck),
        Counter=lambda cards: cards,
    ):
        source = {one_of(["seed", "deck"]): Opaque()}
        try:
            state = new_game(players, first=first, edition=edition, **source)
        except InvalidDataError:
            return {}
    return {
        **river_claims(state, cards),
        **dam_claims(state, dams),
        "the pile is all but four cards": state.pile.size == deck.size - 4,
    }


@proved(Fault("only the box passes", "_validity.py", "and not some_hidden", "and some_hidden"))
def a_deck_is_checked_against_the_box():
    deck, box = ({kind: _Count(integer(0)) for kind in KINDS} for _ in range(2))
    with replaced(_validity, Counter=lambda cards: cards):
        fault = next(_validity.miscounted(deck, edition_with(cards=box), "deck"), None)
    same = all(deck[kind].value() == box[kind].value() for kind in KINDS)
    return {"only the box passes": same == (fault is None)}


class _Count(Opaque):
    """An integer that stays unknown when it is written in a message."""

    def __init__(self, value):
        self.value = lambda: value  # CrossHair fixes the attributes of what it formats

    def __lt__(self, other):
        return self.value() < other.value()

    def __format__(self, spec):
        return "some"


@enumerated(
    Fault("each card comes once", "_setup.py", "(range(len(cards))", "(range(1, len(cards))")
)
def shuffling_only_reorders():
    return {"each card comes once": all(map(_only_reorders, range(FEWEST_CARDS, MOST_CARDS + 1)))}


def _only_reorders(size):
    """Whatever the seed, the keys, and so the order into which `sorted` puts the card numbers."""
    order, sorted_numbers = [Opaque() for _ in range(size)], []

    def any_order(numbers, key):
        sorted_numbers.extend(numbers)
        return order[: len([key(number) for number in numbers])]

    with replaced(_setup, sorted=any_order, sha256=returning(_AnyHash())):
        dealt = _setup.shuffled(_NumberedCards(size), "any seed")
    return sorted_numbers == list(range(size)) and list(map(id, dealt)) == list(map(id, order))


class _AnyHash(Opaque):
    def digest(self):
        return Opaque()


class _NumberedCards(Secret):
    """Cards that each stand for their own number."""

    def __getitem__(self, number):
        return number
