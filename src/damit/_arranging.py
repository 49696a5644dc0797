"""Making a position from the parts that matter."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeVar

from ._actions import ROW_SIZE
from ._building import stack_costing, take_dam
from ._cards import GARBAGE, MOST_CARDS, Card, Cards, read_card, read_cards, sorted_cards
from ._edition import MOST_IN_A_STACK, MOST_STACKS, PROVISIONAL, Edition, Stack
from ._reading import Reader, any_integer, at, instance, integer, invalid, list_of, show
from ._state import Dam, Player, Slot, State, read_players

T = TypeVar("T")
Counts = Iterable[SupportsIndex]
Codes = Iterable[Card | str]


def arrange(
    *,
    players: SupportsIndex = 2,
    to_move: SupportsIndex = 0,
    hands: Iterable[Codes] | None = None,
    stones: Counts | None = None,
    garbage: Counts | None = None,
    built: Iterable[Counts] | None = None,
    row: Codes | None = None,
    row_stones: Counts | None = None,
    pile: Codes | None = None,
    edition: Edition = PROVISIONAL,
) -> State:
    """A valid position, for tests and puzzles.

    `hands`, `stones`, `garbage` (counts) and `built` (costs, handed out from the top in seat
    order) have one item a seat. Cards not named fill the rest of the row and then the pile, in
    ASCII order; but a given `pile` is the whole pile, and the cards left over are discards.
    Without `stones`, those not on the row are shared evenly from seat 0.
    """
    seats = at("players", read_players, players)
    mover = at("to_move", integer(0, seats - 1), to_move)
    at("edition", instance(Edition), edition)

    def by_seat(name: str, read: Reader[T], value: object, default: T) -> tuple[T, ...]:
        return (default,) * seats if value is None else at(name, list_of(read, seats, seats), value)

    box = list(edition.cards)
    no_cards: Cards = ()
    held = by_seat("hands", sorted_cards(), hands, no_cards)
    scored = by_seat("garbage", integer(0, MOST_CARDS), garbage, 0)
    for seat in range(seats):
        if GARBAGE in held[seat]:
            raise invalid("a hand never holds garbage (take.garbage)", f"hands[{seat}]")
        _draw(box, held[seat], f"hands[{seat}]")
        _draw(box, (GARBAGE,) * scored[seat], f"garbage[{seat}]")
    row_cards, pile_cards, discard = _lay_river(box, row, pile)

    on_row, in_hand = _share_stones(seats, edition, row_stones, stones)
    read_costs = list_of(any_integer, 0, MOST_STACKS * MOST_IN_A_STACK)
    dams, stacks = _hand_out_dams(edition.stacks, by_seat("built", read_costs, built, ()))
    slots = tuple(map(Slot, row_cards, on_row))
    everyone = tuple(map(Player, held, in_hand, dams, scored))
    return State(edition, mover, slots, pile_cards, stacks, discard, everyone)


def _draw(box: list[Card], cards: Cards, path: str) -> None:
    for card in cards:
        if card not in box:
            raise invalid(f"this needs more {card} than the edition has", path)
        box.remove(card)


def _lay_river(box: list[Card], row: object, pile: object) -> tuple[Cards, Cards, Cards]:
    """The row, the pile and the discards."""
    in_row = () if row is None else at("row", list_of(read_card, 0, ROW_SIZE), row)
    in_pile = () if pile is None else at("pile", read_cards, pile)
    _draw(box, in_row, "row")
    _draw(box, in_pile, "pile")
    cards = in_row + tuple(box)
    if len(cards) < ROW_SIZE:
        raise invalid(f"only {len(cards)} cards are left for a row of {ROW_SIZE}", "row")
    in_row, rest = cards[:ROW_SIZE], cards[ROW_SIZE:]
    return (in_row, rest, ()) if pile is None else (in_row, in_pile, rest)


def _share_stones(
    seats: int, edition: Edition, row_stones: object, stones: object
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The stones on the row, and those of each seat."""
    total = seats * edition.stones
    count = integer(0, total)
    on_row = () if row_stones is None else at("row_stones", list_of(count, 0, ROW_SIZE), row_stones)
    on_row += (0,) * (ROW_SIZE - len(on_row))
    rest = total - sum(on_row)
    if rest < 0:
        raise invalid(f"these add up to {sum(on_row)}, but the game has {total}", "row_stones")
    if stones is None:
        return on_row, tuple(rest // seats + (seat < rest % seats) for seat in range(seats))
    held = at("stones", list_of(count, seats, seats), stones)
    if sum(held) != rest:
        cause = f"these add up to {sum(held)}, but {rest} of the game's {total} are not on the row"
        raise invalid(cause, "stones")
    return on_row, held


def _hand_out_dams(
    stacks: tuple[Stack, ...], built: tuple[tuple[int, ...], ...]
) -> tuple[list[tuple[Dam, ...]], tuple[Stack, ...]]:
    dams: list[tuple[Dam, ...]] = [()] * len(built)
    for seat, costs in enumerate(built):
        for index, cost in enumerate(costs):
            stack = stack_costing(stacks, cost)
            if stack is None or not stack.points:
                cause = f"no dam card that costs {show(cost)} is left in the stacks"
                raise invalid(cause, f"built[{seat}][{index}]")
            dam, stacks = take_dam(stacks, cost)
            dams[seat] += (dam,)
    return dams, stacks
