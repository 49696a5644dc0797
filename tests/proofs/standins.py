"""Stand-ins for cards and for tuples of any length, made of a few integers that may be unknown.

Each supports only the operations that the shipped code uses, and raises on any other, so code that
starts to use another fails its proof. test_standins.py compares them with the real values.

A `Heap` or a `Deck` counts the items of one *watched* kind, which `watches(item)` recognises. The
kind is itself unknown, so what is proved for it is proved for every kind.
"""

from damit import Card, _cards

from .lemmas import replaced
from .unknowns import boolean, either, look_up

KINDS = sorted(Card)
_NUMBERS = {card: number for number, card in enumerate(KINDS)}
_BUILD_VALUES = [card.build_value for card in KINDS]


class UnsupportedError(Exception):
    """The code did something to a stand-in that it does not model."""


class Opaque:
    """Any value at all: code can pass it on, but cannot look at it."""

    def _unsupported(self, *arguments):
        raise UnsupportedError(f"{type(self).__name__} does not model this operation")

    # Without these, Python would answer on behalf of the real value.
    __eq__ = __ne__ = __bool__ = __hash__ = __iter__ = __str__ = _unsupported


class AnyCard(Opaque):
    """A card, by its place in `KINDS`."""

    def __init__(self, number):
        self.number = number

    def __eq__(self, other):
        return self.number == number_of(other)

    def __ne__(self, other):
        return self.number != number_of(other)

    @property
    def build_value(self):
        return look_up(_BUILD_VALUES, self.number)


def number_of(card):
    return card.number if isinstance(card, AnyCard) else _NUMBERS[card]


class Tally(Opaque):
    """Cards, as the number of copies of each of `KINDS`."""

    def __init__(self, copies):
        self._copies = copies

    def count(self, card):
        return look_up(self._copies, card.number)


class Played(Tally):
    """A `Tally` that also lists its cards."""

    def __init__(self, cards, copies):
        super().__init__(copies)
        self._cards = cards

    def __iter__(self):
        return iter(self._cards)

    def __len__(self):
        return len(self._cards)


class Secret(Opaque):
    """A tuple that shows only its length."""

    def __init__(self, size):
        self.size = size

    def __len__(self):
        return self.size


class Heap(Opaque):
    """A hand, the discards or a player's dams: a tuple with `copies` items of the watched kind."""

    def __init__(self, watches, copies, in_order=True):
        self.watches, self.copies, self.in_order = watches, copies, in_order

    def __bool__(self):
        return bool((self.copies > 0) | boolean())  # it may hold items of other kinds

    def __contains__(self, item):
        watched = self.watches(item)
        return (watched & (self.copies > 0)) | ((not watched) & boolean())

    def __add__(self, items):
        return Heap(self.watches, self.copies + copies_in(items, self.watches), in_order=False)


class _HeapList(Opaque):
    """What `list` and `sorted` make of a `Heap`."""

    def __init__(self, heap, in_order):
        self.watches, self.copies, self.in_order = heap.watches, heap.copies, in_order

    def remove(self, item):
        self.copies -= copies_in((item,), self.watches)
        if self.copies < 0:
            raise ValueError("the item is not in the list")


def heaps_pass_through():
    """Let `with_cards` and `without_cards` call `list`, `sorted` and `tuple` on a `Heap`."""
    return replaced(
        _cards,
        list=lambda heap: _HeapList(heap, heap.in_order),
        sorted=lambda heap: _HeapList(heap, in_order=True),
        tuple=lambda heap: Heap(heap.watches, heap.copies, heap.in_order),
    )


class Deck(Opaque):
    """A deck, the pile or a stack's points: a tuple that is read, and used up, from the top.

    It has `size` items, `copies` of them of the watched kind, and begins with as much of `top` as
    fits. It is what remains of `whole` after taking from the top.
    """

    def __init__(self, watches, copies, size, top, whole=None):
        self.watches, self.copies, self.size, self.top = watches, copies, size, top
        self.whole = self if whole is None else whole

    def __bool__(self):
        return bool(self.size > 0)

    def __len__(self):
        return self.size

    def __getitem__(self, key):
        if not isinstance(key, slice):
            return self._first(key + 1)[key] if key >= 0 else self._unsupported()
        if key == slice(key.stop):
            return self._first(key.stop)
        if key != slice(key.start, None):
            self._unsupported()
        copies = self.copies - copies_in(self._first(key.start), self.watches)
        return Deck(self.watches, copies, self.size - key.start, self.top[key], self.whole)

    def _first(self, count):
        if not 0 <= count <= len(self.top) or count > self.size:
            self._unsupported()
        return self.top[:count]


def copies_in(items, watches):
    """How many items of the watched kind are in a real tuple, a `Heap` or a `Deck`."""
    if isinstance(items, Heap | Deck):
        return items.copies
    return sum(either(watches(item), 1, 0) for item in items)
