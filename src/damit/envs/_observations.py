"""A view as a row of numbers, laid out alike for every edition and number of players."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import NamedTuple, SupportsIndex

from damit import Card, View

from ._actions import COSTS, FIRST_COST, build_so_far, read_steps
from ._arguments import bad_argument

CARDS = tuple(Card)
CARD_NUMBER = {card: number for number, card in enumerate(CARDS)}
SEATS = 4


class Field(NamedTuple):
    name: str
    size: int
    most: int  # in any edition
    meaning: str


FIELDS = (
    Field("seated", SEATS, 1, "by player: 1 if the game has this player"),
    Field("to_move", SEATS, 1, "by player: 1 for the one to move"),
    Field("hand_size", SEATS, 300, "by player: cards in hand"),
    Field("stones", SEATS, 80, "by player: stones held"),
    Field("garbage", SEATS, 300, "by player: garbage cards in the scoring pile"),
    Field("dam_points", SEATS, 9 * 20 * 999, "by player: points of the dams built"),
    Field("hand", len(CARDS), 300, "by card: copies in the viewer's hand"),
    Field("discard", len(CARDS), 300, "by card: copies discarded"),
    Field("river", 5 * len(CARDS), 1, "by position, then by card: 1 for the card there"),
    Field("row_stones", 4, 80, "by position: stones on the card"),
    Field("pile_size", 1, 300, "cards in the pile"),
    Field("stack_size", len(COSTS), 20, "by cost: dam cards left"),
    Field("stack_points", len(COSTS), 999, "by cost: points of the top dam card"),
    Field("build_cost", len(COSTS), 1, "by cost: 1 for the viewer's half-made build"),
    Field("build_cards", len(CARDS), 7, "by card: copies in that build; `hand` still counts them"),
)
SIZE = sum(field.size for field in FIELDS)

OBSERVATION_LAYOUT: Mapping[str, slice] = MappingProxyType(
    {
        field.name: slice(end - field.size, end)
        for field, end in zip(FIELDS, accumulate(field.size for field in FIELDS), strict=True)
    }
)
"""Where each part of an observation lies."""


def encode_view(view: View, steps: Iterable[SupportsIndex] = ()) -> list[int]:
    """The observation of a view. Players are listed from the viewer on, or from seat 0.

    `steps` is the mover's half-made build. It shows only if the viewer is the mover.
    """
    if not isinstance(view, View):
        raise bad_argument("view", f"expected a damit.View, got {type(view).__name__}")
    begun = read_steps(steps)
    numbers = [0] * SIZE

    def add(name: str, index: int, amount: int = 1) -> None:
        numbers[OBSERVATION_LAYOUT[name].start + index] += amount

    for seat, player in enumerate(view.players):
        place = (seat - (view.seat or 0)) % len(view.players)
        add("seated", place)
        add("to_move", place, seat == view.to_move)
        add("hand_size", place, player.hand_size)
        add("stones", place, player.stones)
        add("garbage", place, player.garbage)
        add("dam_points", place, sum(dam.points for dam in player.dams))
    for card in view.hand:
        add("hand", CARD_NUMBER[card])
    for card in view.discard:
        add("discard", CARD_NUMBER[card])
    for position, slot in enumerate(view.river):
        add("river", position * len(CARDS) + CARD_NUMBER[slot.card])
    for position, slot in enumerate(view.row):
        add("row_stones", position, slot.stones)
    add("pile_size", 0, view.pile_size)
    for stack in view.stacks:
        if stack.points:
            add("stack_size", COSTS.index(stack.cost), len(stack.points))
            add("stack_points", COSTS.index(stack.cost), stack.points[0])
    if view.seat == view.to_move and begun and begun[0] >= FIRST_COST:
        cost, cards = build_so_far(begun)
        add("build_cost", COSTS.index(cost))
        for card in cards:
            add("build_cards", CARD_NUMBER[card])
    return numbers
