"""Scenes of the two ways in which a game ends, and of what is refused afterwards."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random

import damit
from damit import Action, Build, Edition, Take

from ..._model.cards import COLLECTOR, GARBAGE, Cards, without_cards
from ..._model.constants import HIGHEST_COST_NAMED, MOST_IN_A_DAM, ROW_SIZE
from ..._rules.build import value_of
from .._random_games import POSITIONS, TAKES
from .scene import (
    SEATINGS,
    OutOfReachError,
    RiggedGame,
    Scene,
    looking,
    paying,
    playing,
    within_reach,
)

_PLANS_TRIED = 60


def scenes(edition: Edition) -> Iterator[Scene]:
    for number, (players, first) in enumerate(SEATINGS):
        yield from within_reach(_last_take, edition, players, first, number)
    with suppress(OutOfReachError):
        plan = plan_every_dam(edition)
        for players, first in SEATINGS:
            yield from within_reach(_last_dam, edition, players, first, plan)
    yield from _without_play(edition)


def _last_take(edition: Edition, players: int, first: int, number: int) -> Iterator[Scene]:
    """Each seating ends with another kind of take."""
    game = RiggedGame(edition, players, first)
    seating = f"from seat {first} of {players}"
    last_card = [GARBAGE] if number % 2 else []
    while game.state.pile_size > 1:
        if number == 0 and game.state.pile_size <= ROW_SIZE + 1:
            about = f"the pile has {game.state.pile_size} left"
            name = f"end.river/pile of {game.state.pile_size}"
            yield Scene(name, about, game.looking("legal_actions", "score"))
        game.wait([card for card in last_card if card in game.cards_left])
    position = min(POSITIONS[number % len(POSITIONS)], game.mover.stones)
    game.lay([*last_card, *game.cards_left], position)
    dispose = damit.why_illegal(game.state, Take(position, dispose=True)) is None
    about = "the last take is like any other"
    yield Scene(f"end.river/last take {seating}", about, game.trying(Take(position, dispose)))
    for build in [a for a in damit.legal_actions(game.state)[-1:] if isinstance(a, Build)]:
        if number == 0:
            about = "a build does not use up the pile's last card"
            yield Scene("end.river/build before the last take", about, game.trying(build))
    game.do(Take(position, dispose))
    yield from _afterwards(game, f"river {seating}", in_full=number == 0)


def plan_every_dam(edition: Edition) -> list[Build]:
    """A build for every dam card, dearest first, that the river cards can pay for together."""
    costs = [stack.cost for stack in edition.stacks[::-1] for _ in stack.points]
    rng = Random("dams")
    for _ in range(_PLANS_TRIED if value_of(edition.cards) >= sum(costs) else 0):
        pool, plan = edition.cards, []
        with suppress(OutOfReachError):
            for cost in costs:
                plan.append(Build(cost, paying(_most_plentiful_first(pool, rng), cost)))
                pool = without_cards(pool, plan[-1].cards)
            return plan
    raise OutOfReachError


def _most_plentiful_first(pool: Cards, rng: Random) -> Cards:
    """Roughly. A species that is left over at the end cannot pay for much."""
    counts = Counter(card.species for card in pool)
    weights = {card: counts[card.species] + 3 * rng.random() for card in dict.fromkeys(pool)}
    return tuple(sorted(pool, key=lambda card: -weights[card]))


def up_to_the_last_dam(game: RiggedGame, plan: list[Build]) -> Build:
    """Each player gathers the cards of the next build, and makes it. The last is returned."""
    waiting = list(plan)
    under_way: dict[int, tuple[Build, list[damit.Card]]] = {}  # by seat, with the cards it lacks
    while True:
        seat = game.state.to_move
        if seat not in under_way and waiting:
            build = waiting.pop(0)
            under_way[seat] = build, list(build.cards)
        if seat not in under_way:
            game.wait([card for _, lacking in under_way.values() for card in lacking])
        elif lacking := under_way[seat][1]:
            game.take([lacking.pop()])
        else:
            build, _ = under_way.pop(seat)
            if not (waiting or under_way):
                return build
            game.do(build)


def _last_dam(edition: Edition, players: int, first: int, plan: list[Build]) -> Iterator[Scene]:
    game = RiggedGame(edition, players, first)
    seating = f"from seat {first} of {players}"
    # Each seating leaves another stack for last, as far as the pile allows.
    costs = [stack.cost for stack in edition.stacks]
    last_cost = costs[(players + first) % len(costs)]
    try:
        build = up_to_the_last_dam(game, sorted(plan, key=lambda each: each.cost == last_cost))
    except OutOfReachError:
        game = RiggedGame(edition, players, first)
        build = up_to_the_last_dam(game, plan)
    about = f"one dam card is left, of cost {build.cost}"
    yield Scene(f"end.dams/one left {seating}", about, game.looking("legal_actions", "score"))
    yield Scene(f"end.dams/last dam {seating}", "the last dam card is won", game.trying(build))
    game.do(build)
    yield from _afterwards(game, f"dams {seating}", in_full=(players, first) == SEATINGS[0])


def _afterwards(game: RiggedGame, name: str, *, in_full: bool) -> Iterator[Scene]:
    about = "the round is not finished"
    requests = game.trying(Take(0)) | looking(game.state, "legal_actions", "score")
    view = {"state": game.state, "seat": game.state.to_move, "open_hands": False}
    yield Scene(f"end.at-once/{name}", about, requests | {"view": view})
    if in_full:
        cost, hand = game.state.stacks[0].cost, game.mover.hand
        attempts: list[Action] = [
            *TAKES[-3:],
            Build(HIGHEST_COST_NAMED, hand[:1]),
            Build(cost, damit.best_dam(hand)),
            Build(cost, [GARBAGE]),
            Build(cost, [COLLECTOR] * (MOST_IN_A_DAM + 1)),
            Build(cost, []),
        ]
        about = "game-over comes before any other reason"
        for number, action in enumerate(attempts):
            requests = {"apply": {"state": game.state, "action": action}}
            yield Scene(f"refuse.order/{name} attempt {number}", about, requests)
        yield Scene(f"refuse.order/{name}", about, playing(game.start, [*game.actions, *attempts]))


def _without_play(edition: Edition) -> Iterator[Scene]:
    """In many editions the cards cannot pay for every dam, so these states are arranged."""
    every_dam = [stack.cost for stack in edition.stacks for _ in stack.points]
    left = {"none": every_dam}
    for stack in edition.stacks:
        left[f"one {stack.cost}"] = list(every_dam)
        left[f"one {stack.cost}"].remove(stack.cost)
    for name, built in left.items():
        state = damit.arrange(edition=edition, built=[built[::2], built[1::2]])
        requests = looking(state, "legal_actions", "score")
        requests["apply"] = {"state": state, "action": Take(0)}
        requests["view"] = {"state": state, "seat": 0, "open_hands": False}
        yield Scene(f"end.dams/{name} left", f"of the dam cards, {name} is left", requests)
