import copy
import importlib
import pickle
import random
import sys
import warnings

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.test.state_test import state_test
from pettingzoo.utils.conversions import turn_based_aec_to_parallel

import damit
from damit import render
from damit.bots import random_bot
from damit.envs import encode_action, encode_view, legal_steps
from damit.envs.pettingzoo import env
from tests.envs.boxes import ALL_LEVEL, EXTREME, SMALL

PLAYERS = pytest.mark.parametrize("players", [2, 3, 4])
CLONES = [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]


def started(seed=0, **settings):
    game = env(**settings)
    game.reset(seed=seed)
    return game


def play(game, seed=0, steps=10_000):
    """Takes random steps, and returns all that the agents were told."""
    rng, told = random.Random(seed), []
    for agent in game.agent_iter(steps):
        seen, reward, over, _, _ = game.last()
        told.append((agent, seen["observation"].tobytes(), seen["action_mask"].tobytes(), reward))
        game.step(None if over else rng.choice(list(np.flatnonzero(seen["action_mask"]))))
    return told


def mid_build(**settings):
    """A game in which the mover has named a cost and a card, and what all saw before that."""
    game = started(**settings)
    while legal_steps(game.view(game.agent_selection))[-1] < 10:
        game.step(0)
    before = {agent: game.observe(agent) for agent in game.agents}
    for _ in range(2):
        game.step(np.flatnonzero(game.last()[0]["action_mask"])[-1])
    return game, before


@PLAYERS
@pytest.mark.parametrize("edition", [damit.PROVISIONAL_2, SMALL, EXTREME], ids=lambda e: e.name)
def test_api(players, edition):
    game = env(players=players, edition=edition)
    for seat, agent in enumerate(game.possible_agents):
        game.action_space(agent).seed(seat)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # Every environment with a mask draws these, unless PettingZoo knows it by name.
        warnings.filterwarnings("ignore", "Observation (is not a NumPy array|space for each agent)")
        warnings.filterwarnings("ignore", "Action mask numpy array is all zeros")
        api_test(game)
    assert game.max_num_agents == players


@PLAYERS
@pytest.mark.filterwarnings("error")
def test_state(players):
    game = env(players=players)
    for seat, agent in enumerate(game.possible_agents):
        game.action_space(agent).seed(seat)
    state_test(game, turn_based_aec_to_parallel(env(players=players)), num_cycles=100)
    assert game.agents == []  # it played to the end


def test_the_state_shows_every_secret_and_never_changes():
    hands = [["A1"], ["C", "C", "E3"], []]
    state = damit.arrange(players=3, to_move=1, hands=hands, pile=["W3", "A1", "G"])
    game = env(players=3)
    game.reset(options={"state": state})
    assert game.state()[:276].tolist() == encode_view(damit.view(state, None))
    game.step(12)
    game.step(37)
    numbers = game.state()
    assert (numbers.shape, numbers.dtype) == ((664,), np.float32)
    assert {at: number for at, number in enumerate(numbers) if number and at >= 232} == {
        **{234: 1, 259: 1},  # the half-made build
        **{276: 1, 305: 2, 308: 1},  # the hands
        **{368: 23, 369: 1, 370: 11},  # the pile
    }


def test_it_starts_from_a_given_state_and_afterwards_deals_as_before():
    state = damit.arrange(edition=SMALL, to_move=1, hands=[[], ["A3", "C"]], built=[[1], []])
    game, _ = mid_build()
    game.reset(seed=4, options={"state": state})
    assert (game.agent_selection, game.view("player_1")) == ("player_1", damit.view(state, 1))
    seen = game.last()[0]
    assert seen["observation"].tolist() == encode_view(damit.view(state, 1))
    assert tuple(np.flatnonzero(seen["action_mask"])) == legal_steps(state)
    play(game)
    twin = started(4)
    game.reset()
    twin.reset()
    assert play(game) == play(twin)


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (damit.new_game(3, seed=0), "it has 3 players, and the environment has 2"),
        (damit.arrange(pile=[]), "this game is over"),
        (damit.view(damit.new_game(2, seed=0), 0), "expected a damit.State"),
    ],
)
def test_a_refused_start_changes_nothing(state, cause):
    game = started()
    with pytest.raises(damit.InvalidDataError, match=f"options.state: {cause}"):
        game.reset(seed=1, options={"state": state})
    twin = started()
    assert play(game, steps=3) == play(twin, steps=3)
    assert (game.reset(), game.view("player_0")) == (twin.reset(), twin.view("player_0"))


@pytest.mark.parametrize("clone", CLONES)
def test_copies_that_were_never_seeded_deal_different_games(clone):
    original = env()
    for _ in range(2):  # before its first reset, and after
        games = [original, clone(original), clone(original)]
        for game in games:
            game.reset()
        assert len({game.state().tobytes() for game in games}) == 3


@pytest.mark.parametrize("clone", CLONES)
def test_a_sample_with_no_mask_is_legal_in_its_own_game(clone):
    game, _ = mid_build()
    twin = clone(game)
    twin.reset(seed=0)
    for each in (game, twin):
        space = each.action_space(each.agent_selection)
        space.seed(0)
        legal = set(np.flatnonzero(each.last()[0]["action_mask"]))
        assert {space.sample() for _ in range(100)} == legal
    assert space.sample(np.eye(54, dtype=np.int8)[50]) == 50
    alone = clone(space)
    assert len({alone.sample() for _ in range(1000)}) == 54


def test_an_observation_is_the_agents_to_keep_or_change():
    game = started()
    for array in game.last()[0].values():
        array[:] = 9
    assert play(game, steps=3) == play(started(), steps=3)


def test_the_edition_is_the_default_one():
    assert started().view("player_0").edition == damit.PROVISIONAL_2


