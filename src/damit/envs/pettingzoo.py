"""Dam it! as a PettingZoo environment. It needs the extra `pettingzoo`."""

import warnings
from random import Random
from typing import Any, Literal, SupportsIndex

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ImportError(
        f'{__name__} needs an extra: in a clone of damit, run pip install ".[pettingzoo]"'
    ) from error

import damit
from damit import render

from . import ENCODING_VERSION
from ._actions import ACTION_NAMES, Steps, add_step, finished_action, next_steps
from ._arguments import bad_argument
from ._observations import FIELDS, encode_view
from ._rewards import rewards

__all__ = ["env"]


def env(
    *,
    players: SupportsIndex = 2,
    edition: damit.Edition = damit.PROVISIONAL,
    render_mode: Literal["ansi", "human"] | None = None,
) -> AECEnv:
    """An environment in which `player_0`, `player_1`, ... act in turn.

    The numbers of the default edition are provisional: they are not the publisher's.
    """
    return OrderEnforcingWrapper(_Env(players, edition, render_mode))


class _Env(AECEnv):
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
            raise bad_argument("render_mode", 'expected "ansi", "human" or None')
        self.render_mode = render_mode
        self._state = damit.new_game(players, seed=0, edition=edition)  # until the first reset
        self._steps: Steps = ()
        self._seeds = Random()
        self.possible_agents = [f"player_{seat}" for seat in range(len(self._state.players))]
        # A space carries a random generator, so each agent has its own.
        self.observation_spaces = {agent: _observation_space() for agent in self.possible_agents}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(ACTION_NAMES)) for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._read_agent(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._read_agent(agent)]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        """Deal as `new_game` does from this seed, which also decides the unseeded games after."""
        deal = self._seeds.getrandbits(128) if seed is None else seed
        self._state = damit.new_game(self.max_num_agents, seed=deal, edition=self._state.edition)
        if seed is not None:
            self._seeds.seed(str(seed))
        self._steps = ()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self._state.to_move]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None  # left by an episode whose agents did not all retire
        if self.render_mode == "human":
            self.render()

    def step(self, action: SupportsIndex | None) -> None:
        """Take one step. One that the mask leaves out raises an error, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            if action is not None:
                raise bad_argument("action", "the game is over, so each agent steps with None")
            self._was_dead_step(action)
            return
        self._steps = add_step(self._state, self._steps, action)
        finished = finished_action(self._steps)
        if finished is None:
            return
        self._state, self._steps = damit.apply(self._state, finished), ()
        self.agent_selection = self.possible_agents[self._state.to_move]
        if damit.is_over(self._state):
            self.rewards = dict(zip(self.agents, rewards(self._state), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> damit.View:
        """What an agent sees, for a damit bot or a picture."""
        return damit.view(self._state, self.possible_agents.index(self._read_agent(agent)))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view = self.view(agent)
        mask = np.zeros(len(ACTION_NAMES), np.int8)
        mask[list(next_steps(view, self._steps))] = 1
        observation = np.array(encode_view(view, self._steps), np.float32)
        return {"observation": observation, "action_mask": mask}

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

    def _read_agent(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise bad_argument("agent", f"expected one of {', '.join(self.possible_agents)}")
        return agent


def _observation_space() -> spaces.Dict:
    most = np.array([field.most for field in FIELDS for _ in range(field.size)], np.float32)
    return spaces.Dict(
        {
            "observation": spaces.Box(0, most, dtype=np.float32),
            "action_mask": spaces.Box(0, 1, (len(ACTION_NAMES),), np.int8),
        }
    )
