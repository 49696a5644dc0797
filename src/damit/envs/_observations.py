"""What agents are told: a view or a state as a row of numbers, and the rewards.

The layout is the same for every edition and number of players.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from types import MappingProxyType
from typing import NamedTuple, SupportsIndex

from damit import Card, Player, PlayerView, State, View, winners

from .._model.constants import (
    MOST_CARDS,
    MOST_IN_A_DAM,
    MOST_IN_A_STACK,
    MOST_PLAYERS,
    MOST_POINTS,
    MOST_STACKS,
    MOST_STONES,
    ROW_SIZE,
)
from .._model.reading import at, instance
from .._model.state import Table
from ._steps import COSTS, FIRST_COST, Steps, build_so_far, read_steps

CARDS = tuple(Card)
CARD_NUMBER = {card: number for number, card in enumerate(CARDS)}


class Field(NamedTuple):
    name: str
    size: int
    most: int  # in any edition
    meaning: str


_KINDS = len(CARDS)
_ALL_STONES = MOST_PLAYERS * MOST_STONES
_ALL_POINTS = MOST_STACKS * MOST_IN_A_STACK * MOST_POINTS

FIELDS = (
    Field("seated", MOST_PLAYERS, 1, "by player: 1 if the game has this player"),
    Field("to_move", MOST_PLAYERS, 1, "by player: 1 for the one to move"),
    Field("hand_size", MOST_PLAYERS, MOST_CARDS, "by player: cards in hand"),
    Field("stones", MOST_PLAYERS, _ALL_STONES, "by player: stones held"),
    Field("garbage", MOST_PLAYERS, MOST_CARDS, "by player: garbage cards in the scoring pile"),
    Field("dam_points", MOST_PLAYERS, _ALL_POINTS, "by player: points of the dams built"),
    Field("hand", _KINDS, MOST_CARDS, "by card: copies in the viewer's hand"),
    Field("discard", _KINDS, MOST_CARDS, "by card: copies discarded"),
    Field("river", (ROW_SIZE + 1) * _KINDS, 1, "by position, then by card: 1 for the card there"),
    Field("row_stones", ROW_SIZE, _ALL_STONES, "by position: stones on the card"),
    Field("pile_size", 1, MOST_CARDS, "cards in the pile"),
    Field("stack_size", len(COSTS), MOST_IN_A_STACK, "by cost: dam cards left"),
    Field("stack_points", len(COSTS), MOST_POINTS, "by cost: points of the top dam card"),
    Field("build_cost", len(COSTS), 1, "by cost: 1 for the viewer's half-made build"),
    Field(
        "build_cards",
        _KINDS,
        MOST_IN_A_DAM,
        "by card: copies in that build; `hand` still counts them",
    ),
)
SECRET_FIELDS = (
    Field("hands", MOST_PLAYERS * _KINDS, MOST_CARDS, "by seat, then by card: copies in the hand"),
    Field("pile", MOST_CARDS - ROW_SIZE, _KINDS, "from the top: the card's number plus 1, then 0s"),
)
"""What a whole state has after the fields of an observation."""


def layout(fields: tuple[Field, ...]) -> dict[str, slice]:
    ends = accumulate(field.size for field in fields)
    return {each.name: slice(end - each.size, end) for each, end in zip(fields, ends, strict=True)}


OBSERVATION_LAYOUT: Mapping[str, slice] = MappingProxyType(layout(FIELDS))
"""Where each part of an observation lies."""

SIZE = sum(field.size for field in FIELDS)
_START = {name: where.start for name, where in OBSERVATION_LAYOUT.items()}


def encode_view(view: View, steps: Iterable[SupportsIndex] = ()) -> list[int]:
    """The observation of a view.

    Args:
        view: Any seat's view. Only that seat's hand is shown, even if the view has open hands.
        steps: The mover's half-made build. It shows only if the viewer is the mover.

    Returns:
        Counts, laid out as `OBSERVATION_LAYOUT` says. The players are listed from the viewer on,
        or from seat 0 for a spectator.

    Raises:
        InvalidDataError: `view` is not a `View`, or `steps` is not well-formed.

    >>> from damit import envs
    >>> view = damit.view(damit.arrange(hands=[["A1", "B2", "C"], ["O3"]]), 1)
    >>> envs.encode_view(view)[envs.OBSERVATION_LAYOUT["hand_size"]]
    [1, 3, 0, 0]
    """
    at("view", instance(View), view)
    begun = read_steps(steps)
    return observation(view, view.seat, begun if view.seat == view.to_move else ())


def observation(table: Table, viewer: int | None, steps: Steps) -> list[int]:
    """A seat's numbers, with this half-made build. Of a state, it reads what the seat sees."""
    numbers = [0] * SIZE
    players: Sequence[Player | PlayerView] = table.players
    for seat, player in enumerate(players):
        place = (seat - (viewer or 0)) % len(players)
        held = len(player.hand) if isinstance(player, Player) else player.hand_size
        numbers[_START["seated"] + place] = 1
        numbers[_START["to_move"] + place] = int(seat == table.to_move)
        numbers[_START["hand_size"] + place] = held
        numbers[_START["stones"] + place] = player.stones
        numbers[_START["garbage"] + place] = player.garbage
        numbers[_START["dam_points"] + place] = sum([dam.points for dam in player.dams])
    if viewer is not None:
        _count(players[viewer].hand or (), numbers, _START["hand"])
    _count(table.discard, numbers, _START["discard"])
    for position, slot in enumerate(table.row):
        numbers[_START["river"] + position * _KINDS + CARD_NUMBER[slot.card]] = 1
        numbers[_START["row_stones"] + position] = slot.stones
    if top := table.pile_top:
        numbers[_START["river"] + ROW_SIZE * _KINDS + CARD_NUMBER[top]] = 1
    numbers[_START["pile_size"]] = table.pile_size
    for stack in table.stacks:
        if stack.points:
            numbers[_START["stack_size"] + stack.cost - 1] = len(stack.points)
            numbers[_START["stack_points"] + stack.cost - 1] = stack.points[0]
    if steps and steps[0] >= FIRST_COST:
        cost, cards = build_so_far(steps)
        numbers[_START["build_cost"] + cost - 1] = 1
        _count(cards, numbers, _START["build_cards"])
    return numbers


def _count(cards: Iterable[Card], numbers: list[int], start: int) -> None:
    for card in cards:
        numbers[start + CARD_NUMBER[card]] += 1


def whole_state(state: State, steps: Steps) -> list[int]:
    """A spectator's observation with the half-made build, and then every secret."""
    hands, pile = ([0] * field.size for field in SECRET_FIELDS)
    for seat, player in enumerate(state.players):
        _count(player.hand, hands, seat * _KINDS)
    pile[: state.pile_size] = [CARD_NUMBER[card] + 1 for card in state.pile]
    return observation(state, None, steps) + hands + pile


def rewards(state: State) -> list[float]:
    """Nothing until the end. Then 1 for a sole winner, and the rewards add up to 0."""
    players, won = len(state.players), winners(state)
    if not won:
        return [0.0] * players
    shares = [1 / len(won) if seat in won else 0 for seat in range(players)]  # score.shared
    return [(share * players - 1) / (players - 1) for share in shares]
