"""A view or a state as a row of numbers, laid out alike for every edition and number of players."""

from collections.abc import Iterable, Mapping, MutableSequence, Sequence
from itertools import accumulate
from types import MappingProxyType
from typing import NamedTuple, SupportsIndex

from damit import Card, Player, PlayerView, State, View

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
STATE_SIZE = SIZE + sum(field.size for field in SECRET_FIELDS)

_START = {name: where.start for name, where in layout(FIELDS + SECRET_FIELDS).items()}
_SEATED, _TO_MOVE, _HAND_SIZE = _START["seated"], _START["to_move"], _START["hand_size"]
_STONES, _GARBAGE, _DAM_POINTS = _START["stones"], _START["garbage"], _START["dam_points"]
_HAND, _DISCARD, _RIVER = _START["hand"], _START["discard"], _START["river"]
_ROW_STONES, _PILE_SIZE = _START["row_stones"], _START["pile_size"]
_STACK_SIZE, _STACK_POINTS = _START["stack_size"], _START["stack_points"]
_BUILD_COST, _BUILD_CARDS = _START["build_cost"], _START["build_cards"]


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
    numbers = [0] * SIZE
    write_heaps(numbers, view)
    write_the_rest(numbers, view, view.seat, read_steps(steps))
    return numbers


def write_heaps(numbers: MutableSequence[int], table: Table) -> None:
    """Write the discards and the stacks over zeros. Most steps leave them as they were."""
    for card in table.discard:
        numbers[_DISCARD + CARD_NUMBER[card]] += 1
    for stack in table.stacks:
        if stack.points:
            numbers[_STACK_SIZE + stack.cost - 1] = len(stack.points)
            numbers[_STACK_POINTS + stack.cost - 1] = stack.points[0]


def write_the_rest(
    numbers: MutableSequence[int], table: Table, viewer: int | None, steps: Steps
) -> None:
    """Complete a seat's observation. Given a state, this reads only what that seat sees."""
    players: Sequence[Player | PlayerView] = table.players
    first, seats = viewer or 0, len(players)
    for seat, player in enumerate(players):
        place = (seat - first) % seats
        numbers[_SEATED + place] = 1
        held = len(player.hand) if isinstance(player, Player) else player.hand_size
        numbers[_HAND_SIZE + place] = held
        numbers[_STONES + place] = player.stones
        numbers[_GARBAGE + place] = player.garbage
        points = 0
        for dam in player.dams:
            points += dam.points
        numbers[_DAM_POINTS + place] = points
    numbers[_TO_MOVE + (table.to_move - first) % seats] = 1
    if viewer is not None:
        for card in players[viewer].hand or ():
            numbers[_HAND + CARD_NUMBER[card]] += 1
    for position, slot in enumerate(table.row):
        numbers[_RIVER + position * _KINDS + CARD_NUMBER[slot.card]] = 1
        numbers[_ROW_STONES + position] = slot.stones
    if top := table.pile_top:
        numbers[_RIVER + ROW_SIZE * _KINDS + CARD_NUMBER[top]] = 1
    numbers[_PILE_SIZE] = table.pile_size
    if steps and viewer == table.to_move:
        _write_build(numbers, steps)


def write_state(numbers: MutableSequence[int], state: State, steps: Steps) -> None:
    """Write a spectator's observation over zeros, with the half-made build and every secret."""
    write_heaps(numbers, state)
    write_the_rest(numbers, state, None, ())
    if steps:
        _write_build(numbers, steps)
    for seat, player in enumerate(state.players):
        for card in player.hand:
            numbers[_START["hands"] + seat * _KINDS + CARD_NUMBER[card]] += 1
    for index, card in enumerate(state.pile, _START["pile"]):
        numbers[index] = CARD_NUMBER[card] + 1


def _write_build(numbers: MutableSequence[int], steps: Steps) -> None:
    if steps[0] >= FIRST_COST:
        cost, cards = build_so_far(steps)
        numbers[_BUILD_COST + cost - 1] = 1
        for card in cards:
            numbers[_BUILD_CARDS + CARD_NUMBER[card]] += 1
