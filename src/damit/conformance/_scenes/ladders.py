"""Ladders: the same scenes at every size, from the smallest to the largest that an edition allows.

The cases of the top rung are vectors. If one fails, the checker climbs the ladder to find the size
at which the port stops being right. A case has the same id on every rung.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import attrs

import damit
from damit import Action, Build, Card, Edition, Record, State, Take

from ..._model import constants
from ..._model.cards import COLLECTOR, GARBAGE, Cards
from ..._model.constants import FEWEST_CARDS, FEWEST_PLAYERS, MOST_PLAYERS
from ..._rules.setup import shuffled
from ...schemas._protocol import MOST_ACTIONS, OPS
from .._cases import Case
from .._random_games import TAKES
from .scene import (
    BEST_TREES,
    OutOfReachError,
    RiggedGame,
    Scene,
    best_first,
    edition_tag,
    looking,
    paying,
    playing,
    usable,
    within_reach,
)

ABOUT = "as large as can be in one respect, for a port that has a limit of its own"
_REFUSED = Build(constants.HIGHEST_COST_NAMED, [])


@attrs.frozen
class Ladder:
    tag: str  # in the ids of its cases
    rungs: Sequence[int]
    scenes: Callable[[int], Iterable[Scene]]

    def cases(self, rung: int, ops: Container[str] = OPS) -> Iterator[Case]:
        for scene in within_reach(self.scenes, rung):
            yield from scene.cases(self.tag, ops, cut=True)

    def top_cases(self) -> Iterator[Case]:
        return self.cases(self.rungs[-1]) if self.rungs else iter(())

    def holds(self, case: Case) -> bool:
        return f"/{self.tag}/" in case.id


def ladders_in(edition: Edition) -> Iterator[Ladder]:
    makers = [hand, garbage, discards, dams, stones, long_list, long_game, long_seed, named]
    for make in makers:
        yield from make(edition, edition_tag(edition))


def probes(rule: str, state: State) -> Iterator[Scene]:
    """Every op that loads a state, and an action of every kind."""
    legal = damit.legal_actions(state)
    takes = [take for take in TAKES if take in legal]
    kinds: dict[Action, str] = {takes[0]: "first take"}
    kinds.setdefault([take for take in takes if not take.dispose][-1], "dearest take")
    for take in [take for take in takes if take.dispose][:1]:
        kinds[take] = "disposal"
    kinds.setdefault(legal[-1], "last action")
    for action, kind in kinds.items():
        yield Scene(f"{rule}/{kind}", ABOUT, {"apply": {"state": state, "action": action}})
    yield Scene(f"{rule}/before", ABOUT, looking(state, "legal_actions"))
    after = damit.apply(state, takes[0])
    view = {"state": after, "seat": state.to_move, "open_hands": False}
    yield Scene(f"{rule}/after", ABOUT, looking(after, "score") | {"view": view})


def played(rule: str, start: State, actions: Sequence[Action]) -> Iterator[Scene]:
    requests = playing(start, actions) | {"replay": {"record": Record(start, actions)}}
    yield Scene(f"{rule}/game", ABOUT, requests)


def _of_states(tag: str, rule: str, most: int, state: Callable[[int], State]) -> Ladder:
    return Ladder(tag, range(most + 1), lambda size: probes(rule, state(size)))


def _of_a_game(tag: str, rule: str, game: RiggedGame, turn: Callable[[], None]) -> Ladder:
    """Its rungs are the moves of one game, which is played for as long as it can be."""
    with suppress(OutOfReachError):
        while not damit.is_over(game.state):
            turn()
    start, actions = game.start, game.actions
    return Ladder(
        f"{tag}-in-play", range(len(actions) + 1), lambda n: played(rule, start, actions[:n])
    )


def _holdable(edition: Edition) -> Cards:
    return tuple(card for card in shuffled(edition.cards, "ladder") if card != GARBAGE)


def _room(edition: Edition) -> int:
    """How many cards can lie outside the river while the game goes on."""
    return len(edition.cards) - FEWEST_CARDS


def hand(edition: Edition, tag: str) -> Iterator[Ladder]:
    cards = _holdable(edition)

    def state(size: int) -> State:
        return damit.arrange(edition=edition, hands=[cards[:size], []], row=cards[size : size + 1])

    yield _of_states(f"{tag}/hand", "take.hand", min(len(cards) - 1, _room(edition)), state)
    game, best = RiggedGame(edition), [*BEST_TREES, COLLECTOR, GARBAGE]
    yield _of_a_game(
        f"{tag}/hand",
        "take.hand",
        game,
        lambda: game.take(best[::-1] if game.state.to_move else best),
    )


def garbage(edition: Edition, tag: str) -> Iterator[Ladder]:
    def state(size: int) -> State:
        return damit.arrange(edition=edition, garbage=[size, 0], row=[GARBAGE])

    most = min(edition.garbage - 1, _room(edition))
    yield _of_states(f"{tag}/garbage", "score.garbage", most, state)
    game = RiggedGame(edition)

    def turn() -> None:
        if game.state.to_move:
            game.wait()
        else:
            game.take([GARBAGE])

    yield _of_a_game(f"{tag}/garbage", "score.garbage", game, turn)


def discards(edition: Edition, tag: str) -> Iterator[Ladder]:
    held = [COLLECTOR] if edition.collectors and _room(edition) else []
    row = [GARBAGE] if edition.garbage else []
    full = damit.arrange(edition=edition, hands=[held, []], row=row)

    def state(size: int) -> State:
        return attrs.evolve(full, pile=full.pile[size:], discard=full.pile[:size])

    yield _of_states(f"{tag}/discards", "take.dispose", full.pile_size - 1, state)
    game = RiggedGame(edition)

    def turn() -> None:
        if COLLECTOR in game.mover.hand:
            game.lay([GARBAGE])
            game.do(Take(0, dispose=True))
        else:
            game.take([COLLECTOR])

    yield _of_a_game(f"{tag}/discards", "take.dispose", game, turn)


def dams(edition: Edition, tag: str) -> Iterator[Ladder]:
    costs = [stack.cost for stack in edition.stacks[::-1] for _ in stack.points]
    held: Cards = ()
    with suppress(OutOfReachError):
        held = paying(best_first(edition.cards), costs[-1])[: _room(edition)]

    def state(size: int) -> State:
        return damit.arrange(edition=edition, hands=[held, []], built=[costs[:size], []])

    def scenes(size: int) -> Iterator[Scene]:
        yield from probes("score.dams", state(size - 1))
        yield Scene("score.dams/all", ABOUT, looking(state(size), "score"))

    yield Ladder(f"{tag}/dams", range(1, len(costs) + 1), scenes)
    game, plan = RiggedGame(edition), costs[::-1]

    def turn() -> None:
        cost = plan.pop(0)
        dam = paying(best_first(game.cards_left), cost)
        game.gather(dam)
        game.do(Build(cost, dam))
        game.take([GARBAGE, *BEST_TREES[::-1], COLLECTOR])

    in_play = _of_a_game(f"{tag}/dams", "score.dams", game, turn)
    yield in_play

    def refused_late(moves: int) -> Iterator[Scene]:
        record = Record(game.start, [*game.actions[:moves], _REFUSED])
        yield Scene("refuse.order/late", ABOUT, {"replay": {"record": record}})

    yield Ladder(f"{tag}/index", in_play.rungs, refused_late)


def stones(edition: Edition, tag: str) -> Iterator[Ladder]:
    total = MOST_PLAYERS * edition.stones

    def spread(size: int) -> list[int]:
        """The other stones, over the other seats."""
        others = MOST_PLAYERS - 1
        return [len(range(seat, total - size, others)) for seat in range(others)]

    def held(size: int) -> State:
        return damit.arrange(edition=edition, players=MOST_PLAYERS, stones=[size, *spread(size)])

    def lying(size: int) -> State:
        return damit.arrange(edition=edition, players=MOST_PLAYERS, row_stones=[size])

    fair = edition.stones
    yield Ladder(
        f"{tag}/stones-held", range(fair, total + 1), lambda n: probes("score.stones", held(n))
    )
    yield _of_states(f"{tag}/stones-lying", "take.stones", total, lying)
    game = RiggedGame(edition, MOST_PLAYERS)

    def turn() -> None:
        if game.mover.stones == total or game.state.players[0].stones == total:
            raise OutOfReachError
        game.wait(position=min(game.mover.stones, 1))

    yield _of_a_game(f"{tag}/stones", "take.stones", game, turn)


def long_list(edition: Edition, tag: str, most: int = MOST_ACTIONS) -> Iterator[Ladder]:
    """A hand grows by each card that keeps the list of legal actions within `most`."""
    cards: list[Card] = []
    for card in shuffled(usable(tuple(sorted(_holdable(edition)))), "list")[: _room(edition)]:
        state = damit.arrange(edition=edition, hands=[[*cards, card], []])
        if len(damit.legal_actions(state)) <= most:
            cards.append(card)
    yield listing_ladder(edition, f"{tag}/list", cards, most)


def listing_ladder(edition: Edition, tag: str, cards: Sequence[Card], most: int) -> Ladder:
    def scenes(size: int) -> Iterator[Scene]:
        requests = looking(
            damit.arrange(edition=edition, hands=[cards[:size], []]), "legal_actions"
        )
        with suppress(OutOfReachError):
            game = RiggedGame(edition)
            game.gather(cards[:size])
            requests |= game.looking()
        yield Scene("turn.one-action/hoard", ABOUT, requests, most)

    return Ladder(tag, range(len(cards) + 1), scenes)


def long_game(edition: Edition, tag: str) -> Iterator[Ladder]:
    start = RiggedGame(edition).start

    def scenes(length: int) -> Iterator[Scene]:
        requests = playing(start, [*[_REFUSED] * (length - 1), Take(0)])
        requests["replay"] = {"record": Record(start, [Take(0)] * length)}
        yield Scene("refuse.order/many", ABOUT, requests)

    yield Ladder(f"{tag}/actions", range(1, constants.MOST_IN_A_RECORD + 1), scenes)


def long_seed(edition: Edition, tag: str) -> Iterator[Ladder]:
    def scenes(length: int) -> Iterator[Scene]:
        setup = {"edition": edition, "players": FEWEST_PLAYERS, "first": 0, "seed": "x" * length}
        yield Scene("setup.shuffle/long", ABOUT, {"new_game": setup})

    yield Ladder(f"{tag}/seed", range(1, constants.MOST_SEED_DIGITS + 2), scenes)


def named(edition: Edition, tag: str) -> Iterator[Ladder]:
    """Builds that are well-formed, and name more than any rule allows."""
    costs = [stack.cost for stack in edition.stacks]
    collectors_first = sorted(_holdable(edition), key=lambda card: card != COLLECTOR)

    def attempt(rule: str, cost: int, size: int) -> Iterator[Scene]:
        game = RiggedGame(edition)
        game.gather(collectors_first[:size])
        yield Scene(f"{rule}/build", ABOUT, game.trying(Build(cost, game.mover.hand)))

    sizes = range(constants.MOST_CARDS_NAMED + 1)
    yield Ladder(f"{tag}/cards-named", sizes, partial(attempt, "build.size", costs[0]))
    free = [cost for cost in range(1, constants.HIGHEST_COST_NAMED + 1) if cost not in costs]
    yield Ladder(f"{tag}/cost-named", free, lambda cost: attempt("build.stack", cost, 0))
