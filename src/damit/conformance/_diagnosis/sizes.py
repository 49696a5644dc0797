"""The sizes of a case: each count, length and number in it that could pass a port's own limit."""

from collections import Counter
from collections.abc import Callable, Iterable

import attrs

import damit
from damit import Action, Build, Edition, State

from ..._model.constants import MOST_IN_A_DAM
from ..._model.edition import DEFAULT_EDITION
from ..._rules.scoring import score, tiebreak
from ...schemas._protocol import LIVE_OPS
from .._answers import game_of, tried
from .._cases import Case
from .._port import request_line


@attrs.frozen
class _Parts:
    case: Case
    edition: Edition
    states: list[State]  # all that a port passes through on its way to the answer
    actions: tuple[Action, ...]

    def most(self, count: Callable[[damit.Player], int]) -> int:
        return _most(count(player) for state in self.states for player in state.players)


@attrs.frozen(eq=False)
class Measure:
    words: str  # with {} for the number
    # A port that fails at a smaller size has more likely misread a rule than run out of room.
    large_from: int
    of: Callable[[_Parts], int]

    def said(self, size: int) -> str:
        return self.words.format(f"{size:,}")


def _most(numbers: Iterable[int]) -> int:
    return max(numbers, default=0)


def _builds(parts: _Parts) -> list[Build]:
    return [action for action in parts.actions if isinstance(action, Build)]


def _copies(cards: Iterable[damit.Card]) -> int:
    return _most(Counter(card for card in cards if card.species).values())


_DEFAULT_PILE = damit.arrange().pile_size
_HIGHEST_DEFAULT_COST = DEFAULT_EDITION.stacks[-1].cost

# Where several would explain the same failures, the first is named.
MEASURES = [
    Measure("{} stacks", len(DEFAULT_EDITION.stacks) + 1, lambda p: len(p.edition.stacks)),
    Measure(
        "{} cards in a stack",
        len(DEFAULT_EDITION.stacks[0].points) + 1,
        lambda p: _most(len(stack.points) for stack in p.edition.stacks),
    ),
    Measure("a dam card of {} points", 16, lambda p: _most(s.points[0] for s in p.edition.stacks)),
    Measure(
        "a stack that costs {}", _HIGHEST_DEFAULT_COST + 1, lambda p: p.edition.stacks[-1].cost
    ),
    Measure("{} stones held", 8, lambda p: p.most(lambda player: player.stones)),
    Measure("{} stones on a card", 8, lambda p: _stones_on_a_card(p)),
    Measure(
        "{} stones in one place",
        8,
        lambda p: max(p.most(lambda player: player.stones), _stones_on_a_card(p)),
    ),
    Measure("a hand of {} cards", 11, lambda p: p.most(lambda player: len(player.hand))),
    Measure("{} copies of a tree in a hand", 4, lambda p: p.most(lambda each: _copies(each.hand))),
    Measure(
        "{} copies of a card in a hand",
        DEFAULT_EDITION.collectors + 1,
        lambda p: p.most(lambda each: _most(Counter(each.hand).values())),
    ),
    Measure("a tie-break of {}", 32, lambda p: p.most(lambda player: tiebreak(player.hand))),
    Measure(
        "{} garbage cards kept",
        DEFAULT_EDITION.garbage + 1,
        lambda p: p.most(lambda each: each.garbage),
    ),
    Measure("{} dams for one player", 6, lambda p: p.most(lambda player: len(player.dams))),
    Measure(
        "a score of {}", 64, lambda p: p.most(lambda each: score(each).total + score(each).penalty)
    ),
    Measure("{} discards", 32, lambda p: _most(len(state.discard) for state in p.states)),
    Measure(
        "a pile of {} cards", _DEFAULT_PILE + 1, lambda p: _most(s.pile_size for s in p.states)
    ),
    Measure("{} river cards", len(DEFAULT_EDITION.cards) + 1, lambda p: len(p.edition.cards)),
    Measure("{} copies of a tree", 4, lambda p: _copies(p.edition.cards)),
    Measure(
        "{} trees of a species",
        max(map(len, DEFAULT_EDITION.trees.values())) + 1,
        lambda p: _most(map(len, p.edition.trees.values())),
    ),
    Measure("{} collectors", DEFAULT_EDITION.collectors + 1, lambda p: p.edition.collectors),
    Measure("{} garbage cards", DEFAULT_EDITION.garbage + 1, lambda p: p.edition.garbage),
    Measure("{} stones a player", 8, lambda p: p.edition.stones),
    Measure("{} legal actions", 32, lambda p: _longest_list(p)),
    Measure("{} actions in a game", 64, lambda p: p.case.length),
    Measure(
        "{} cards in a build", MOST_IN_A_DAM + 2, lambda p: _most(len(b.cards) for b in _builds(p))
    ),
    Measure("a build for {}", 16, lambda p: _most(build.cost for build in _builds(p))),
    Measure("a name of {} bytes", 16, lambda p: len(p.edition.name.encode())),
    Measure("a seed of {} bytes", 24, lambda p: len(p.case.request.get("seed", "").encode())),
    Measure("a perft count of {}", 256, lambda p: p.case.response.get("nodes", 0)),
    Measure("a perft depth of {}", 8, lambda p: p.case.request.get("depth", 0)),
    Measure("a request of {} bytes", 2048, lambda p: len(request_line(p.case.request))),
    Measure("a response of {} bytes", 4096, lambda p: len(request_line(p.case.reached))),
]

Sizes = dict[Measure, int]


def _stones_on_a_card(parts: _Parts) -> int:
    return _most(slot.stones for state in parts.states for slot in state.row)


def _longest_list(parts: _Parts) -> int:
    if parts.case.op != "perft":
        return len(parts.case.reached.get("actions", ()))
    # An estimate: those of each seat, were it to move now.
    [state] = parts.states
    seats = range(len(state.players))
    return _most(len(damit.legal_actions(attrs.evolve(state, to_move=seat))) for seat in seats)


def _parts_of(case: Case) -> _Parts:
    arguments = case.arguments()
    actions: tuple[Action, ...] = ()
    if case.op in ("replay", *LIVE_OPS):
        states, actions = game_of(case.op, arguments)
        states = list({id(state): state for state in states}.values())
    elif case.op == "new_game":
        states = [damit.new_game(**arguments)]
    elif case.op == "apply":
        actions = (arguments["action"],)
        states = [arguments["state"], tried(arguments["state"], actions[0])]
    else:
        states = [arguments["state"]]
    return _Parts(case, states[0].edition, states, actions)


def meets_the_end(case: Case) -> bool:
    """Whether the answer involves a game that is over."""
    return case.response.get("nodes") == 0 or damit.is_over(_parts_of(case).states[-1])


def sizes_of(case: Case, measures: Iterable[Measure] = MEASURES) -> Sizes:
    parts = _parts_of(case)
    return {measure: measure.of(parts) for measure in measures}


def is_small(case: Case) -> bool:
    return all(size < measure.large_from for measure, size in sizes_of(case).items())
