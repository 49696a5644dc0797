"""Random games, as cases. They reach positions that nobody thought of making a vector for."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any

import damit
from damit import Action, Build, Card, Edition, Stack, State, Take

from ._cases import Case, make_case

_LONGEST_LIST = 500  # actions; longer lists cost much time and show little more


def game_cases(seed: str, game: int) -> Iterator[Case]:
    """The cases of one game. They depend on nothing but the arguments, so each can be run again."""
    rng = Random(f"{seed}:{game}".encode(errors="backslashreplace"))
    numbers = count()

    def case(op: str, **arguments: Any) -> Case:
        return make_case(
            f"random-{game}-{next(numbers)}", "from a random game", [], op, **arguments
        )

    players = 2 + game % 3
    edition = _random_edition(rng) if game % 2 else damit.PROVISIONAL
    setup: dict[str, Any] = {
        "edition": edition,
        "players": players,
        "first": rng.randrange(players),
        "seed": str(rng.getrandbits(64)),
    }
    yield case("new_game", **setup)
    start = state = damit.new_game(**setup)
    eagerness = rng.choice([0.1, 0.5, 1.0])  # to build; a player with little of it hoards
    actions = []
    while True:
        legal = damit.legal_actions(state)
        if len(legal) <= _LONGEST_LIST:
            yield case("legal_actions", state=state)
        if not legal or rng.random() < 0.5:
            yield case("apply", state=state, action=_attempt(state, rng))
        if not legal or rng.random() < 0.2:
            yield case("score", state=state)
            seat = rng.choice([None, *range(players)])
            yield case("view", state=state, seat=seat, open_hands=rng.random() < 0.2)
        if not legal:
            break
        takes = [action for action in legal[:10] if isinstance(action, Take)]
        actions.append(rng.choice(legal if rng.random() < eagerness else takes))
        yield case("apply", state=state, action=actions[-1])
        state = damit.apply(state, actions[-1])
    yield case("replay", record=damit.Record(start, actions))
    yield case("perft", state=start, depth=3)


def steps_of(replay: Case) -> Iterator[Case]:
    """A whole game as single actions. They keep its id, by which they are run again."""
    record = replay.arguments()["record"]
    state = record.start
    for index, action in enumerate(record.actions):
        about = f"action {index} of this game"
        yield make_case(replay.id, about, [], "apply", state=state, action=action)
        if damit.why_illegal(state, action):
            return
        state = damit.apply(state, action)


def _attempt(state: State, rng: Random) -> Action:
    """An action that looks plausible, and is often illegal."""
    if rng.random() < 0.3:
        return Take(rng.randrange(5), dispose=rng.random() < 0.5)
    hand = state.players[state.to_move].hand
    cards = rng.sample(hand, min(len(hand), rng.randint(1, 9)))
    if rng.random() < 0.2:
        cards.append(rng.choice(list(Card)))
    return Build(rng.choice(state.stacks).cost + (rng.random() < 0.1), cards)


def _random_edition(rng: Random) -> Edition:
    def some(low: int, high: int, most: int) -> list[int]:
        return [rng.randint(low, high) for _ in range(rng.randint(1, most))]

    return Edition(
        name="random",
        trees={species: some(1, 3, 8) for species in rng.sample("ABEMOPW", rng.randint(5, 7))},
        collectors=rng.randint(0, 15),
        garbage=rng.randint(0, 15),
        stones=rng.randint(0, 8),
        stacks=[Stack(cost, tuple(some(0, 9, 3))) for cost in sorted(set(some(1, 16, 6)))],
    )
