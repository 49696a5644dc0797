"""A moment of a game, the requests that ask a port about it, and a rigged game to reach it."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import zip_longest
from typing import Any

import attrs

import damit
from damit import Action, Card, Edition, Slot, State, Take

from ..._model.cards import COLLECTOR, GARBAGE, SPECIES, Cards
from ..._model.constants import FEWEST_PLAYERS, HIGHEST_TREE_VALUE, MOST_IN_A_DAM, ROW_SIZE
from ..._model.edition import BUILT_IN
from ..._rules.build import value_of, why_not_play
from ..._rules.setup import deal, shuffled
from ...schemas._protocol import OPS
from .._answers import game_of, traceable, tried
from .._cases import Case, make_case
from .._random_games import PLAYER_COUNTS, deck_of

Requests = dict[str, dict[str, Any]]  # the arguments, by op

_USUAL_LIST = 2_000  # actions; a scene that is not about long lists asks for no longer one


class OutOfReachError(Exception):
    """The edition lacks the cards, the stones or the turns for this scene."""


@attrs.frozen
class Scene:
    name: str  # the rule that it is made for, a slash, and some words
    description: str
    requests: Requests
    longest_list: int = _USUAL_LIST

    def cases(self, tag: str, ops: Container[str] = OPS, *, cut: bool = False) -> Iterator[Case]:
        """Their ids are the rule, the tag, the op and the scene's words.

        The game of `play` is also traced. If it is too long for that, it is `cut`, or left out.
        """
        rule, _, words = self.name.partition("/")
        requests = dict(self.requests)
        if "trace" in ops and (play := requests.get("play")):
            trace = traceable(play, 10 * self.longest_list)
            if cut or trace == play:
                requests["trace"] = trace
        for op, arguments in requests.items():
            if op in ops and _length_of_list(op, arguments) <= self.longest_list:
                id = f"{rule}/{tag}/{op}-{words}".replace(" ", "-")
                yield make_case(id, self.description, [rule], op, long_lists=True, **arguments)


def _length_of_list(op: str, arguments: dict[str, Any]) -> int:
    lists = op in ("legal_actions", "play")
    return len(damit.legal_actions(game_of(arguments)[0][-1])) if lists else 0


def edition_tag(edition: Edition) -> str:
    """A word for ids, which no other edition shares."""
    if edition in BUILT_IN.values():
        return edition.name
    return f"edition-{sha256(damit.dumps(edition).encode()).hexdigest()[:6]}"


def playing(start: State, actions: Iterable[Action]) -> Requests:
    """The request to deal this new game, and to try these actions on it."""
    setup = {"edition": start.edition, "players": len(start.players), "first": start.to_move}
    return {"play": setup | {"deck": deck_of(start), "actions": tuple(actions)}}


def trying(start: State, actions: Iterable[Action], state: State, action: Action) -> Requests:
    """The requests to try one more action in a game. After a refusal, the game goes on."""
    last = [action, Take(0)] if damit.why_illegal(state, action) else [action]
    return {"apply": {"state": state, "action": action}} | playing(start, [*actions, *last])


def looking(state: State, *ops: str) -> Requests:
    """The requests of ops that take a state and nothing else."""
    return {op: {"state": state} for op in ops}


def within_reach(make: Callable[..., Iterable[Scene]], *arguments: Any) -> Iterator[Scene]:
    """The scenes that a function makes, as far as the edition allows."""
    with suppress(OutOfReachError):
        yield from make(*arguments)


SEATINGS = [(players, seat) for players in PLAYER_COUNTS for seat in range(players)]
TREES = tuple(card for card in Card if card.species)
BEST_TREES = tuple(sorted(TREES, key=lambda tree: -tree.build_value))


class RiggedGame:
    """Two cards that nobody has taken yet can swap places, and the game so far stays legal."""

    def __init__(
        self, edition: Edition, players: int = FEWEST_PLAYERS, first: int = 0, seed: str = "rigged"
    ) -> None:
        self.deck = list(shuffled(edition.cards, seed))
        self.state = deal(edition, players, first, tuple(self.deck))
        self.first = first
        self.actions: list[Action] = []
        self.takers: dict[int, int] = {}  # for each index in the deck, the seat that took its card
        self._untaken = list(range(len(self.deck)))  # indices in the deck: the row, then the pile

    @property
    def start(self) -> State:
        return deal(self.state.edition, len(self.state.players), self.first, tuple(self.deck))

    @property
    def mover(self) -> damit.Player:
        return self.state.players[self.state.to_move]

    @property
    def cards_left(self) -> Cards:
        return deck_of(self.state)

    def do(self, action: Action) -> None:
        """Make a legal action."""
        before, self.state = self.state, tried(self.state, action)
        if self.state is before:
            raise OutOfReachError
        self.actions.append(action)
        if isinstance(action, Take):
            self.takers[self._untaken.pop(action.position)] = before.to_move

    def lay(self, wanted: Iterable[Card], position: int = 0) -> None:
        """Put the first of these cards that is still untaken at a position of the river."""
        left = list(self.cards_left)
        source = next((left.index(card) for card in wanted if card in left), None)
        if source is None or position >= len(left):
            raise OutOfReachError
        if source == position:
            return
        left[position], left[source] = left[source], left[position]
        for place in (position, source):
            self.deck[self._untaken[place]] = left[place]
        row = tuple(map(Slot, left, [slot.stones for slot in self.state.row]))
        self.state = attrs.evolve(self.state, row=row, pile=left[ROW_SIZE:])

    def few_builds(self) -> list[Card]:
        """Every card, in an order that keeps the mover's list short: each seat has its species."""
        start = len(SPECIES) * self.state.to_move // len(self.state.players) * HIGHEST_TREE_VALUE
        return [GARBAGE, *TREES[start:], *TREES[:start][::-1], COLLECTOR]

    def take(self, wanted: Iterable[Card], position: int = 0) -> None:
        self.lay(wanted, position)
        self.do(Take(position))

    def wait(self, reserved: Iterable[Card] = (), position: int = 0) -> None:
        """Take any card that is not reserved for later."""
        spare = Counter(self.cards_left) - Counter(reserved)
        wanted = [*self.few_builds()[1:], GARBAGE]
        self.take([card for card in wanted if card in spare], position)

    def gather(self, cards: Iterable[Card], reserved: Sequence[Card] = ()) -> None:
        """The player to move takes these cards while the others wait, and is then to move again."""
        seat, wanted = self.state.to_move, list(cards)
        while wanted or self.state.to_move != seat:
            if self.state.to_move == seat:
                self.take([wanted.pop()])
            else:
                self.wait([*wanted, *reserved])

    def share_out(self, hands: Sequence[Cards]) -> None:
        """From the start of a round, each seat takes the cards of its hand, in whole rounds."""
        wanted = [card for cards in zip_longest(*hands) for card in cards]
        for turn, card in enumerate(wanted):
            if card:
                self.take([card])
            else:
                self.wait(filter(None, wanted[turn:]))

    def trying(self, action: Action) -> Requests:
        return trying(self.start, self.actions, self.state, action)

    def looking(self, *ops: str) -> Requests:
        """The requests of these ops about the state reached, and that of play."""
        return looking(self.state, *ops) | playing(self.start, self.actions)


