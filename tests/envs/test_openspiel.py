import base64
import copy
import importlib
import io
import json
import pickle
import sys
import unittest
from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest
from absl import flags
from open_spiel.integration_tests import api_test
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts
from open_spiel.python.observation import make_observation

import damit
import damit.envs.openspiel
from damit.envs import OBSERVATION_LAYOUT, decode_action, encode_view, legal_steps
from tests.support import DATA

PLAYERS = pytest.mark.parametrize("players", [2, 3, 4])
CARDS = list(damit.Card)


def load(players=2):
    return pyspiel.load_game("python_damit", {"players": players})


def random_step(state, rng):
    if state.is_chance_node():
        return rng.choices(*zip(*state.chance_outcomes(), strict=True))[0]
    return rng.choice(state.legal_actions())


def states(state, seed=0):
    """Each state of a random game from this one on."""
    rng = Random(seed)
    yield state
    while not state.is_terminal():
        state = state.child(random_step(state, rng))
        yield state


def replayed(game, history):
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


def seen_by(state, seat):
    strings = state.information_state_string(seat), state.observation_string(seat)
    return *strings, state.observation_tensor(seat)


def before_a_build(players=3):
    game = states(load(players).new_initial_state())
    return next(s for s in game if not s.is_chance_node() and s.legal_actions()[-1] >= 14)


def mid_build(state):
    for _ in range(2):
        state = state.child(state.legal_actions()[-1])
    return state


@PLAYERS
def test_random_sim(players):
    game = load(players)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert game.num_players() == players


GAMES = ["python_damit", "python_damit(players=4,edition=provisional-1)"]


@pytest.mark.once
@pytest.mark.parametrize("name", GAMES)
def test_a_playthrough_is_generated_and_repeats(name, tmp_path):
    flags.FLAGS.mark_as_parsed()  # `replay` reads an option of its own
    text = generate_playthrough.playthrough(name, None, seed=0)
    assert "IsTerminal() = True" in text
    assert 'PrivateObservationString(1) = "hand: ' in text
    (tmp_path / "playthrough.txt").write_text(text, "utf-8")
    assert generate_playthrough.replay(str(tmp_path / "playthrough.txt")) == (text, text)


@pytest.mark.once
@pytest.mark.parametrize("name", GAMES)
def test_open_spiels_api_test(name, monkeypatch):
    monkeypatch.setattr(api_test.sample_some_states, "random", Random(0))
    parts = {"game": pyspiel.load_game(name), "game_name": name}
    case = type("Case", (api_test.EnforceAPIOnPartialTreeBase,), parts)
    result = unittest.defaultTestLoader.loadTestsFromTestCase(case).run(unittest.TestResult())
    assert result.errors + result.failures == []
    assert result.testsRun >= 5


def test_the_edition_is_a_parameter_that_copies_keep():
    game = pyspiel.load_game("python_damit", {"edition": "provisional-1"})
    for each in (game, pickle.loads(pickle.dumps(game)), pyspiel.load_game(str(game))):
        assert replayed(each, range(5)).view(0).edition == damit.PROVISIONAL
    assert replayed(load(), range(5)).view(0).edition == damit.PROVISIONAL_2
    with pytest.raises(damit.InvalidDataError, match="edition: expected provisional-1 or prov"):
        pyspiel.load_game("python_damit", {"edition": "mine.json"})


def test_a_private_observation_is_the_hand_and_the_half_made_build():
    state = mid_build(before_a_build())
    kind = pyspiel.IIGObservationType(False, False, pyspiel.PrivateInfoType.SINGLE_PLAYER)
    observer = make_observation(state.get_game(), kind)
    assert list(observer.dict) == ["hand", "build_cost", "build_cards"]
    for seat in range(3):
        observer.set_from(state, seat)
        whole = state.observation_tensor(seat)
        for name, part in observer.dict.items():
            assert part.tolist() == whole[OBSERVATION_LAYOUT[name]]
        assert observer.tensor.tolist() == np.concatenate(list(observer.dict.values())).tolist()
        hand, _, begun = observer.string_from(state, seat).partition("\n")
        assert hand.split() == ["hand:", *state.view(seat).hand]
        assert bool(begun) == (seat == state.current_player())


def test_the_game_describes_itself():
    game = pyspiel.load_game("python_damit")
    assert (game.num_players(), game.num_distinct_actions()) == (2, 54)
    assert game.observation_tensor_shape() == [276]
    assert game.max_move_number() == 146 + 66
    assert game.get_type().chance_mode == pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC
    assert "provisional" in game.get_type().long_name
    with pytest.raises(damit.InvalidDataError, match="players"):
        load(5)


