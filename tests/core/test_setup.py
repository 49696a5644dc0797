"""The box, and starting a game."""

from collections import Counter

import pytest

from damit import PROVISIONAL, Card, Player, Slot, Stack, new_game, to_data
from tests import oracle
from tests.core.tools import complaint, edition

DECK = PROVISIONAL.cards


def test_river_cards():
    """box.cards, box.values"""
    trees = {f"{species}{value}": 2 for species in "ABEMOPW" for value in (1, 2, 3)}
    assert Counter(DECK) == trees | {"C": 12, "G": 12}
    assert list(DECK) == sorted(DECK)
    assert list(Card) == sorted(set(DECK))


def test_species_and_values():
    """box.values, build.collector"""
    expected = {f"{s}{value}": (s, value) for s in "ABEMOPW" for value in (1, 2, 3)}
    expected |= {"C": (None, 2), "G": (None, 0)}
    assert {card: (card.species, card.build_value) for card in Card} == expected


def test_dam_cards():
    """box.dams"""
    stacks = tuple(Stack(3 + 2 * n, (5 + 3 * n, 4 + 3 * n, 3 + 3 * n)) for n in range(5))
    assert new_game(2, seed=0).stacks == stacks


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("stones", [0, 4, 20])
def test_players_start_with_stones_and_nothing_else(players, stones):
    """setup.players"""
    state = new_game(players, seed=0, edition=edition(stones=stones))
    assert state.players == (Player((), stones, (), 0),) * players
    assert state.discard == ()


def test_the_deck_becomes_the_row_and_the_pile():
    """setup.river"""
    state = new_game(2, deck=[str(card) for card in reversed(DECK)])
    assert state.row == tuple(Slot(Card(code), 0) for code in ["W3", "W3", "W2", "W2"])
    assert (state.pile, state.pile_top, state.pile_size) == (DECK[-5::-1], "W1", 62)
    assert {type(card) for card in state.pile} == {Card}


def test_the_caller_names_the_first_seat():
    """setup.first"""
    assert new_game(3, seed=0).to_move == 0
    assert [new_game(4, seed=0, first=seat).to_move for seat in range(4)] == [0, 1, 2, 3]


@pytest.mark.parametrize("seed", ["", "42", " 42", "\u00e9", "e\u0301", "\U0001f9ab", "a:1", "\0"])
@pytest.mark.parametrize("box", [PROVISIONAL, edition(garbage=246)], ids=["66", "300"])
def test_any_text_is_a_seed_as_it_stands(seed, box):
    """setup.shuffle"""
    expected = oracle.new_game(to_data(box), 2, 0, seed)
    assert to_data(new_game(2, seed=seed, edition=box)) == expected


@pytest.mark.parametrize("seed", [0, 42, -7, 2**53 + 1, 10**4300 - 1], ids=range(5))
def test_an_integer_seed_means_its_decimal_text(seed):
    """setup.shuffle"""
    assert new_game(2, seed=seed) == new_game(2, seed=str(seed))


TOO_LONG = "seed: an integer seed has at most 4300 digits; pass a longer as text"
BAD_GAMES = [
    ({"players": 1}, "players: must be from 2 to 4, got 1"),
    ({"players": 5}, "players: must be from 2 to 4, got 5"),
    ({"players": 2.0}, "players: expected an integer, got 2.0"),
    ({"first": -1}, "first: must be from 0 to 1, got -1"),
    ({"first": 2}, "first: must be from 0 to 1, got 2"),
    ({"edition": "mine"}, 'edition: expected a damit.Edition, got "mine"'),
    ({"seed": None}, "seed: give exactly one of seed and deck"),
    ({"deck": DECK}, "seed: give exactly one of seed and deck"),
    ({"seed": True}, "seed: expected text or an integer, got true"),
    ({"seed": 1.0}, "seed: expected text or an integer, got 1.0"),
    ({"seed": b"1"}, "seed: expected text or an integer, got a bytes"),
    ({"seed": "a\ud800"}, "seed: character 1 is a lone surrogate, not Unicode text"),
    ({"seed": 10**4300}, TOO_LONG),
    ({"seed": -(10**4999)}, TOO_LONG),
    ({"seed": None, "deck": "A1 A1"}, 'deck: expected a list, got "A1 A1"'),
    ({"seed": None, "deck": set(DECK)}, "deck: expected a list, got a set"),
    ({"seed": None, "deck": DECK[1:]}, "deck: there are 1 of A1, but the edition has 2"),
    ({"seed": None, "deck": [*DECK, "G"]}, "deck: there are 13 of G, but the edition has 12"),
]


@pytest.mark.parametrize(("arguments", "message"), BAD_GAMES, ids=range(len(BAD_GAMES)))
def test_bad_arguments(arguments, message):
    """setup.players, setup.first, setup.shuffle, box.cards"""
    assert complaint(new_game, **{"players": 2, "seed": 0} | arguments) == message
