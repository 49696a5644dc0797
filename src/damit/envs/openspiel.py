"""Importing this registers the OpenSpiel game `python_damit`. It needs the extra `openspiel`.

The game's parameters are `players`, and `edition`, which is the name of a built-in edition. The
numbers of those editions are provisional, and not the publisher's.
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
from damit import render

from .._api.arguments import read_players
from .._model.constants import FEWEST_PLAYERS, MOST_PLAYERS
from .._model.edition import BUILT_IN, DEFAULT_EDITION
from .._model.reading import at, invalid, show
from ._dealing import RIVER_SIZE, Node
from ._observations import (
    CARD_NUMBER,
    CARDS,
    FIELDS,
    OBSERVATION_LAYOUT,
    SIZE,
    encode_view,
    layout,
    rewards,
)
from ._steps import ACTION_NAMES, next_steps, read_index

__all__: list[str] = []

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_DEFAULTS = {"players": FEWEST_PLAYERS, "edition": DEFAULT_EDITION.name}
_PRIVATE_PARTS = ("hand", "build_cost", "build_cards")

_GAME_TYPE = pyspiel.GameType(
    short_name="python_damit",
    long_name="Dam it! (provisional edition)",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MOST_PLAYERS,
    min_num_players=FEWEST_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class _Game(pyspiel.Game):
    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given = {**_DEFAULTS, **(params or {})}
        players = at("players", read_players, given["players"])
        edition = at("edition", _read_edition, given["edition"])
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTION_NAMES),
            max_chance_outcomes=len(CARDS),
            num_players=players,
            min_utility=-1 / (players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_most_steps(edition),
        )
        super().__init__(_GAME_TYPE, info, {"players": players, "edition": edition.name})

    @property
    def edition(self) -> damit.Edition:
        return BUILT_IN[self.get_parameters()["edition"]]

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(self.edition.cards)

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> "_Observer":
        if isinstance(iig_obs_type, dict):  # given no type, OpenSpiel passes the parameters first
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise invalid("an observation takes no parameters", "params")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise invalid("an observation shows at most one player's hand", "iig_obs_type")
        if not kind.public_info and (
            kind.perfect_recall or kind.private_info == pyspiel.PrivateInfoType.NONE
        ):
            cause = "without what is public, an observation is one player's present hand"
            raise invalid(cause, "iig_obs_type")
        return _Observer(kind)


def _read_edition(name: object) -> damit.Edition:
    if not isinstance(name, str) or name not in BUILT_IN:
        raise invalid(f"expected {' or '.join(BUILT_IN)}, got {show(name)}")
    return BUILT_IN[name]


def _most_steps(edition: damit.Edition) -> int:
    cards = len(edition.cards)
    takes = cards - RIVER_SIZE + 1  # end.river
    dams = sum(len(stack.points) for stack in edition.stacks)
    return takes + 2 * dams + cards - edition.garbage  # a dam is a cost, its cards and a finish


class _State(pyspiel.State):
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._node = Node(game.edition, game.num_players())

    def __setattr__(self, name: str, value: Any) -> None:
        """OpenSpiel serialises a state by pickling its attributes, and sets them to restore it."""
        stored = name == "_node" and isinstance(value, dict)
        super().__setattr__(name, Node.from_data(value) if stored else value)

    def current_player(self) -> int:
        state = self._node.state
        if state is None or self._node.drawing:
            return _CHANCE
        return _TERMINAL if damit.is_over(state) else state.to_move

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def returns(self) -> list[float]:
        state = self._node.state
        return [0.0] * self._node.players if state is None else rewards(state)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards = self._node.undrawn()
        total = cards.total()
        return [(CARD_NUMBER[card], copies / total) for card, copies in cards.items()]

    def _legal_actions(self, player: int) -> list[int]:
        assert self._node.state is not None
        return list(next_steps(self._node.state, self._node.steps))

    def _apply_action(self, action: int) -> None:
        if self._node.drawing:
            self._node = self._node.draw(CARDS[read_index(action, len(CARDS), "action")])
        else:
            self._node = self._node.step(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == _CHANCE:
            return f"card {CARDS[read_index(action, len(CARDS), 'action')]}"
        return ACTION_NAMES[read_index(action, len(ACTION_NAMES), "action")]

    def view(self, player: int | None) -> damit.View | None:
        """What a player sees, for a damit bot or a picture; None during the first deal."""
        state = self._node.state
        return None if state is None else damit.view(state, player)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        """A state that this player cannot tell from this one.

        It needs no randomness: every card was taken face up, and the pile has no order yet.
        Another player's half-made build is taken back.
        """
        hidden = self._node.steps_hidden_from(read_index(player, self._node.players, "player"))
        state: _State = self.get_game().new_initial_state() if hidden else self.clone()
        if hidden:
            state._node = Node(self._node.edition, self._node.players)  # a restored one has its own
            for action in self.history()[: -len(hidden)]:
                state.apply_action(action)
        return state

    def __str__(self) -> str:
        node = self._node
        if node.state is None:
            return " ".join(["dealing", *node.dealt])
        picture = render.text(damit.view(node.state, None, open_hands=True))
        return "\n".join([picture, *(ACTION_NAMES[step] for step in node.steps)])


class _Observer:
    """With perfect recall, the information state, which is only a string. Without, the view.

    It shows what is public, or what is one player's own, or both.
    """

    def __init__(self, kind: pyspiel.IIGObservationType) -> None:
        self._recall, self._public = kind.perfect_recall, kind.public_info
        self._private = kind.private_info != pyspiel.PrivateInfoType.NONE
        fields = tuple(field for field in FIELDS if self._public or field.name in _PRIVATE_PARTS)
        parts = [range(SIZE)[OBSERVATION_LAYOUT[field.name]] for field in fields]
        self._picked = [index for part in parts for index in part]
        self._numbers = np.zeros(len(self._picked), np.float32)
        self.tensor = None if self._recall else self._numbers
        named = {name: self._numbers[where] for name, where in layout(fields).items()}
        self.dict = {} if self._recall else named

    def set_from(self, state: _State, player: int) -> None:
        view = state.view(player if self._private else None)
        if view is None:
            self._numbers[:] = 0
            return
        numbers = encode_view(view, state._node.steps)
        self._numbers[:] = numbers if self._public else [numbers[each] for each in self._picked]

    def string_from(self, state: _State, player: int) -> str:
        node, seat = state._node, player if self._private else None
        if self._recall:
            seen = ("spectator" if seat is None else f"seat {seat}") + node.events
        elif (view := state.view(seat)) is None:
            seen = "dealing" if self._public else "hand:"
        else:
            seen = render.text(view) if self._public else " ".join(["hand:", *view.hand])
        steps = node.own_steps(seat)
        return f"{seen}\nbegun: {steps}" if steps else seen


pyspiel.register_game(_GAME_TYPE, _Game)
