"""Dam it! as a PettingZoo environment. It needs the extra `pettingzoo`."""

import warnings
from collections.abc import Callable, Mapping
from functools import partial
from random import Random, SystemRandom
from typing import Any, Literal, SupportsIndex

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv, utils
except ModuleNotFoundError as error:
    raise ImportError(
        f'{__name__} needs an extra: in a clone of damit, run pip install ".[pettingzoo]"'
    ) from error

import damit
from damit import render

from .._api.arguments import read_seed
from .._model.edition import DEFAULT_EDITION
from .._model.reading import at, instance, invalid
from . import ENCODING_VERSION
from ._observations import FIELDS, SECRET_FIELDS, Field, observation, rewards, whole_state
from ._steps import ACTION_NAMES, Steps, add_step, finished_action, next_steps, read_index

__all__ = ["Environment", "env"]

_STEPS = len(ACTION_NAMES)


class Environment(utils.OrderEnforcingWrapper):
    """A PettingZoo `AECEnv` with one more method, `view`. Get one from `env`."""

    env: "_Game"

    def view(self, agent: str) -> damit.View:
        """What an agent sees, for a damit bot or a picture.

        Args:
            agent: Its name, such as `"player_0"`.

        Returns:
            The view of its seat.

        Raises:
            InvalidDataError: The game has no such agent.
        """
        return self.env.view(agent)

    def __str__(self) -> str:
        return str(self.env)


def env(
    *,
    players: SupportsIndex = 2,
    edition: damit.Edition = DEFAULT_EDITION,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Environment:
    """An environment in which `player_0`, `player_1`, ... act in turn.

    Args:
        players: From 2 to 4.
        edition: The numbers on the cards. Those of the built-in editions are provisional, and not
            the publisher's.
        render_mode: With "ansi", `render` returns the mover's view as text. With "human", that
            text is printed after every action.

    Returns:
        The environment. Call `reset` before anything else.

    Raises:
        InvalidDataError: An argument is outside those limits.

    >>> from damit.envs.pettingzoo import env
    >>> game = env()
    >>> game.reset(seed=42)
    >>> game.step(4)  # take 2
    >>> game.agent_selection, game.view("player_0").hand
    ('player_1', (Card.O3,))
    """
    return Environment(_Game(players, edition, render_mode))


class _Game(AECEnv):
    """The game in PettingZoo's "agent environment cycle"."""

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
        self._steps: Steps = ()  # the mover's half-made build
        self._legal: Steps = ()  # what may follow it
        self._seeds: Random | None = None  # None until seeded, or copies would all deal alike
        self.possible_agents = [f"player_{seat}" for seat in range(len(self._state.players))]
        # A space carries a random generator, so each agent has its own.
        agents = self.possible_agents
        self.observation_spaces = {agent: _observation_space() for agent in agents}
        self.action_spaces = {agent: Discrete(_STEPS) for agent in agents}
        self.state_space = _box(FIELDS + SECRET_FIELDS)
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
        if step not in self._legal:
            add_step(self._state, self._steps, step)  # raises the refusal
        steps = (*self._steps, step)
        finished = finished_action(steps)
        if finished is None:
            self._steps, self._legal = steps, next_steps(self._state, steps)
        else:
            self._move_to(damit.apply(self._state, finished))

    def _move_to(self, state: damit.State) -> None:
        self._state, self._steps = state, ()
        self.agent_selection = self.possible_agents[state.to_move]
        if damit.is_over(state):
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
        steps = self._steps if seat == self._state.to_move else ()
        numbers = np.fromiter(observation(self._state, seat, steps), np.float32)
        return {"observation": numbers, "action_mask": self._mask(seat)}

    def state(self) -> NDArray[np.float32]:
        """The whole game as numbers, secrets included."""
        return np.fromiter(whole_state(self._state, self._steps), np.float32)

    def _mask(self, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(_STEPS, np.int8)
        if seat == self._state.to_move:
            mask.put(self._legal, 1)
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
        if damit.is_over(state):
            raise invalid("this game is over")
        return state


class Discrete(spaces.Discrete):  # type: ignore[type-arg,unused-ignore]
    """The action numbers. Given no mask, `sample` uses the agent's own, so its step is legal.

    PettingZoo's `state_test` samples in that way. The class keeps its base's name, because some
    training libraries tell spaces apart by name.
    """

    present_mask: Callable[[], NDArray[np.int8]] | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if probability is not None:  # an argument since Gymnasium 1.1
            return super().sample(mask, probability)
        if mask is None and self.present_mask and (legal := self.present_mask()).any():
            mask = legal
        return super().sample(mask)

    def __getstate__(self) -> dict[str, Any]:
        """A copy of the space alone belongs to no game."""
        return {**vars(self), "present_mask": None}


def _observation_space() -> spaces.Dict:
    mask = spaces.Box(0, 1, (_STEPS,), np.int8)
    return spaces.Dict({"observation": _box(FIELDS), "action_mask": mask})


def _box(fields: tuple[Field, ...]) -> spaces.Box:
    most = np.array([field.most for field in fields for _ in range(field.size)], np.float32)
    return spaces.Box(0, most, dtype=np.float32)
