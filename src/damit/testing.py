"""Hypothesis strategies for editions, states and actions, to use in your own tests.

Once this is imported, Hypothesis's `from_type` draws valid values of damit's classes.
"""

from collections.abc import Sequence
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
    Action,
    Build,
    Card,
    Dam,
    Edition,
    Player,
    PlayerView,
    Record,
    Score,
    Slot,
    Stack,
    State,
    Take,
    View,
    addable,
    apply,
    from_data,
    is_over,
    legal_actions,
    new_game,
    score,
    to_data,
    view,
)
from ._model import constants as limits
from ._model.cards import SPECIES
from ._model.edition import DEFAULT_EDITION
from ._model.reading import invalid
from .render import Outcome, describe

__all__ = ["actions", "editions", "states"]

# Not st.text(), whose first use is slow enough to fail Hypothesis's health check.
_IN_A_NAME = "a Z9<&>\"'\\\n\x00\x1b\u00f3\u202e\uffff\U0001f9ab"

_TAKES = st.builds(Take, st.integers(0, limits.ROW_SIZE), st.booleans())
_CARDS = st.lists(st.sampled_from(Card), max_size=limits.MOST_CARDS_NAMED)
_BUILDS = st.builds(Build, st.integers(1, limits.HIGHEST_COST_NAMED), _CARDS)


def editions() -> st.SearchStrategy[Edition]:
    """Valid editions.

    Returns:
        A strategy. Most of its editions are small, so that their games are short. Some reach the
        limits of the format.
    """
    return _editions()


def states(
    *,
    players: int | None = None,
    edition: Edition | st.SearchStrategy[Edition] = DEFAULT_EDITION,
    over: bool | None = None,
) -> st.SearchStrategy[State]:
    """Valid states, which play need not be able to reach. Many are near an ending, or tied.

    Args:
        players: From 2 to 4, or None for any number.
        edition: An edition, or a strategy such as `editions()`. The numbers of the built-in
            editions are provisional, and not the publisher's.
        over: True for finished games only, False for unfinished ones, and None for both.

    Returns:
        A strategy.

    Raises:
        InvalidDataError: `players` or `edition` is outside those limits. It is raised at the
            first draw.
    """
    any_players = st.integers(limits.FEWEST_PLAYERS, limits.MOST_PLAYERS)
    return _states(
        any_players if players is None else st.just(players),
        edition if isinstance(edition, st.SearchStrategy) else st.just(edition),
        st.sampled_from([False, False, False, True]) if over is None else st.just(over),
    )


def actions(
    state_or_view: State | View | None = None, *, legal: bool = False
) -> st.SearchStrategy[Action]:
    """Well-formed actions.

    Args:
        state_or_view: If this is given, most of the actions are legal in it, or narrowly illegal.
        legal: Draw only its legal actions.

    Returns:
        A strategy. With `legal`, it is empty if there is no legal action.

    Raises:
        InvalidDataError: `state_or_view` is of the wrong type, or `legal` is given without it.
    """
    if state_or_view is None:
        if legal:
            raise invalid("legal actions need a state or a view", "state_or_view")
        return _TAKES | _BUILDS
    allowed = legal_actions(state_or_view)
    legal_ones = _one_of(allowed) if allowed else st.nothing()
    return legal_ones if legal else legal_ones | _TAKES | _near_builds(state_or_view) | _BUILDS


@st.composite
def _one_of(draw: st.DrawFn, allowed: Sequence[Action]) -> Action:
    """By index, because there may be too many to list."""
    return allowed[draw(st.integers(0, len(allowed) - 1))]


def _numbers(low: int, usual: int, high: int) -> st.SearchStrategy[int]:
    """From `low` to `high`, and more often than not no higher than `usual`."""
    return st.integers(low, min(usual, high)) | st.integers(low, high)


