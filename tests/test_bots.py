import random
import runpy
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import attrs
import pytest

import damit
from damit import Build, Stack, Take
from damit.bots import heuristic_bot, random_bot
from damit.simulation import simulate
from tests.envs.boxes import EXTREME, SMALL
from tests.first_heuristic import first_heuristic
from tests.support import FULLEST_HAND, RECORD, ROOT

BOTS = [random_bot, heuristic_bot]
EXAMPLE = ROOT / "docs" / "examples" / "search_bot.py"
ENDGAME = runpy.run_path(str(EXAMPLE.with_name("endgame_bot.py")))


def choice(bot=heuristic_bot, **parts):
    return bot(damit.view(damit.arrange(**parts), 0), Random(0))


def with_stacks(*stacks):
    given = attrs.asdict(damit.PROVISIONAL, recurse=False)
    return damit.Edition(**{**given, "stacks": stacks})


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_plays_legally_and_draws_only_on_its_own_generator(bot):
    before = random.getstate()
    for number, state in enumerate(damit.replay(RECORD)[:-1]):
        view = damit.view(state, state.to_move)
        action = bot(view, Random(number))
        assert action in damit.legal_actions(state)
        assert action == bot(view, Random(number))
    assert random.getstate() == before


def test_the_random_bot_is_uniform():
    view = damit.view(damit.arrange(hands=[["A3", "B2", "C"], []]), 0)
    legal, rng = damit.legal_actions(view), Random(0)
    counts = Counter(random_bot(view, rng) for _ in range(200 * len(legal)))
    assert set(counts) == set(legal)
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_does_not_list_the_builds_of_the_fullest_hand(bot):
    view = damit.view(damit.arrange(hands=[FULLEST_HAND, []]), 0)
    assert len(damit.legal_actions(view)) > 202_942
    events = Counter()
    sys.setprofile(lambda frame, event, arg: events.update([event]))
    try:
        action = bot(view, Random(0))
    finally:
        sys.setprofile(None)
    assert action in damit.legal_actions(view, minimal=bot is heuristic_bot)
    assert events["call"] < 2000


@pytest.mark.parametrize(
    "edition",
    [
        damit.PROVISIONAL_2,
        with_stacks(Stack(2, (9,) * 20), Stack(12, (10,) * 5)),
        with_stacks(Stack(4, (3,) * 10), Stack(15, (30,) * 6)),
    ],
    ids=["default", "cheap dams pay", "dear dams pay"],
)
def test_the_heuristic_beats_the_random_bot(edition):
    summary = simulate([heuristic_bot, random_bot], games=60, seed=0, edition=edition)
    assert summary.by_bot[0].rate >= 0.95


@pytest.mark.parametrize(("rivals", "games", "rate"), [(1, 100, 0.98), (2, 240, 0.8)])
def test_the_heuristic_beats_that_of_damit_1(rivals, games, rate):
    bots = [heuristic_bot] + [first_heuristic] * rivals
    assert simulate(bots, games=games, seed=0, paired=True).by_bot[0].rate >= rate


@pytest.mark.parametrize("edition", [SMALL, EXTREME], ids=lambda edition: edition.name)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_heuristic_finishes_games_of_odd_editions(edition, players):
    summary = simulate([heuristic_bot] * players, games=4, seed=0, edition=edition)
    assert summary.river_endings + summary.dam_endings == 4


def test_the_heuristic_saves_up_until_time_runs_out():
    hands = [["A3", "B3"], []]
    assert isinstance(choice(hands=hands), Take)
    assert choice(hands=hands, pile=["O1"]) == Build(5, ["A3", "B3"])


def test_the_heuristic_does_not_wait_for_a_dam_that_nobody_can_pay_for():
    stacks = [Stack(2, (1,)), Stack(21, (999,))]
    ones = damit.Edition(
        name="ones",
        trees={"A": [1] * 20, "B": [1]},
        collectors=0,
        garbage=0,
        stones=4,
        stacks=stacks,
    )
    assert choice(edition=ones, hands=[["A1"] * 7 + ["B1"], []]) == Build(2, ["A1", "B1"])


def test_the_heuristic_weighs_garbage_against_stones_and_collectors():
    assert choice(row=["G", "O1", "G", "G"]) == Take(1)
    assert choice(row=["G", "O1", "G", "G"], row_stones=[6]) == Take(0)
    stuck = {"row": ["G"], "stones": [0, 8], "hands": [["C"], []]}
    assert choice(**stuck) == Take(0, dispose=True)  # more garbage will come
    assert choice(**stuck, pile=["O1"] * 2 + ["A1"] * 2 + ["B1"]) == Take(0)


@pytest.mark.parametrize("bot", BOTS)
def test_bad_arguments_are_named(bot):
    state, over = damit.new_game(2, seed=0), damit.arrange(pile=[])
    for view, rng, path in [
        (state, Random(0), "view"),
        (damit.view(state, 1), Random(0), "view"),
        (damit.view(state, None), Random(0), "view"),
        (damit.view(over, 0), Random(0), "view"),
        (damit.view(state, 0), 0, "rng"),
    ]:
        with pytest.raises(damit.InvalidDataError) as caught:
            bot(view, rng)
        assert caught.value.path == path


def test_bots_simulation_and_the_encoding_need_no_extra():
    code = "import sys, damit.bots, damit.simulation, damit.envs; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "damit.envs" in loaded
    assert not {"numpy", "click", "rich", "pettingzoo", "pyspiel"} & set(loaded)


def test_the_search_example_sees_what_the_heuristic_misses(capsys):
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    assert capsys.readouterr().out == "heuristic: build 3 A3\nsearch: take 0\n"


def test_the_search_example_plays_whole_games():
    search_bot = runpy.run_path(str(EXAMPLE))["search_bot"]
    assert simulate([search_bot, random_bot], games=4, seed=0, edition=SMALL).by_bot[0].wins >= 3


def wins_of_seat_0(worlds, action):
    """Summed over states that look alike, with best play after an action. It tries every action."""
    by_view = {}
    for world in worlds:
        after = damit.apply(world, action)
        by_view.setdefault(damit.view(after, None, open_hands=True), []).append(after)
    total = Fraction(0)
    for view, alike in by_view.items():
        if winners := damit.winners(view):
            total += Fraction(winners.count(0) * len(alike), len(winners))
        else:
            best = max if view.to_move == 0 else min
            total += best(wins_of_seat_0(alike, each) for each in damit.legal_actions(alike[0]))
    return total


@pytest.mark.parametrize(
    "parts",
    [
        {"row": ["G", "E2", "B1", "G"], "pile": ["G", "C", "A3", "G"]},
        {"row": ["G", "G", "G", "G"], "pile": ["G", "A3", "G"], "hands": [["C", "O3"], ["P3"]]},
    ],
)
def test_the_endgame_example_agrees_with_trying_every_order_of_the_pile(parts):
    state = damit.arrange(**parts)
    top, *rest = parts["pile"]
    worlds = [damit.with_pile(state, [top, *order]) for order in permutations(rest)]
    chances = ENDGAME["solve"](state)
    assert chances == {action: wins_of_seat_0(worlds, action) / len(worlds) for action in chances}
    assert len(set(chances.values())) > 1


def test_the_endgame_example_plays_whole_games():
    bots = [ENDGAME["endgame_bot"], random_bot]
    assert simulate(bots, games=4, seed=0, edition=SMALL, open_hands=True).by_bot[0].wins >= 3
