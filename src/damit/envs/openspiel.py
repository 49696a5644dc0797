"""Importing this registers the OpenSpiel game `python_damit`. It needs the extra `openspiel`.

The game uses the default edition, whose numbers are provisional: they are not the publisher's.
"""

from collections.abc import Callable, Mapping
from typing import Any

try:
    import numpy as np
    import pyspiel
except ModuleNotFoundError as error:
    raise ImportError(
        f'{__name__} needs an extra: in a clone of damit, run pip install ".[openspiel]"'
    ) from error

import damit
from damit import PROVISIONAL, render

from ._actions import ACTION_NAMES, next_steps
from ._arguments import bad_argument, read_index
from ._dealing import RIVER_SIZE, Table
from ._observations import CARD_NUMBER, CARDS, OBSERVATION_LAYOUT, SIZE, encode_view
from ._rewards import rewards

__all__: list[str] = []

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_MOST_STEPS = (
    (len(PROVISIONAL.cards) - RIVER_SIZE + 1)  # the takes (end.river)
    + 2 * sum(len(stack.points) for stack in PROVISIONAL.stacks)  # a cost and a finish for each dam
    + (len(PROVISIONAL.cards) - PROVISIONAL.garbage)  # the cards played
)

_GAME_TYPE = pyspiel.GameType(
    short_name="python_damit",
    long_name="Dam it! (provisional edition)",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=4,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"players": 2},
)


class _Game(pyspiel.Game):
    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        players = len(damit.new_game((params or {}).get("players", 2), seed=0).players)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTION_NAMES),
            max_chance_outcomes=len(CARDS),
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_MOST_STEPS,
        )
        super().__init__(_GAME_TYPE, info, {"players": players})

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(PROVISIONAL.cards)

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> "_Observer":
        if isinstance(iig_obs_type, dict):  # given no type, OpenSpiel passes the parameters first
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise bad_argument("params", "an observation takes no parameters")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise bad_argument(
                "iig_obs_type", "expected what is public, alone or with one player's own"
            )
        return _Observer(kind.perfect_recall, kind.private_info != pyspiel.PrivateInfoType.NONE)


class _State(pyspiel.State):
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._table = Table(game.num_players())

    def current_player(self) -> int:
        state = self._table.state
        if state is None or self._table.drawing:
            return _CHANCE
        return _TERMINAL if damit.is_over(state) else state.to_move

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def returns(self) -> list[float]:
        state = self._table.state
        return [0.0] * self._table.players if state is None else rewards(state)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards = self._table.undrawn()
        total = cards.total()
        return [(CARD_NUMBER[card], copies / total) for card, copies in cards.items()]

    def _legal_actions(self, player: int) -> list[int]:
        assert self._table.state is not None
        return list(next_steps(self._table.state, self._table.steps))

    def _apply_action(self, action: int) -> None:
        if self._table.drawing:
            self._table = self._table.draw(CARDS[read_index(action, len(CARDS), "action")])
        else:
            self._table = self._table.step(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"card {CARDS[read_index(action, len(CARDS), 'action')]}"
        return ACTION_NAMES[read_index(action, len(ACTION_NAMES), "action")]

    def view(self, player: int | None) -> damit.View | None:
        """What a player sees, for a damit bot or a picture; None during the first deal."""
        state = self._table.state
        return None if state is None else damit.view(state, player)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """A state that this player cannot tell from this one.

        It needs no randomness: every card was taken face up, and the pile has no order yet.
        Another player's half-made build is taken back.
        """
        hidden = self._table.steps_hidden_from(read_index(player, self._table.players, "player"))
        state: _State = self.get_game().new_initial_state() if hidden else self.clone()
        if hidden:
            for action in self.history()[: -len(hidden)]:
                state.apply_action(action)
        return state

    def __str__(self) -> str:
        table = self._table
        if table.state is None:
            return " ".join(["dealing", *table.dealt])
        picture = render.text(damit.view(table.state, None, open_hands=True))
        return "\n".join([picture, *(ACTION_NAMES[step] for step in table.steps)])


class _Observer:
    """With `recall`, the information state, which is only a string. Without, the present view."""

    def __init__(self, recall: bool, private: bool) -> None:
        self._recall, self._private = recall, private
        self._numbers = np.zeros(SIZE, np.float32)
        self.tensor = None if recall else self._numbers
        parts = {name: self._numbers[where] for name, where in OBSERVATION_LAYOUT.items()}
        self.dict = {} if recall else parts

    def set_from(self, state: _State, player: int) -> None:
        view = state.view(player if self._private else None)
        self._numbers[:] = 0 if view is None else encode_view(view, state._table.steps)

    def string_from(self, state: _State, player: int) -> str:
        table, seat = state._table, player if self._private else None
        if self._recall:
            seen = ("spectator" if seat is None else f"seat {seat}") + table.events
        else:
            view = state.view(seat)
            seen = "dealing" if view is None else render.text(view)
        steps = table.own_steps(seat)
        return f"{seen}\nbegun: {steps}" if steps else seen


pyspiel.register_game(_GAME_TYPE, _Game)