@st.composite
def _editions(draw: st.DrawFn) -> Edition:
    large = draw(st.sampled_from([False, False, False, True]))
    most_of_a_species = limits.MOST_CARDS // len(SPECIES) if large else 4
    values = st.lists(st.integers(1, limits.HIGHEST_TREE_VALUE), max_size=most_of_a_species)
    trees = {species: draw(values) for species in SPECIES}
    size = sum(map(len, trees.values()))
    collectors = draw(st.integers(0, limits.MOST_CARDS - size if large else 10))
    size += collectors
    fewest_garbage = max(limits.FEWEST_CARDS - size, 0)
    garbage = draw(st.integers(fewest_garbage, limits.MOST_CARDS - size if large else 6))
    costs = st.lists(
        _numbers(1, 6, limits.HIGHEST_COST),
        min_size=1,
        max_size=limits.MOST_STACKS if large else 3,
        unique=True,
    )
    points = st.lists(
        st.integers(0, limits.MOST_POINTS if large else 5),
        min_size=1,
        max_size=limits.MOST_IN_A_STACK if large else 2,
    )
    names = st.lists(st.sampled_from(_IN_A_NAME), max_size=limits.LONGEST_NAME)
    return Edition(
        name="".join(draw(names)) if large else "small",
        trees=trees,
        collectors=collectors,
        garbage=garbage,
        stones=draw(st.integers(0, limits.MOST_STONES if large else 5)),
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
    # Totals are seldom level by chance, so in some finished games all have the same things.
    level = no_pile and not no_dams and draw(st.booleans())
    groups = [from_mover] if level else [[player] for player in from_mover]
    _place_cards(draw, data, groups, edition, no_pile)
    if not level:
        _place_dams(draw, data, no_dams)
        holders = data["row"] + from_mover[::-1]
        total = len(from_mover) * edition.stones
        cuts = sorted(draw(st.integers(0, total)) for _ in holders[1:])
        for holder, (start, stop) in zip(holders, pairwise([0, *cuts, total]), strict=True):
            holder["stones"] = stop - start
    return from_data(data, State)


def _place_cards(
    draw: st.DrawFn, data: dict[str, Any], groups: list[Any], edition: Edition, no_pile: bool
) -> None:
    """The players of one group get the same number of cards, and of garbage."""
    deck = draw(st.permutations(edition.cards))
    for slot in data["row"]:
        slot["card"] = deck.pop()
    in_pile = 0 if no_pile else draw(_numbers(1, 3, len(deck)))
    data["pile"], rest = deck[:in_pile], deck[in_pile:]
    garbage = rest.count(Card.GARBAGE)
    rest = [card for card in rest if card != Card.GARBAGE]
    for group in groups:
        held = draw(_numbers(0, limits.MOST_IN_A_DAM + 1, len(rest) // len(group)))
        kept = draw(st.integers(0, garbage // len(group)))
        for player in group:
            player["hand"], rest = rest[:held], rest[held:]
            player["garbage"], garbage = kept, garbage - kept
    data["discard"] = rest + [Card.GARBAGE] * garbage


def _place_dams(draw: st.DrawFn, data: dict[str, Any], no_dams: bool) -> None:
    stacks = data["stacks"]
    kept = None if no_dams else draw(st.sampled_from(stacks))  # keeps a card, so play goes on
    nearly_all = no_dams or draw(st.sampled_from([False, False, True]))
    for stack in stacks:
        most = len(stack["points"])
        if stack is kept:
            most -= 1
        for _ in range(most if nearly_all else draw(st.integers(0, most))):
            builder = data["players"][draw(st.integers(0, len(data["players"]) - 1))]
            builder["dams"].append({"cost": stack["cost"], "points": stack["points"].pop(0)})


@st.composite
def _near_builds(draw: st.DrawFn, table: State | View) -> Build:
    """Some cards of the hand to move, for one of the stacks."""
    cards = draw(st.permutations(table.players[table.to_move].hand or ()))
    size = draw(st.integers(0, limits.MOST_IN_A_DAM + 2))
    cost = draw(st.sampled_from([stack.cost for stack in table.stacks]))
    if draw(st.booleans()):
        return Build(cost, cards[:size])
    # Cards that go together, and then at most one that does not, so the later checks are reached.
    chosen: list[Card] = []
    left_out: list[Card] = []
    for card in cards[: limits.MOST_CARDS_NAMED]:
        (chosen if card in addable(cards, chosen) else left_out).append(card)
    return Build(cost, (chosen + left_out[-1:])[:size])


@st.composite
def _views(draw: st.DrawFn) -> View:
    state = draw(states())
    return view(state, draw(st.sampled_from([*range(len(state.players)), None])))


@st.composite
def _records(draw: st.DrawFn) -> Record:
    """Some legal actions, so that the record replays."""
    start = state = draw(states())
    played = []
    while not is_over(state) and draw(st.booleans()):
        played.append(draw(actions(state, legal=True)))
        state = apply(state, played[-1])
    return Record(start, played)


@st.composite
def _outcomes(draw: st.DrawFn) -> Outcome:
    state = draw(states(over=False))
    return describe(state, draw(actions(state, legal=True)))


_BY_TYPE: dict[type, st.SearchStrategy[Any]] = {
    Take: _TAKES,
    Build: _BUILDS,
    Edition: editions(),
    State: states(),
    View: _views(),
    Record: _records(),
    Outcome: _outcomes(),
    Slot: states().flatmap(lambda state: st.sampled_from(state.row)),
    Stack: editions().flatmap(lambda edition: st.sampled_from(edition.stacks)),
    Dam: st.builds(Dam, st.integers(1, limits.HIGHEST_COST), st.integers(0, limits.MOST_POINTS)),
    Player: states().flatmap(lambda state: st.sampled_from(state.players)),
    PlayerView: _views().flatmap(lambda seen: st.sampled_from(seen.players)),
    Score: states().flatmap(lambda state: st.sampled_from(score(state))),
}
for _class, _strategy in _BY_TYPE.items():
    st.register_type_strategy(_class, _strategy)