def usable(hand: Cards) -> Cards:
    """The cards that can make a difference to a build: each tree once, and some collectors."""
    trees = {card for card in hand if card.species}
    return tuple(sorted([*trees, *[COLLECTOR] * min(hand.count(COLLECTOR), MOST_IN_A_DAM)]))


def dams_by_worth(pool: Sequence[Card]) -> dict[int, Cards]:
    """For each worth, one dam from the pool. Cards early in the pool are preferred."""
    held = tuple(card for card in pool if card != GARBAGE)
    dams: dict[int, Cards] = {0: ()}
    for card in sorted(usable(held), key=held.index):
        for dam in list(dams.values()):
            if why_not_play(held, (*dam, card)) is None:
                dams.setdefault(value_of(dam) + card.build_value, (*dam, card))
    return dams


def paying(pool: Sequence[Card], cost: int) -> Cards:
    """A dam from the pool that pays a cost with as little excess as was found."""
    dams = dams_by_worth(pool)
    if max(dams) < cost:
        raise OutOfReachError
    return dams[min(worth for worth in dams if worth >= cost)]


def best_first(cards: Iterable[Card]) -> list[Card]:
    """Trees by falling value, and then the other cards."""
    return sorted(cards, key=[*BEST_TREES, COLLECTOR, GARBAGE].index)
