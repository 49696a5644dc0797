"""Ladders that lead to the limits of the formats, through editions made for the purpose."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from typing import Any

import attrs

import damit
from damit import PROVISIONAL, Build, Card, Edition, Stack, Take

from ..._model import constants
from ..._model.cards import SPECIES
from ..._model.constants import (
    FEWEST_CARDS,
    FEWEST_PLAYERS,
    HIGHEST_TREE_VALUE,
    MOST_CARDS,
    MOST_PLAYERS,
    MOST_POINTS,
)
from ..._model.edition import DEFAULT_EDITION
from ...schemas._protocol import DEEPEST_PERFT, MOST_ACTIONS
from . import ladders, ties
from .ladders import ABOUT, Ladder, played, probes
from .scene import OutOfReachError, RiggedGame, Scene, best_first, edition_tag, paying

_TAG = "limit"
_NO_LIMIT = 10**9


def _edition(name: str = "limit", **changes: Any) -> Edition:
    """That of the shipped vectors, changed. All have one name, which a port must not go by."""
    return attrs.evolve(PROVISIONAL, name=name, **changes)


def _only(**cards: Any) -> Edition:
    return _edition(**dict[str, Any](trees={}, collectors=0, garbage=0) | cards)


def _mixed(size: int) -> Edition:
    cards = list(islice(cycle(best_first(Card)), size))
    trees = {s: [card.build_value for card in cards if card.species == s] for s in SPECIES}
    return _edition(
        trees=trees, collectors=cards.count(Card.COLLECTOR), garbage=cards.count(Card.GARBAGE)
    )


def _oaks(size: int) -> Edition:
    return _only(trees={"O": [HIGHEST_TREE_VALUE] * size})


def _stacks(count: int, height: int, points: int) -> list[Stack]:
    return [Stack(cost, (points,) * height) for cost in range(1, count + 1)]


_DECK_SIZES = range(FEWEST_CARDS + 1, MOST_CARDS + 1)
# For each thing that an edition has some number of: a rule, those numbers, and such an edition.
_EDITIONS: dict[str, tuple[str, Sequence[int], Callable[[int], Edition]]] = {
    "cards": ("box.cards", _DECK_SIZES, _mixed),
    "oaks": ("box.cards", _DECK_SIZES, _oaks),
    "collectors": ("box.cards", _DECK_SIZES, lambda n: _only(collectors=n)),
    "garbage-cards": ("box.cards", _DECK_SIZES, lambda n: _only(garbage=n)),
    "stacks": (
        "box.dams",
        range(1, constants.MOST_STACKS + 1),
        lambda n: _edition(stacks=_stacks(n, 2, 1)),
    ),
    "height": (
        "box.dams",
        range(1, constants.MOST_IN_A_STACK + 1),
        lambda n: _edition(stacks=[*PROVISIONAL.stacks[:-1], Stack(10, tuple(range(1, n + 1)))]),
    ),
    "points": (
        "box.values",
        range(1, MOST_POINTS + 1),
        lambda n: _edition(stacks=_stacks(2, 1, n)),
    ),
    "cost": (
        "build.stack",
        range(1, constants.HIGHEST_COST + 1),
        lambda n: _edition(stacks=[Stack(n, (2, 1))]),
    ),
    "stones": ("setup.players", range(1, constants.MOST_STONES + 1), lambda n: _edition(stones=n)),
    "name": ("box.values", range(1, constants.LONGEST_NAME + 1), lambda n: _edition(name="n" * n)),
    "wide-name": (
        "box.values",
        range(1, constants.LONGEST_NAME + 1),
        lambda n: _edition(name="\U0001f9ab" * n),
    ),
}


def extreme_ladders() -> Iterator[Ladder]:
    for name, (rule, sizes, edition) in _EDITIONS.items():
        yield _of_editions(f"{_TAG}/{name}", rule, sizes, edition)
    worthless = _edition(stacks=[Stack(3, (1, 0))])  # a card worth nothing is still a card
    yield _of_editions(f"{_TAG}/worthless", "end.dams", [1], lambda _: worthless)
    half = MOST_CARDS // 2
    richest = _only(
        trees=dict.fromkeys(SPECIES, [HIGHEST_TREE_VALUE] * (MOST_CARDS // len(SPECIES))),
        stacks=_stacks(constants.MOST_STACKS, constants.MOST_IN_A_STACK, MOST_POINTS),
    )
    yield from ladders.hand(_oaks(MOST_CARDS), f"{_TAG}-oaks")
    yield from ladders.hand(_only(collectors=MOST_CARDS), f"{_TAG}-collectors")
    yield from ladders.hand(_mixed(MOST_CARDS), f"{_TAG}-mixed")
    yield from ladders.garbage(_only(garbage=MOST_CARDS, stones=0), _TAG)
    yield from ladders.discards(_only(collectors=half, garbage=half), _TAG)
    yield from ladders.dams(richest, _TAG)
    yield from ladders.stones(attrs.evolve(_oaks(half), stones=constants.MOST_STONES), _TAG)
    yield _longest_list()
    yield Ladder(
        f"{_TAG}/lead", _DECK_SIZES, lambda n: ties.lead_over_the_largest_hand(_oaks(n), 0)
    )
    yield Ladder(
        f"{_TAG}/lead-in-play", _DECK_SIZES[::2], lambda n: ties.lead_by_play(_oaks(n), 0, True)
    )
    yield Ladder(f"{_TAG}/depth", range(1, DEEPEST_PERFT + 1), _deep_perft)
    yield Ladder(f"{_TAG}/total", range(1, MOST_POINTS + 1), _highest_total)


def _of_editions(
    tag: str, rule: str, sizes: Sequence[int], edition: Callable[[int], Edition]
) -> Ladder:
    return Ladder(tag, sizes, lambda size: _first_moves(rule, edition(size)))


def _first_moves(rule: str, edition: Edition) -> Iterator[Scene]:
    """The deal, and a short game that ends with a build on the last stack if it can."""
    setup = {"edition": edition, "players": MOST_PLAYERS, "first": 0, "seed": "0"}
    yield Scene(f"{rule}/deal", ABOUT, {"new_game": setup})
    game, cost = RiggedGame(edition, FEWEST_PLAYERS), edition.stacks[-1].cost
    action: damit.Action = Take(0)
    with suppress(OutOfReachError):
        rehearsal, dam = RiggedGame(edition), paying(best_first(edition.cards), cost)
        rehearsal.gather(dam)
        if not damit.is_over(rehearsal.state):
            game, action = rehearsal, Build(cost, dam)
    yield from probes(rule, game.state)
    game.do(action)
    yield Scene(f"{rule}/built", ABOUT, {"score": {"state": game.state}})
    yield from played(rule, game.start, game.actions)


def _longest_list() -> Ladder:
    """This hand and these costs allow exactly as many actions as a response may list."""
    hand = "E2 B2 C P1 O1 O3 A3 B3 B1 C W3 C C E3 C C M3 P2 O2"
    cards = [Card(code) for code in hand.split()]
    edition = _edition(garbage=0, stacks=[Stack(cost, (1,)) for cost in (1, 2, 6, 8, 9)])
    return ladders.listing_ladder(edition, f"{_TAG}/list", cards, MOST_ACTIONS)


def _deep_perft(depth: int) -> Iterator[Scene]:
    """With no stones and only garbage, each turn has one action."""
    state = damit.arrange(edition=_only(garbage=MOST_CARDS, stones=0))
    for name, plies in {"deep": depth, "to the end": min(depth, state.pile_size)}.items():
        yield Scene(f"turn.one-action/{name}", ABOUT, {"perft": {"state": state, "depth": plies}})


def _highest_total(points: int) -> Iterator[Scene]:
    stacks = _stacks(constants.MOST_STACKS, constants.MOST_IN_A_STACK, points)
    edition = _edition(stacks=stacks, stones=constants.MOST_STONES)
    built: list[list[int]] = [[] for _ in range(MOST_PLAYERS)]
    built[-1] = [stack.cost for stack in stacks for _ in stack.points]
    stones = [0] * (MOST_PLAYERS - 1) + [MOST_PLAYERS * edition.stones]
    state = damit.arrange(edition=edition, players=MOST_PLAYERS, built=built, stones=stones)
    yield Scene("score.dams/everything", ABOUT, {"score": {"state": state}})


def long_list_ladders(edition: Edition | None) -> Iterator[Ladder]:
    """Up to the fullest hand, far past the protocol's limit on a list. Only --thorough asks."""
    widest = _edition(stacks=_stacks(constants.MOST_STACKS, 1, 1))
    for each in [edition] if edition else [DEFAULT_EDITION, widest]:
        yield from ladders.long_list(each, f"{edition_tag(each)}-thorough", _NO_LIMIT)
