"""Random games, as cases. They reach states that nobody thought of making a vector for."""

from collections.abc import Container, Iterator
from itertools import count
from random import Random
from typing import Any

import damit
from damit import Action, Build, Card, Edition, Stack, State, Take

from .._model import constants
from .._model.cards import SPECIES
from .._model.edition import DEFAULT_EDITION
from ..schemas._protocol import OPS
from ._answers import traceable
from ._cases import Case, make_case

SHORT_LIST = 500  # actions; longer lists cost much time and show little more
PLAYER_COUNTS = range(constants.FEWEST_PLAYERS, constants.MOST_PLAYERS + 1)
POSITIONS = range(constants.ROW_SIZE + 1)
TAKES = tuple(Take(position, dispose) for position in POSITIONS for dispose in (False, True))

_LARGE_EDITION_EVERY = 16  # games; they are slow


def game_cases(
    seed: str, game: int, edition: Edition | None, ops: Container[str] = OPS
) -> Iterator[Case]:
    """The cases of one game. They depend on nothing but the arguments, so each can be run again."""
    numbers = count()
    for op, arguments in _requests(seed, game, edition):
        id = f"random-{game}-{next(numbers)}"
        if op in ops:
            yield make_case(id, "from a random game", [], op, **arguments)


def _requests(seed: str, game: int, edition: Edition | None) -> Iterator[tuple[str, Any]]:
    rng = Random(f"{seed}:{game}".encode(errors="backslashreplace"))
    players = PLAYER_COUNTS[game % len(PLAYER_COUNTS)]
    setup: dict[str, Any] = {
        "edition": edition or _edition_of(game, rng),
        "players": players,
        "first": rng.randrange(players),
    }
    shuffle = str(rng.getrandbits(64))
    yield "new_game", setup | {"seed": shuffle}
    start = state = damit.new_game(**setup, seed=shuffle)
    eagerness = rng.choice([0.1, 0.5, 1.0])
    moves: list[Action] = []
    tries: list[Action] = []  # the moves, and the attempts that were refused
    stops: list[int] = []  # after how many tries play is asked
    while True:
        legal = damit.legal_actions(state)
        if len(legal) <= SHORT_LIST:
            yield "legal_actions", {"state": state}
        if not legal or rng.random() < 0.5:
            attempted = attempt(state, rng)
            yield "apply", {"state": state, "action": attempted}
            if attempted not in legal:
                tries.append(attempted)
        if not legal or rng.random() < 0.2:
            yield "score", {"state": state}
            seat = rng.choice([None, *range(players)])
            yield "view", {"state": state, "seat": seat, "open_hands": rng.random() < 0.2}
            if len(legal) <= SHORT_LIST:
                stops.append(len(tries))
        if not legal:
            break
        moves.append(move(state, eagerness, rng))
        tries.append(moves[-1])
        yield "apply", {"state": state, "action": moves[-1]}
        state = damit.apply(state, moves[-1])
    yield "replay", {"record": damit.Record(start, moves)}
    yield "perft", {"state": start, "depth": 3}
    for stop in stops:
        yield "play", setup | {"deck": deck_of(start), "actions": tries[:stop]}
    yield "trace", traceable(setup | {"deck": deck_of(start), "actions": tries}, 10 * SHORT_LIST)


def deck_of(start: State) -> tuple[Card, ...]:
    """The cards still to be taken, in their order. Of a new game, that is its deck."""
    return (*(slot.card for slot in start.row), *start.pile)


def move(state: State, eagerness: float, rng: Random) -> Action:
    """A legal action. A player with little eagerness to build hoards."""
    legal = damit.legal_actions(state)
    takes = [action for action in legal[: len(TAKES)] if isinstance(action, Take)]
    return rng.choice(legal if rng.random() < eagerness else takes)


def attempt(state: State, rng: Random) -> Action:
    """An action that looks plausible, and is often illegal."""
    if rng.random() < 0.3:
        return Take(rng.choice(POSITIONS), dispose=rng.random() < 0.5)
    hand = state.players[state.to_move].hand
    cards = rng.sample(hand, min(len(hand), rng.randint(1, constants.MOST_IN_A_DAM + 2)))
    if rng.random() < 0.2:
        cards.append(rng.choice(list(Card)))
    cost = rng.choice(state.stacks).cost
    return Build(cost + 1 if rng.random() < 0.1 else cost, cards)


def _edition_of(game: int, rng: Random) -> Edition:
    """Every other game is in a random edition, which is usually about as big as the default."""
    if game % 2 == 0:
        return DEFAULT_EDITION

    def some(low: int, high: int, most: int) -> list[int]:
        return [rng.randint(low, high) for _ in range(rng.randint(1, most))]

    if (game + 1) % _LARGE_EDITION_EVERY:
        copies, others, stones, stacks, cost, height, points = 8, 15, 8, 6, 16, 3, 9
    else:
        copies = others = constants.MOST_CARDS // (len(SPECIES) + 2)
        stones, stacks, cost = constants.MOST_STONES, constants.MOST_STACKS, constants.HIGHEST_COST
        height, points = constants.MOST_IN_A_STACK, constants.MOST_POINTS
    species = rng.sample(list(SPECIES), rng.randint(constants.FEWEST_CARDS, len(SPECIES)))
    return Edition(
        name="random",
        trees={letter: some(1, constants.HIGHEST_TREE_VALUE, copies) for letter in species},
        collectors=rng.randint(0, others),
        garbage=rng.randint(0, others),
        stones=rng.randint(0, stones),
        stacks=[
            Stack(each, tuple(some(0, points, height)))
            for each in sorted(set(some(1, cost, stacks)))
        ],
    )
