"""Starting a game: from a shuffled deck, or from a position that is set up by hand."""

from collections.abc import Iterable
from typing import SupportsIndex

from .._model import reading
from .._model.cards import GARBAGE, Card, Cards, read_card, read_cards, sorted_cards
from .._model.constants import MOST_CARDS, MOST_IN_A_STACK, MOST_PLAYERS, MOST_STACKS, ROW_SIZE
from .._model.edition import DEFAULT_EDITION, Edition, Stack
from .._model.reading import Reader, T, at, instance, integer, invalid, list_of, refuse_any, show
from .._model.state import Dam, Player, Slot, State, miscounted
from .._model.value import unchecked
from .._rules.build import stack_costing, win_top_card
from .._rules.setup import deal, shuffled
from .arguments import read_players, read_seed, read_state

Counts = Iterable[SupportsIndex]
Codes = Iterable[Card | str]


def new_game(
    players: SupportsIndex,
    *,
    seed: str | SupportsIndex | None = None,
    deck: Iterable[Card | str] | None = None,
    first: SupportsIndex = 0,
    edition: Edition = DEFAULT_EDITION,
) -> State:
    """A new game, from exactly one of `seed` and `deck`.

    Args:
        players: From 2 to 4.
        seed: Any text, or an integer of up to 4,300 digits, which means its decimal text. The same
            seed gives the same deck in every release, and in every port. So whoever guesses the
            seed knows the deck: for a real game, pass `secrets.token_hex(16)` and keep it secret.
        deck: Every river card of the edition, in the order dealt.
        first: The seat that starts.
        edition: The numbers on the cards. Those of the built-in editions are provisional, and not
            the publisher's.

    Returns:
        The state before the first action.

    Raises:
        InvalidDataError: An argument is outside those limits, or the deck is not the edition's.

    >>> state = damit.new_game(2, seed=42)
    >>> " ".join(slot.card for slot in state.river), state.pile_size
    ('A1 M2 O3 G C', 62)
    """
    seats = at("players", read_players, players)
    first_seat = at("first", integer(0, seats - 1), first)
    at("edition", instance(Edition), edition)
    if (seed is None) == (deck is None):
        raise invalid("give exactly one of seed and deck", "seed")
    if deck is None:
        cards = shuffled(edition.cards, at("seed", read_seed, seed))
    else:
        cards = at("deck", read_cards, deck)
        refuse_any(miscounted(cards, edition.cards, "deck"))
    return deal(edition, seats, first_seat, cards)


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
    edition: Edition = DEFAULT_EDITION,
) -> State:
    """A valid state made from the parts that matter, for tests and puzzles.

    Args:
        players: From 2 to 4.
        to_move: The seat whose turn it is.
        hands: For every seat, its cards. Left out, the hands are empty.
        stones: For every seat, a count. Left out, the stones that are not on the row are shared
            evenly, from seat 0.
        garbage: For every seat, how many garbage cards it has kept.
        built: For every seat, the costs of its dams. They are handed out from the tops of the
            stacks, in seat order.
        row: Up to four cards. Cards that no argument names fill the rest, in ASCII order.
        row_stones: Up to four counts.
        pile: The whole pile, top first; the cards left over are then discards. Left out, the pile
            is the cards left over, in ASCII order.
        edition: The numbers on the cards. Those of the built-in editions are provisional, and not
            the publisher's.

    Returns:
        The state. Play need not be able to reach it.

    Raises:
        InvalidDataError: The parts do not fit together, or need cards that the edition lacks.

    >>> state = damit.arrange(hands=[["B2", "C", "O3"], []], row=["G"], stones=[1, 7])
    >>> damit.why_illegal(state, damit.Take(0, dispose=True)) is None
    True
    """
    seats = at("players", read_players, players)
    mover = at("to_move", integer(0, seats - 1), to_move)
    at("edition", instance(Edition), edition)

    def by_seat(name: str, read: Reader[T], value: object, default: T) -> tuple[T, ...]:
        return (default,) * seats if value is None else at(name, _for_each(seats, read), value)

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
    read_costs = list_of(reading.any_integer, 0, MOST_STACKS * MOST_IN_A_STACK)
    dams, stacks = _hand_out_dams(edition.stacks, by_seat("built", read_costs, built, ()))
    slots = tuple(map(Slot, row_cards, on_row))
    everyone = tuple(map(Player, held, in_hand, dams, scored))
    return State(edition, mover, slots, pile_cards, stacks, discard, everyone)


def with_pile(state: State, cards: Codes) -> State:
    """The same state with its pile in another order, for a search to branch on the next card.

    Args:
        state: Any state.
        cards: The cards of its pile, top first. The top card is face up, so keep it first to leave
            every view as it was.

    Returns:
        A state that differs only in the order of the pile.

    Raises:
        InvalidDataError: The cards are not those of the pile.

    >>> state = damit.arrange(pile=["O1", "G", "C"])
    >>> damit.with_pile(state, ["O1", "C", "G"]).pile
    (Card.O1, Card.COLLECTOR, Card.GARBAGE)
    """
    state = read_state(state)
    pile = at("cards", read_cards, cards)
    if sorted(pile) != sorted(state.pile):
        refuse_any(miscounted(pile, state.pile, "cards", "the pile"))
    return unchecked(
        State,
        edition=state.edition,
        to_move=state.to_move,
        row=state.row,
        pile=pile,
        stacks=state.stacks,
        discard=state.discard,
        players=state.players,
    )


def _for_each(seats: int, read: Reader[T]) -> Reader[tuple[T, ...]]:
    def read_list(value: object) -> tuple[T, ...]:
        items = reading.first_items(value, MOST_PLAYERS + 1)
        if len(items) != seats:
            got = len(items) if len(items) <= MOST_PLAYERS else "more"
            raise invalid(f"expected an item for each seat, as players={seats}, got {got}")
        return list_of(read, seats, seats)(items)

    return read_list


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
    held = at("stones", _for_each(seats, count), stones)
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
            dam, stacks = win_top_card(stacks, cost)
            dams[seat] += (dam,)
    return dams, stacks
