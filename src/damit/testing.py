"""Hypothesis strategies for editions, states and actions, to use in your own tests."""

from itertools import pairwise
from typing import Any

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise ImportError(
        "damit.testing needs Hypothesis, which comes with the extra 'testing': install damit"
        " again with [testing] after its path or name, as in: pip install '.[testing]'"
    ) from error

from . import (
    PROVISIONAL,
    Action,
    Build,
    Card,
    Edition,
    Fault,
    InvalidDataError,
    Stack,
    State,
    Take,
    View,
    from_data,
    legal_actions,
    new_game,
    to_data,
)

__all__ = ["actions", "editions", "states"]

_SPECIES = sorted({card.species for card in Card if card.species})
# Not st.text(), whose first use is slow enough to fail Hypothesis's health check.
_IN_A_NAME = "a Z9<&>\"'\\\n\x00\x1b\u00f3\u202e\uffff\U0001f9ab"


def editions() -> st.SearchStrategy[Edition]:
    """Valid editions. Most are small, so that their games are short; some reach the limits."""
    return _editions()


def states(
    *,
    players: int | None = None,
    edition: Edition | st.SearchStrategy[Edition] = PROVISIONAL,
    over: bool | None = None,
) -> st.SearchStrategy[State]:
    """Valid states, which play need not be able to reach. Many are close to an ending.

    `players` is 2, 3 or 4, or None for any. `edition` is an edition, or a strategy such as
    `editions()`. `over` asks for finished games only, or for unfinished ones; None gives both.
    """
    return _states(
        st.integers(2, 4) if players is None else st.just(players),
        edition if isinstance(edition, st.SearchStrategy) else st.just(edition),
        st.sampled_from([False, False, False, True]) if over is None else st.just(over),
    )


def actions(
    state_or_view: State | View | None = None, *, legal: bool = False
) -> st.SearchStrategy[Action]:
    """Well-formed actions. Given a position, most of them are legal or narrowly illegal there.

    With `legal`, only the position's legal actions; if it has none, the strategy is empty.
    """
    takes = st.builds(Take, st.integers(0, 4), st.booleans())
    builds = st.builds(Build, st.integers(1, 99), st.lists(st.sampled_from(Card), max_size=20))
    if state_or_view is None:
        if legal:
            raise InvalidDataError(Fault("state_or_view", "legal actions need a state or a view"))
        return takes | builds
    # By index, because there may be too many to list.
    allowed = legal_actions(state_or_view)
    indices = st.integers(0, len(allowed) - 1) if allowed else st.nothing()
    legal_ones = indices.map(lambda index: allowed[index])
    return legal_ones if legal else legal_ones | takes | _near_builds(state_or_view) | builds


def _numbers(low: int, usual: int, high: int) -> st.SearchStrategy[int]:
    """From `low` to `high`, and more often than not no higher than `usual`."""
    return st.integers(low, min(usual, high)) | st.integers(low, high)


@st.composite
def _editions(draw: st.DrawFn) -> Edition:
    large = draw(st.sampled_from([False, False, False, True]))
    values = st.lists(st.integers(1, 3), max_size=40 if large else 4)
    trees = {species: draw(values) for species in _SPECIES}
    size = sum(map(len, trees.values()))
    collectors = draw(st.integers(0, 300 - size if large else 10))
    size += collectors
    garbage = draw(st.integers(max(5 - size, 0), 300 - size if large else 6))
    costs = st.lists(_numbers(1, 6, 21), min_size=1, max_size=9 if large else 3, unique=True)
    points = st.lists(st.integers(0, 999 if large else 5), min_size=1, max_size=20 if large else 2)
    return Edition(
        name="".join(draw(st.lists(st.sampled_from(_IN_A_NAME), max_size=100)))
        if large
        else "small",
        trees=trees,
        collectors=collectors,
        garbage=garbage,
        stones=draw(st.integers(0, 20 if large else 5)),
        stacks=[Stack(cost, tuple(draw(points))) for cost in draw(costs)],
    )


@st.composite
def _states(
    draw: st.DrawFn,
    players: st.SearchStrategy[int],
    editions: st.SearchStrategy[Edition],
    over: st.SearchStrategy[bool],
) -> State:
    edition = draw(editions)
    data = to_data(new_game(draw(players), seed=0, edition=edition))
    mover = data["to_move"] = draw(st.integers(0, len(data["players"]) - 1))
    from_mover = data["players"][mover:] + data["players"][:mover]
    endings = [(True, False), (False, True), (True, True)] if draw(over) else [(False, False)]
    no_pile, no_dams = draw(st.sampled_from(endings))
    _place_cards(draw, data, from_mover, edition, no_pile)
    _place_dams(draw, data, no_dams)

    holders = data["row"] + from_mover[::-1]
    total = len(from_mover) * edition.stones
    cuts = sorted(draw(st.integers(0, total)) for _ in holders[1:])
    for holder, (start, stop) in zip(holders, pairwise([0, *cuts, total]), strict=True):
        holder["stones"] = stop - start
    return from_data(data, State)


def _place_cards(
    draw: st.DrawFn, data: dict[str, Any], players: list[Any], edition: Edition, no_pile: bool
) -> None:
    deck = draw(st.permutations(edition.cards))
    for slot in data["row"]:
        slot["card"] = deck.pop()
    in_pile = 0 if no_pile else draw(_numbers(1, 3, len(deck)))
    data["pile"], rest = deck[:in_pile], deck[in_pile:]
    garbage = rest.count(Card.GARBAGE)
    rest = [card for card in rest if card != Card.GARBAGE]
    for player in players:
        held = draw(_numbers(0, 8, len(rest)))
        player["hand"], rest = rest[:held], rest[held:]
        player["garbage"] = draw(st.integers(0, garbage))
        garbage -= player["garbage"]
    data["discard"] = rest + [Card.GARBAGE] * garbage


def _place_dams(draw: st.DrawFn, data: dict[str, Any], no_dams: bool) -> None:
    stacks = data["stacks"]
    kept = None if no_dams else draw(st.sampled_from(stacks))  # keeps a card, so play goes on
    nearly_all = no_dams or draw(st.sampled_from([False, False, True]))
    for stack in stacks:
        most = len(stack["points"]) - (stack is kept)
        for _ in range(most if nearly_all else draw(st.integers(0, most))):
            builder = data["players"][draw(st.integers(0, len(data["players"]) - 1))]
            builder["dams"].append({"cost": stack["cost"], "points": stack["points"].pop(0)})


@st.composite
def _near_builds(draw: st.DrawFn, table: State | View) -> Build:
    """Some cards of the hand to move, for one of the stacks."""
    cards = draw(st.permutations(table.players[table.to_move].hand or ()))
    if draw(st.booleans()):  # one tree a species, so that the later checks are reached
        cards = list({card.species or index: card for index, card in enumerate(cards)}.values())
    cost = draw(st.sampled_from([stack.cost for stack in table.stacks]))
    return Build(cost, cards[: draw(st.integers(0, 9))])