def test_nothing_is_told_before_the_first_reset():
    game = env()
    assert str(game) == "damit_v1"
    for call in (game.last, lambda: game.agents, lambda: game.agent_selection):
        with pytest.raises(AttributeError, match="before reset"):
            call()


@PLAYERS
def test_seeds(players):
    seed_test(lambda: env(players=players))
    games = [play(started(seed, players=players), steps=40) for seed in (0, 1, 2**70)]
    assert games == [play(started(seed, players=players), steps=40) for seed in (0, 1, 2**70)]
    assert games[0] != games[1] != games[2]


def test_a_seed_also_decides_the_unseeded_games_after_it():
    def deals(game, seed):
        game.reset(seed=seed)
        return [(game.reset(), game.view("player_0"))[1] for _ in range(3)]

    used = started(5)
    play(used, steps=30)
    assert deals(used, 0) == deals(env(), np.int64(0)) != deals(env(), 1)
    assert len(set(deals(used, 0))) == 3


def test_global_random_streams_are_left_alone():
    before = pickle.dumps((random.getstate(), np.random.get_state()))
    game = env()
    for seed in (None, 1):
        game.reset(seed=seed)
        game.action_space("player_0").sample()
        play(game, steps=20)
    assert pickle.dumps((random.getstate(), np.random.get_state())) == before


@PLAYERS
def test_it_plays_the_game_that_damit_does(players):
    game, state = started(3, players=players), damit.new_game(players, seed=3)
    rng = random.Random(0)
    while not damit.is_over(state):
        view = damit.view(state, state.to_move)
        steps = encode_action(action := random_bot(view, rng))
        for at, step in enumerate(steps):
            seen, reward, over, _, _ = game.last()
            assert (game.agent_selection, reward, over) == (f"player_{view.seat}", 0, False)
            assert seen["observation"].tolist() == encode_view(view, steps[:at])
            assert seen["action_mask"].dtype == np.int8
            assert tuple(np.flatnonzero(seen["action_mask"])) == legal_steps(view, steps[:at])
            other = damit.view(state, (view.seat + 1) % players)
            assert game.observe(f"player_{other.seat}")["observation"].tolist() == encode_view(
                other
            )
            game.step(rng.choice([int, np.int8, np.int64, np.array])(step))
        state = damit.apply(state, action)
    (winner,) = damit.winners(state)
    assert game.agents == game.possible_agents  # until each takes its last step
    assert {agent: reward for agent, _, _, reward in play(game)} == {
        f"player_{seat}": 1 if seat == winner else -1 / (players - 1) for seat in range(players)
    }
    assert game.agents == []


@PLAYERS
def test_a_win_that_all_share_is_worth_nothing(players):
    told = play(started(players=players, edition=ALL_LEVEL))
    assert [reward for *_, reward in told] == [0] * (1 + players)


def test_only_the_mover_sees_a_half_made_build():
    game, before = mid_build(players=3)
    for agent in game.agents:
        seen = game.observe(agent)
        same = [np.array_equal(seen[key], before[agent][key]) for key in seen]
        assert same == [agent != game.agent_selection] * 2
        assert seen["action_mask"].any() == (agent == game.agent_selection)


def test_reset_keeps_the_settings_and_forgets_the_game():
    settings = {"players": 3, "edition": SMALL, "render_mode": "ansi"}
    game, _ = mid_build(**settings)
    spaces = game.observation_space("player_2"), game.action_space("player_2")
    game.reset(seed=1, options={"players": 2, "unknown": True})
    assert game.render() == render.text(damit.view(damit.new_game(3, seed=1, edition=SMALL), 0))
    assert play(game) == play(started(1, **settings))
    assert game.observation_space("player_2") is spaces[0]
    assert game.action_space("player_2") is spaces[1]


@pytest.mark.parametrize("clone", CLONES)
def test_a_copy_made_in_mid_build_goes_on_alone(clone):
    game, _ = mid_build(edition=SMALL)
    twin = clone(game)
    assert play(twin) == play(game)
    game.reset()
    twin.reset()
    assert play(twin) == play(game)


@pytest.mark.parametrize(
    ("step", "error", "cause"),
    [
        (1, damit.IllegalActionError, "take.dispose"),
        (12, damit.IllegalActionError, "build.value"),
        (53, damit.InvalidDataError, "action: .*begins with its cost"),
        *[(bad, damit.InvalidDataError, "action: ") for bad in (None, -1, 54, 0.0, True)],
    ],
)
def test_a_refused_step_changes_nothing(step, error, cause):
    game = started()
    with pytest.raises(error, match=cause):
        game.step(step)
    assert play(game, steps=3) == play(started(), steps=3)


def test_rendering(capsys):
    render_test(env)
    capsys.readouterr()
    game = started(render_mode="human")
    game.step(0)
    assert capsys.readouterr().out.endswith(render.text(game.view("player_1")) + "\n")
    with pytest.warns(UserWarning, match="render_mode"):
        assert started().render() is None


@pytest.mark.parametrize(
    ("call", "path"),
    [
        (lambda: env(players=5), "players"),
        (lambda: env(edition=None), "edition"),
        (lambda: env(render_mode="rgb_array"), "render_mode"),
        (lambda: started(seed=1.5), "seed"),
        (lambda: started().observe("player_2"), "agent"),
        (lambda: env().action_space(0), "agent"),
    ],
)
def test_bad_arguments_are_named(call, path):
    with pytest.raises(damit.InvalidDataError) as caught:
        call()
    assert caught.value.path == path


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "damit.envs.pettingzoo")
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(ImportError, match=r'pip install "\.\[pettingzoo\]"'):
        importlib.import_module("damit.envs.pettingzoo")
