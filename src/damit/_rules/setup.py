"""Starting a game."""

from hashlib import sha256

from .._model.cards import Cards
from .._model.constants import ROW_SIZE
from .._model.edition import Edition
from .._model.state import Player, Slot, State
from .._model.value import unchecked


def shuffled(cards: Cards, seed: str) -> Cards:
    """The cards in the order that a seed gives them (setup.shuffle).

    A game's deck is `edition.cards`, shuffled: all its river cards, in ASCII order (box.cards).
    Number them from 0. Card number i gets as its key the SHA-256 of the UTF-8 text `SEED:i`, with
    i in decimal. The cards are then put in ascending order of their keys, compared as bytes.
    """

    def key(number: int) -> bytes:
        return sha256(f"{seed}:{number}".encode()).digest()

    return tuple([cards[number] for number in sorted(range(len(cards)), key=key)])


def deal(edition: Edition, players: int, first: int, deck: Cards) -> State:
    """A new game, from a deck of all the river cards.

    The first four cards form the row, and the rest is the face-up pile (setup.river). The dam cards
    lie in stacks by cost, with the most points on top (box.dams); the edition gives their numbers
    and those of the trees (box.values). Each player has the edition's stones and nothing else
    (setup.players). The caller says which seat starts (setup.first).
    """
    player = Player(hand=(), stones=edition.stones, dams=(), garbage=0)
    return unchecked(
        State,
        edition=edition,
        to_move=first,
        row=tuple([Slot(card, stones=0) for card in deck[:ROW_SIZE]]),
        pile=deck[ROW_SIZE:],
        stacks=edition.stacks,
        discard=(),
        players=(player,) * players,
    )