@PLAYERS
def test_it_plays_the_game_that_damit_does(players):
    path = list(states(load(players).new_initial_state(), seed=players))
    history = path[-1].history()
    deck = [CARDS[a] for s, a in zip(path, history, strict=False) if s.is_chance_node()]
    undrawn = Counter(damit.PROVISIONAL_2.cards)
    state, steps = damit.new_game(players, deck=deck + [*(undrawn - Counter(deck)).elements()]), ()
    for each, action in zip(path, history, strict=False):
        assert each.returns() == each.rewards() == [0] * players
        if each.is_chance_node():
            odds = [(CARDS.index(card), n / undrawn.total()) for card, n in undrawn.items() if n]
            assert each.chance_outcomes() == odds
            undrawn[CARDS[action]] -= 1
            continue
        view = damit.view(state, state.to_move)
        assert each.view(each.current_player()) == view
        assert each.legal_actions() == list(legal_steps(view, steps))
        assert each.observation_tensor(view.seat) == encode_view(view, steps)
        steps += (action,)
        if finished := decode_action(steps):
            state, steps = damit.apply(state, finished), ()
    (winner,) = damit.winners(state)
    assert path[-1].legal_actions() == path[-1].legal_actions(state.to_move) == []
    assert path[-1].returns() == [1 if s == winner else -1 / (players - 1) for s in range(players)]


def test_the_information_state_forgets_nothing():
    """It differs between any two of a player's turns, and begins with all that went before."""
    known, last = set(), ["", ""]
    for state in states(load().new_initial_state()):
        if (seat := state.current_player()) >= 0:
            text = state.information_state_string(seat)
            assert text not in known
            assert text.startswith(last[seat])
            known.add(text)
            last[seat] = text.partition("\n")[0]
    assert last[0].count("; take") > 50
    assert "; build" in last[0]


def test_the_information_state_tells_apart_two_ways_to_one_view():
    # Seat 0 takes two oaks, in one order or the other.
    def after(*moves):
        return replayed(load(), [CARDS.index(m) if isinstance(m, str) else m for m in moves])

    one = after("O1", "C", "O2", "C", "G", 0, "G", 0, "G", 0, "G")
    other = after("O2", "C", "O1", "C", "G", 0, "G", 0, "G", 0, "G")
    assert one.view(0) == other.view(0)
    assert one.information_state_string(0) != other.information_state_string(0)


def test_only_the_mover_sees_a_half_made_build():
    before = before_a_build()
    state = mid_build(before)
    for seat in range(3):
        same = [a == b for a, b in zip(seen_by(state, seat), seen_by(before, seat), strict=True)]
        assert same == [seat != state.current_player()] * 3


@pytest.mark.parametrize("recall", [False, True])
def test_a_public_observation_shows_no_hand_and_no_half_made_build(recall):
    before = before_a_build()
    kind = pyspiel.IIGObservationType(True, recall, pyspiel.PrivateInfoType.NONE)
    observer, seen = make_observation(before.get_game(), kind), set()
    for state in (before, mid_build(before)):
        for seat in range(3):
            observer.set_from(state, seat)
            seen.add(
                (observer.string_from(state, seat), None if recall else bytes(observer.tensor))
            )
    assert len(seen) == 1


def test_an_observation_that_is_not_offered_is_refused():
    private = pyspiel.PrivateInfoType
    for kind in [
        (True, False, private.ALL_PLAYERS),
        (False, True, private.SINGLE_PLAYER),
        (False, False, private.NONE),
    ]:
        with pytest.raises(damit.InvalidDataError, match="iig_obs_type"):
            make_observation(load(), pyspiel.IIGObservationType(*kind))
    with pytest.raises(damit.InvalidDataError, match="params"):
        make_observation(load(), params={"open_hands": True})


def test_resampling_keeps_the_information_state():
    game = load(3)
    for state in list(states(game.new_initial_state()))[::9]:
        for seat in range(3):
            sample = state.resample_from_infostate(seat, Random(0).random)
            assert sample is not state
            assert seen_by(sample, seat) == seen_by(state, seat)
        assert str(replayed(game, sample.history())) == str(sample)


def test_resampling_does_not_give_away_a_half_made_build():
    before = before_a_build()
    state = mid_build(before)
    for seat in range(3):
        sample = state.resample_from_infostate(seat, Random(0).random)
        expected = state if seat == state.current_player() else before
        assert (sample.history(), str(sample)) == (expected.history(), str(expected))


def test_resampling_has_no_true_pile_to_peek_at():
    state = before_a_build()
    sample = state.resample_from_infostate(state.current_player(), Random(0).random)
    taken = sample.child(0)
    gone = Counter(CARDS[each.action] for each in state.full_history() if each.player < 0)
    left = Counter(damit.PROVISIONAL_2.cards) - gone
    assert {taken.child(card).view(0).pile_top for card in taken.legal_actions()} == set(left)
    assert [odds for _, odds in taken.chance_outcomes()] == [
        n / left.total() for n in left.values()
    ]


