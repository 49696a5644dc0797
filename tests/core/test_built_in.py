"""The built-in editions."""

import attrs
import pytest

import damit
from damit import PROVISIONAL, PROVISIONAL_2, Stack
from damit._model.edition import BUILT_IN, is_provisional
from tests.support import RECORD


def test_provisional_2_differs_only_in_its_name_and_dam_points():
    points = {3: [5, 4, 3], 5: [8, 7, 6], 7: [11, 10, 9], 9: [14, 13, 12], 11: [17, 16, 15]}
    assert damit.to_data(PROVISIONAL_2) == damit.to_data(PROVISIONAL) | {
        "name": "provisional-2",
        "stacks": [{"cost": cost, "points": points[cost]} for cost in points],
    }
    assert damit.new_game(2, seed=42, edition=PROVISIONAL_2).pile == RECORD.start.pile


def test_the_default_is_provisional_2():
    assert damit.new_game(2, seed=42).edition == damit.arrange().edition == PROVISIONAL_2


def test_the_help_of_new_game_says_what_seed_a_real_game_needs():
    assert "guesses" in damit.new_game.__doc__
    assert "secrets.token_hex" in damit.new_game.__doc__


def test_they_are_found_by_name():
    assert BUILT_IN == {"provisional-1": PROVISIONAL, "provisional-2": PROVISIONAL_2}


def test_a_repr_names_provisional_2_and_can_be_pasted_back():
    state = damit.arrange(edition=PROVISIONAL_2)
    for table in (state, damit.view(state, 0), damit.loads(damit.dumps(state), damit.State)):
        assert repr(table).startswith(f"{type(table).__name__}(edition=PROVISIONAL_2, ")
        assert eval(repr(table), dict(vars(damit))) == table


@pytest.mark.parametrize("built_in", [PROVISIONAL, PROVISIONAL_2], ids=lambda each: each.name)
def test_an_edition_is_provisional_by_its_guessed_numbers_and_not_its_name(built_in):
    assert is_provisional(built_in)
    assert is_provisional(attrs.evolve(built_in, name="mine", stones=5))
    assert not is_provisional(attrs.evolve(built_in, trees={"O": [1, 2, 3]}))
    assert not is_provisional(attrs.evolve(built_in, stacks=[Stack(3, [4])]))
