"""Dam it! as a PettingZoo environment. It needs the extra `pettingzoo`."""

from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

try:
    from pettingzoo import utils

    from ._aec import Game
except ModuleNotFoundError as error:
    raise ImportError(
        f'{__name__} needs an extra: in a clone of damit, run pip install ".[pettingzoo]"'
    ) from error

import damit

__all__ = ["Environment", "env"]


class _Forwarded:
    """An attribute of the wrapped game. A wrapper's `__getattr__` finds it too, but slowly."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, wrapper: Any, owner: type) -> Any:
        return self if wrapper is None else getattr(wrapper.env, self._name)


class Environment(utils.OrderEnforcingWrapper):
    """A PettingZoo `AECEnv` with one more method, `view`. Get one from `env`."""

    env: Game
    if not TYPE_CHECKING:
        agents = _Forwarded()
        agent_selection = _Forwarded()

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

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """What the selected agent is told, as in any `AECEnv`.

        Args:
            observe: Whether to make the observation.

        Returns:
            Its observation or None, its reward, whether it is terminated, whether it is truncated,
            and its info.

        Raises:
            AttributeError: There has been no `reset`.
        """
        last = self.env.last if self._has_reset else super().last
        return last(observe)  # type: ignore[no-any-return]

    def __str__(self) -> str:
        return str(self.env)


def env(
    *,
    players: SupportsIndex = 2,
    edition: damit.Edition = damit.PROVISIONAL,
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
    >>> game = env(edition=damit.PROVISIONAL_2)
    >>> game.reset(seed=42)
    >>> game.step(4)  # take 2
    >>> game.agent_selection, game.view("player_0").hand
    ('player_1', (Card.O3,))
    """
    return Environment(Game(players, edition, render_mode))