@pytest.mark.parametrize(
    "clone",
    [
        lambda state: state.clone(),
        copy.deepcopy,
        lambda state: pickle.loads(pickle.dumps(state)),
        lambda state: pickle.loads(pickle.dumps(state.get_game())).deserialize_state(
            state.serialize()
        ),
    ],
    ids=["clone", "deepcopy", "pickle", "serialize"],
)
def test_a_copy_made_in_mid_build_goes_on_alone(clone):
    state = mid_build(before_a_build())
    twin, before, rng = clone(state), seen_by(state, state.current_player()), Random(0)
    while not twin.is_terminal():
        twin.apply_action(random_step(twin, rng))
    assert seen_by(state, state.current_player()) == before
    assert seen_by(twin, 0) == seen_by(list(states(state))[-1], 0)


def stored(name):
    return json.loads((DATA / "formats" / name).read_text("utf-8"))


SAMPLES = {
    f"{version}-{moment}": sample
    for version in (1, 2)
    for moment, sample in stored(f"openspiel-{version}.json").items()
}


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_a_stored_state_loads_with_its_own_edition(sample):
    game, whole = pyspiel.deserialize_game_and_state(sample["serialized"])
    assert game.get_parameters()["edition"] == "provisional-1"
    alone = load(3).deserialize_state(sample["serialized"].partition("[State]\n")[2].strip())
    again = load(3).deserialize_state(alone.serialize())
    wanted = replayed(game, sample["history"])
    for state in (whole, alone, again):
        assert (state.history(), seen_by(state, 1)) == (wanted.history(), seen_by(wanted, 1))
        for seat in range(3):
            guess = state.resample_from_infostate(seat, Random(0).random)
            assert guess.view(seat) == wanted.view(seat)
        assert list(states(state))[-1].view(0) == list(states(wanted))[-1].view(0)


def test_a_serialised_state_names_no_class():
    class PlainData(pickle.Unpickler):
        def find_class(self, module, name):
            assert (module, name) == ("builtins", "dict")
            return dict

    state = mid_build(before_a_build())
    pickled = base64.b64decode(state.serialize().partition("__dict__=")[2])
    data = json.loads(json.dumps(PlainData(io.BytesIO(pickled)).load()))
    assert damit.view(damit.from_data(data["_node"]["state"], damit.State), 0) == state.view(0)


def test_a_clone_shares_the_immutable_node():
    state = before_a_build()
    assert vars(state)
    assert all(vars(state.clone())[name] is value for name, value in vars(state).items())


def test_a_refused_action_changes_nothing():
    dealing = replayed(load(), [0, 0])
    playing = replayed(load(), [0, 0, 1, 1, 2])
    for state, action in [(dealing, 0), (dealing, 23), (playing, 1), (playing, 53), (playing, 54)]:
        before = state.history(), str(state)
        with pytest.raises(damit.DamitError):
            state.apply_action(action)
        assert (state.history(), str(state)) == before


def test_the_reinforcement_learning_environment_runs_it():
    world = rl_environment.Environment("python_damit", players=3)
    world.seed(0)
    now = world.reset()
    while not now.last():
        now = world.step(now.observations["legal_actions"][now.current_player()][-1:])
    assert max(now.rewards) > 0
    assert sum(now.rewards) == pytest.approx(0)


class Lead(mcts.RandomRolloutEvaluator):
    """Judges a state by its scores and hands, which is far quicker than playing it out."""

    def evaluate(self, state):
        view = state.view(None)
        worths = [
            score.total + player.hand_size
            for score, player in zip(damit.score(view), view.players, strict=True)
        ]
        return np.tanh(np.array([1, -1]) * (worths[0] - worths[1]) / 20)


def search_bot(game, evaluator, simulations, rng):
    bot = ismcts.ISMCTSBot(game, evaluator, 0.1, simulations, random_state=rng)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
    return bot


def test_is_mcts_beats_the_random_bot():
    game, results = load(), []
    for seed in range(4):
        bot = search_bot(game, Lead(), 20, np.random.RandomState(seed))
        state, rng = game.new_initial_state(), Random(seed)
        while not state.is_terminal():
            searching = state.current_player() == seed % 2
            state.apply_action(bot.step(state) if searching else random_step(state, rng))
        results.append(state.returns()[seed % 2])
    assert results == [1] * 4


def test_is_mcts_with_random_rollouts_repeats_itself_from_a_seed():
    def ending(state):
        rng = np.random.RandomState(0)
        bot = search_bot(state.get_game(), mcts.RandomRolloutEvaluator(1, rng), 8, rng)
        while not state.is_terminal():
            chance = state.is_chance_node()
            state = state.child(state.legal_actions()[0] if chance else bot.step(state))
        return state.history()

    late = list(states(load(4).new_initial_state()))[-20]
    assert ending(late) == ending(late)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.delitem(sys.modules, "damit.envs.openspiel")
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(ImportError, match=r'pip install "\.\[openspiel\]"'):
        importlib.import_module("damit.envs.openspiel")
