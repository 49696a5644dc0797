"""Random playouts and child states, in each library's own idiom.

Each function does a batch of work with the generator given, and returns seconds a step. A step is
a player's action; dealing is timed in every game, and counts as no step.
"""

import subprocess
from pathlib import Path
from time import perf_counter

import chess
import numpy as np
import open_spiel.python.games  # noqa: F401 (registers the games written in Python)
import pyspiel
import rlcard
from pettingzoo.classic import tictactoe_v3

import damit
from damit.envs import pettingzoo
from tests.tools.benchmarks.calls import random_turns, timed_calls

STEPS = 4000  # in a batch, at least
LARGEST = damit.Edition(
    name="300 cards",
    trees=dict.fromkeys("ABEMOPW", (1, 2, 3) * 9),
    collectors=56,
    garbage=55,
    stones=4,
    stacks=[damit.Stack(cost, (cost,) * 14) for cost in (3, 5, 7, 9, 11)],
)


def timed(play_a_game, batch=STEPS):
    steps, start = 0, perf_counter()
    while steps < batch:
        steps += play_a_game()
    return (perf_counter() - start) / steps


def damit_steps(rng, edition=damit.PROVISIONAL_2):
    def game():
        state, steps = damit.new_game(3, seed=rng.getrandbits(64), edition=edition), 0
        while actions := damit.legal_actions(state):
            state = damit.apply(state, rng.choice(actions))
            steps += 1
        return steps

    return timed(game)


def chess_steps(rng):
    def game():
        board, steps = chess.Board(), 0
        while steps < 300 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
            steps += 1
        return steps

    return timed(game)


def openspiel_steps(rng, name):
    loaded = pyspiel.load_game(name)

    def game():
        state, steps = loaded.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                steps += 1
        return steps

    return timed(game)


def uno_steps(rng):
    uno = rlcard.make("uno", config={"seed": rng.getrandbits(31)}).game

    def game():
        uno.init_game()
        steps = 0
        while not uno.is_over():
            uno.step(rng.choice(uno.get_legal_actions()))
            steps += 1
        return steps

    return timed(game)


def pettingzoo_steps(rng, env):
    def game():
        env.reset(seed=rng.getrandbits(31))
        steps = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(int(rng.choice(np.flatnonzero(observation["action_mask"]))))
                steps += 1
        return steps

    return timed(game, STEPS // 4)


def damit_env_steps(rng):
    return pettingzoo_steps(rng, pettingzoo.env(players=3))


def tictactoe_steps(rng):
    return pettingzoo_steps(rng, tictactoe_v3.env())


def javascript_steps(rng):
    start = damit.dumps(damit.PROVISIONAL_2)
    command = ["node", Path(__file__).with_name("playouts.mjs"), start, str(rng.getrandbits(64))]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def damit_children(rng):
    return timed_calls(random_turns(rng, STEPS // 4), damit.apply)


def chess_children(rng):
    pairs = []
    while len(pairs) < STEPS // 4:
        board = chess.Board()
        while board.ply() < 300 and (moves := list(board.legal_moves)):
            pairs.append((board.copy(stack=False), rng.choice(moves)))
            board.push(pairs[-1][1])
    return timed_calls(pairs, lambda board, move: board.copy(stack=False).push(move))
