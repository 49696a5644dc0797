"""The game behind the PettingZoo environment, in its "agent environment cycle" interface."""

import warnings
from collections.abc import Mapping
from functools import partial
from random import Random, SystemRandom
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

import damit
from damit import render

from .._api.arguments import read_seed
from .._model.reading import at, instance, invalid
from .._rules import turn
from .._rules.ending import is_over
from . import ENCODING_VERSION, _spaces
from ._masks import add_step, next_steps
from ._observations import SIZE, STATE_SIZE, write_heaps, write_state, write_the_rest
from ._rewards import rewards
from ._steps import ACTION_NAMES, Steps, finished_action, read_index

_STEPS = len(ACTION_NAMES)


class Game(AECEnv):  # type: ignore[misc]  # PettingZoo is untyped
    metadata = {  # noqa: RUF012  (wrappers replace it on the instance)
        "name": f"damit_v{ENCODING_VERSION}",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, players: SupportsIndex, edition: damit.Edition, render_mode: str | None
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise invalid('expected "ansi", "human" or None', "render_mode")
        self.render_mode = render_mode
        self._edition = edition
        self._state = damit.new_game(players, seed=0, edition=edition)  # until the first reset
        self._heaps = _heaps_of(self._state)  # the part of every observation that seldom changes
        self._steps: Steps = ()  # the mover's half-made build
        self._legal: Steps = ()  # what may follow it
        self._seeds: Random | None = None  # None until seeded, or copies would all deal alike
        self.possible_agents = [f"player_{seat}" for seat in range(len(self._state.players))]
        # A space carries a random generator, so each agent has its own.
        agents = self.possible_agents
        self.observation_spaces = {agent: _spaces.observation_space() for agent in agents}
        self.action_spaces = {agent: _spaces.Discrete(_STEPS) for agent in agents}
        self.state_space = _spaces.state_space()
        self._tie_spaces()

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        self.__dict__.update(attributes)
        self._tie_spaces()

    def _tie_spaces(self) -> None:
        for seat, agent in enumerate(self.possible_agents):
            self.action_spaces[agent].present_mask = partial(self._mask, seat)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        self._seat(agent)
        return self.action_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        """Start from `options["state"]`, or else deal as `new_game` does from the seed.

        The seed also decides the unseeded games after this one.
        """
        start = options.get("state") if isinstance(options, Mapping) else None
        if start is not None:
            start = at("options.state", self._read_start, start)
        if seed is not None:
            self._seeds = Random(at("seed", read_seed, seed))
        if start is None:
            deal = (self._seeds or SystemRandom()).getrandbits(128) if seed is None else seed
            start = damit.new_game(self.max_num_agents, seed=deal, edition=self._edition)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None  # left by an episode whose agents did not all retire
        self._move_to(start)

    def step(self, action: SupportsIndex | None) -> None:
        """Take one step. One that the mask leaves out raises an error, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            if action is not None:
                raise invalid("the game is over, so each agent steps with None", "action")
            self._was_dead_step(action)
            return
        step = read_index(action, _STEPS, "action")
        if step in self._legal:
            steps = (*self._steps, step)
        else:
            steps = add_step(self._state, self._steps, step)  # raises the refusal
        finished = finished_action(steps)
        if finished is None:
            self._steps, self._legal = steps, next_steps(self._state, steps)
        else:
            self._move_to(turn.apply(self._state, finished))

    def _move_to(self, state: damit.State) -> None:
        if state.discard is not self._state.discard or state.stacks is not self._state.stacks:
            self._heaps = _heaps_of(state)
        self._state, self._steps = state, ()
        self.agent_selection = self.possible_agents[state.to_move]
        if is_over(state):
            self._legal = ()
            self.rewards = dict(zip(self.agents, rewards(state), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self._legal = next_steps(state, ())
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> damit.View:
        return damit.view(self._state, self._seat(agent))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self._seat(agent)
        observation = self._heaps.copy()
        write_the_rest(_cells(observation), self._state, seat, self._steps)
        return {"observation": observation, "action_mask": self._mask(seat)}

    def state(self) -> NDArray[np.float32]:
        """The whole game as numbers, secrets included."""
        numbers = np.zeros(STATE_SIZE, np.float32)
        write_state(_cells(numbers), self._state, self._steps)
        return numbers

    def _mask(self, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(_STEPS, np.int8)
        if seat == self._state.to_move:
            cells = _cells(mask)
            for step in self._legal:
                cells[step] = 1
        return mask

    def render(self) -> str | None:
        """The view of the agent to move, as text: returned if "ansi", printed if "human"."""
        text = render.text(damit.view(self._state, self._state.to_move))
        if self.render_mode == "ansi":
            return text
        if self.render_mode == "human":
            print(text)
        else:
            warnings.warn("render() does nothing without a render_mode", stacklevel=2)
        return None

    def close(self) -> None:
        """Nothing is held open, but PettingZoo wants this of whatever renders."""

    def _seat(self, agent: str) -> int:
        try:
            return self.possible_agents.index(agent)
        except ValueError:
            raise invalid(f"expected one of {', '.join(self.possible_agents)}", "agent") from None

    def _read_start(self, value: object) -> damit.State:
        state = instance(damit.State)(value)
        if len(state.players) != self.max_num_agents:
            raise invalid(
                f"it has {len(state.players)} players, and the environment has"
                f" {self.max_num_agents}"
            )
        if is_over(state):
            raise invalid("this game is over")
        return state


def _heaps_of(state: damit.State) -> NDArray[np.float32]:
    numbers = np.zeros(SIZE, np.float32)
    write_heaps(_cells(numbers), state)
    return numbers


def _cells(array: NDArray[Any]) -> Any:
    """The array's memory, whose items are several times quicker to set than the array's own."""
    return array.data
