"""A game whose deck is arranged while it is played, so that players get the cards they need."""

from collections import Counter
from collections.abc import Iterable, Sequence

import attrs

import damit
from damit import Action, Card, Edition, Slot, State, Take

from ..._model.cards import COLLECTOR, GARBAGE, Cards
from ..._model.constants import FEWEST_PLAYERS, MOST_IN_A_DAM, ROW_SIZE
from ..._rules.build import value_of, why_not_play
from ..._rules.setup import deal, shuffled
from .._answers import tried
from .._random_games import PLAYER_COUNTS, deck_of
from .scene import OutOfReachError, Requests, looking, playing, trying

SEATINGS = [(players, seat) for players in PLAYER_COUNTS for seat in range(players)]
TREES = tuple(card for card in Card if card.species)
BEST_TREES = tuple(sorted(TREES, key=lambda tree: -tree.build_value))
# A player who only waits takes trees of few species, which allow few builds.
_WHILE_WAITING = (*TREES[::-1], COLLECTOR, GARBAGE)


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
        left[position], left[source] = left[source], left[position]
        for place in (position, source):
            self.deck[self._untaken[place]] = left[place]
        row = tuple(map(Slot, left, [slot.stones for slot in self.state.row]))
        self.state = attrs.evolve(self.state, row=row, pile=tuple(left[ROW_SIZE:]))

    def take(self, wanted: Iterable[Card], position: int = 0) -> None:
        self.lay(wanted, position)
        self.do(Take(position))

    def wait(self, reserved: Iterable[Card] = (), position: int = 0) -> None:
        """Take any card that is not reserved for later."""
        spare = Counter(self.cards_left) - Counter(reserved)
        self.take([card for card in _WHILE_WAITING if card in spare], position)

    def gather(self, cards: Iterable[Card], reserved: Sequence[Card] = ()) -> None:
        """The player to move takes these cards while the others wait, and is then to move again."""
        seat, wanted = self.state.to_move, list(cards)
        while wanted or self.state.to_move != seat:
            if self.state.to_move == seat:
                self.take([wanted.pop()])
            else:
                self.wait([*wanted, *reserved])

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
