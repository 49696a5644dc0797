"""Scenes of building a dam, and of every way in which a build is refused."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

import damit
from damit import Build, Card, Edition, Reason

from ..._model.cards import COLLECTOR, GARBAGE, Cards, without_cards
from ..._model.constants import HIGHEST_COST_NAMED, MOST_IN_A_DAM
from ..._rules.build import value_of
from .._random_games import PLAYER_COUNTS
from .scene import (
    SEATINGS,
    OutOfReachError,
    RiggedGame,
    Scene,
    best_first,
    dams_by_worth,
    looking,
    paying,
    within_reach,
)

# A trial is a name, a description, the hand that is gathered, a cost, and the cards played.
Trial = tuple[str, str, Cards, int, Cards]


def scenes(edition: Edition) -> Iterator[Scene]:
    for topic in (_value, _cards, _species, _collectors, _size, _no_such_stack):
        for trial in topic(edition):
            yield from within_reach(_tried, edition, trial)
    for stack in edition.stacks:
        yield from within_reach(_emptying, edition, stack.cost)
    for players, seat in SEATINGS:
        yield from within_reach(_by_each_seat, edition, players, seat)
    for players in PLAYER_COUNTS:
        yield from within_reach(_round_of_builds, edition, players)
    yield from within_reach(_emptied_by_another, edition)
    for faults in _sets_of_faults():
        yield from within_reach(_several_faults, edition, faults)


def _tried(edition: Edition, trial: Trial) -> Iterator[Scene]:
    name, about, hand, cost, played = trial
    game = RiggedGame(edition)
    game.gather(hand)
    yield Scene(name, about, game.trying(Build(cost, played)))
    if hand == played and cost == edition.stacks[0].cost:
        yield Scene(f"{name} listed", about, game.looking("legal_actions"))


def _trees(edition: Edition) -> list[Card]:
    return best_first(card for card in edition.cards if card.species)


def _cheapest(edition: Edition) -> tuple[int, Cards]:
    """The lowest cost, and cards that pay it, or else the best that there are."""
    cost, dams = edition.stacks[0].cost, dams_by_worth(best_first(edition.cards))
    return cost, dams[min([worth for worth in dams if worth >= cost], default=max(dams))]


def _value(edition: Edition) -> Iterator[Trial]:
    dams = dams_by_worth(best_first(edition.cards))
    for stack, excess in product(edition.stacks, (-2, -1, 0, 1, 6)):
        if dam := dams.get(stack.cost + excess):
            name = f"build.value/{value_of(dam)} for {stack.cost}"
            yield name, f"the cards are worth {value_of(dam)}", dam, stack.cost, dam
    cost, dam = _cheapest(edition)
    yield "build.value/no cards", "only the cards played count", dam, cost, ()
    yield "build.value/rest in hand", "only the cards played count", dam, cost, dam[1:]
    for extra in damit.addable(_without_garbage(edition), dam)[:1]:
        more = (*dam, extra)
        yield (
            "build.value/unneeded card",
            "a card that is not needed may be played",
            more,
            cost,
            more,
        )
        yield "build.reward/card held back", "only the cards played leave the hand", more, cost, dam
    for twin in dam[:1]:
        yield "build.reward/twin held back", "one copy leaves the hand", (*dam, twin), cost, dam


def _without_garbage(edition: Edition) -> list[Card]:
    return [card for card in edition.cards if card != GARBAGE]


def _cards(edition: Edition) -> Iterator[Trial]:
    cost, dam = _cheapest(edition)
    yield "build.cards/empty hand", "the hand is empty", (), cost, dam
    yield (
        "build.cards/garbage",
        "garbage is never in a hand",
        (*dam, GARBAGE),
        cost,
        (*dam, GARBAGE),
    )
    best = damit.best_dam(_without_garbage(edition))[:3]
    for index, card in enumerate(best):
        hand = without_cards(best, (card,))
        yield f"build.cards/lacks card {index}", "every card must be held", hand, cost, best
    for tree in dam[:1]:
        others = [card for card in Card if card.species and card != tree]
        lookalikes = {
            "value": next(c for c in others if c.species == tree.species or not tree.species),
            "species": next(c for c in others if c.build_value == tree.build_value),
        }
        for what, other in lookalikes.items():
            about = f"a tree of another {what} will not do"
            yield f"build.cards/other {what}", about, dam, cost, (other, *dam[1:])
        about = "a collector is played as itself"
        yield "build.cards/collector for a tree", about, (COLLECTOR, *dam[1:]), cost, dam
    for held in (1, 2):
        hand = (COLLECTOR,) * held
        name = f"build.cards/{held + 1} collectors from {held}"
        yield name, "each copy must be held", hand, cost, (*hand, COLLECTOR)


def _species(edition: Edition) -> Iterator[Trial]:
    cost, about = edition.stacks[0].cost, "two trees of one species, whatever their values"
    for number, letter in enumerate(edition.trees):
        trees = [tree for tree in _trees(edition) if tree.species == letter]
        pairs = list(dict.fromkeys(combinations(trees, 2)))
        for pair in pairs if number == 0 else pairs[1:2] or pairs:
            rest = [tree for tree in _trees(edition) if tree.species != letter]
            others = dams_by_worth(rest).get(max(cost - value_of(pair), 1), ())
            played = (*pair, *others)
            yield f"build.species/{' '.join(pair)}", about, played, cost, played
    _, dam = _cheapest(edition)
    kin = [t for t in _trees(edition) if t not in dam and t.species in [c.species for c in dam]]
    about = "the hand may hold more of a species than is played"
    yield "build.species/kin held back", about, (*dam, *kin[:1]), cost, dam


def _collectors(edition: Edition) -> Iterator[Trial]:
    trees = dams_by_worth(_trees(edition))
    for stack in edition.stacks:
        enough = -(-stack.cost // COLLECTOR.build_value)
        for count in {enough - 1, enough} & set(range(1, MOST_IN_A_DAM + 1)):
            played = (COLLECTOR,) * count
            about = f"collectors alone, worth {value_of(played)}"
            yield f"build.collector/{count} for {stack.cost}", about, played, stack.cost, played
        for count, short in product((1, 2), (0, 1)):
            if others := trees.get(stack.cost - count * COLLECTOR.build_value - short):
                played = (COLLECTOR,) * count + others
                name = f"build.collector/{count} with trees {value_of(played)} for {stack.cost}"
                about = f"a collector is worth {COLLECTOR.build_value}"
                yield name, about, played, stack.cost, played


def _one_of_each_species(edition: Edition) -> Cards:
    """The lowest tree of each species."""
    return tuple(Card(f"{letter}{values[0]}") for letter, values in edition.trees.items())


def _size(edition: Edition) -> Iterator[Trial]:
    lowest = _one_of_each_species(edition)
    for size in range(MOST_IN_A_DAM - 1, MOST_IN_A_DAM + 2):
        most = min(size, len(lowest))
        for trees in sorted({0, most // 2, max(most - 1, 0), most}):
            played = lowest[:trees] + (COLLECTOR,) * (size - trees)
            about = f"{size} cards, of which {trees} are trees"
            name = f"build.size/{size} with {trees} trees"
            yield name, about, played, edition.stacks[0].cost, played


def _no_such_stack(edition: Edition) -> Iterator[Trial]:
    costs = [stack.cost for stack in edition.stacks]
    near = {1, costs[0] - 1, costs[0] + 1, costs[-1] - 1, costs[-1] + 1, costs[-1] + 2}
    wrapped = {costs[0] * 10, costs[0] + 16, costs[0] + 32, costs[0] + 64, HIGHEST_COST_NAMED}
    dams = dams_by_worth(best_first(edition.cards))
    for cost in sorted((near | wrapped) & set(range(1, HIGHEST_COST_NAMED + 1)) - set(costs)):
        dam = dams.get(cost, _cheapest(edition)[1])
        yield f"build.stack/none costs {cost}", f"no stack costs {cost}", dam, cost, dam


def _left_to_pay(game: RiggedGame, cost: int, reserved: Sequence[Card] = ()) -> Cards:
    return paying(best_first(without_cards(game.cards_left, tuple(reserved))), cost)


def _emptying(edition: Edition, cost: int) -> Iterator[Scene]:
    """The players build on one stack in turn, until it is empty."""
    game = RiggedGame(edition)
    height = next(len(stack.points) for stack in edition.stacks if stack.cost == cost)
    for gone in range(height + 1):
        dam = _left_to_pay(game, cost)
        game.gather(dam)
        name, about = f"{cost} less {gone}", f"the stack has {height - gone} of its cards left"
        if gone < 2 or gone == height - 1:
            yield Scene(f"build.reward/{name}", about, game.trying(Build(cost, dam)))
            yield Scene(
                f"score.dams/{name}", "a dam scores its points", looking(game.state, "score")
            )
        if gone >= height - 1:
            yield Scene(f"build.stack/{name} listed", about, game.looking("legal_actions", "score"))
        if gone == height:
            yield Scene(f"build.stack/{name}", about, game.trying(Build(cost, dam)))
        else:
            game.do(Build(cost, dam))


def _round_of_builds(edition: Edition, players: int) -> Iterator[Scene]:
    game = RiggedGame(edition, players)
    costs = [stack.cost for stack in edition.stacks for _ in stack.points][:players]
    builds: list[Build] = []
    for cost in costs:
        promised = [card for build in builds for card in build.cards]
        builds.append(Build(cost, _left_to_pay(game, cost, promised)))
    game.share_out([build.cards for build in builds])
    for build in builds:
        game.do(build)
    about = "the turn comes round again, and the river is as it was"
    yield Scene(f"turn.one-action/round of {players} builds", about, game.looking())


def _emptied_by_another(edition: Edition) -> Iterator[Scene]:
    game, stack = RiggedGame(edition), edition.stacks[0]
    held = _left_to_pay(game, stack.cost)
    dams: list[Cards] = []
    for _ in stack.points:
        dams.append(_left_to_pay(game, stack.cost, sum(dams, held)))
    game.share_out([held, sum(dams, ())])
    for dam in dams:
        game.take([GARBAGE, *game.cards_left])
        game.do(Build(stack.cost, dam))
    about = "a player's hand stays as it was while the stack is emptied"
    yield Scene("build.stack/emptied by another", about, game.trying(Build(stack.cost, held)))


def _by_each_seat(edition: Edition, players: int, seat: int) -> Iterator[Scene]:
    game = RiggedGame(edition, players, seat)
    cost, dam = _cheapest(edition)
    game.gather(dam)
    name = f"by {seat} of {players}"
    about = "the turn goes to the next seat"
    yield Scene(f"turn.order/build {name}", about, game.trying(Build(cost, dam)))
    about = "a refused action leaves the turn where it was"
    yield Scene(f"turn.order/refusal {name}", about, game.trying(Build(cost, ())))


def _sets_of_faults() -> Iterator[tuple[Reason, ...]]:
    of_cards = [
        Reason.CARDS_NOT_IN_HAND,
        Reason.DUPLICATE_SPECIES,
        Reason.TOO_MANY_CARDS,
        Reason.VALUE_TOO_LOW,
    ]
    for faults in combinations([Reason.NO_SUCH_DAM, Reason.STACK_EMPTY, *of_cards], 2):
        if faults != (Reason.NO_SUCH_DAM, Reason.STACK_EMPTY):
            yield faults
    yield tuple(of_cards)


def _several_faults(edition: Edition, faults: tuple[Reason, ...]) -> Iterator[Scene]:
    costs = [stack.cost for stack in edition.stacks]
    lowest = _one_of_each_species(edition)
    if Reason.TOO_MANY_CARDS in faults:
        played = (lowest + (COLLECTOR,) * (MOST_IN_A_DAM + 1))[: MOST_IN_A_DAM + 1]
    elif Reason.VALUE_TOO_LOW in faults:
        played = lowest[:1]
    else:
        played = _cheapest(edition)[1]
    if Reason.DUPLICATE_SPECIES in faults:
        spare = without_cards(edition.cards, tuple(set(played) & set(edition.cards)))
        species = [card.species for card in played[:1]]
        kin = [card for card in spare if card.species and card.species in species]
        played = (*played[:MOST_IN_A_DAM], *kin[:1])
    cost = costs[0]
    if Reason.VALUE_TOO_LOW in faults:
        cost = min([each for each in costs if each > value_of(played)], default=costs[-1])
    game = RiggedGame(edition)
    if Reason.NO_SUCH_DAM in faults:
        free = [each for each in range(1, HIGHEST_COST_NAMED + 1) if each not in costs]
        cost = free[-1] if Reason.VALUE_TOO_LOW in faults else free[0]
    if not all(edition.cards.count(card) >= played.count(card) for card in played):
        raise OutOfReachError
    if Reason.STACK_EMPTY in faults:
        for _ in edition.stacks[costs.index(cost)].points:
            dam = _left_to_pay(game, cost, played)
            game.gather(dam, played)
            game.do(Build(cost, dam))
    hand = played[1:] if Reason.CARDS_NOT_IN_HAND in faults else played
    game.gather(hand)
    build = Build(cost, played)
    if damit.why_illegal(game.state, build) == faults[0]:
        about = f"these apply: {', '.join(faults)}"
        yield Scene(f"refuse.order/{'+'.join(faults)}", about, game.trying(build))
