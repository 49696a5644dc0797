"""Actions as steps, each a small number.

A take is one step. A build is its cost, then its cards in ASCII order, then `finish`. Every legal
action has exactly one sequence of steps, the same in every edition.
"""

from collections.abc import Iterable
from typing import SupportsIndex

import damit
from damit import Action, Build, Card, State, Take, View

from ._arguments import bad_argument, read_index

Steps = tuple[int, ...]

TAKES = tuple(Take(position, dispose) for position in range(5) for dispose in (False, True))
COSTS = range(1, 22)  # every cost that an edition can have
PLAYABLE = tuple(card for card in Card if card is not Card.GARBAGE)
FIRST_COST = len(TAKES)
FIRST_CARD = FIRST_COST + len(COSTS)
FINISH = FIRST_CARD + len(PLAYABLE)
MOST_IN_A_DAM = 7  # build.size

ACTION_NAMES: tuple[str, ...] = (
    *map(str, TAKES),
    *(f"build {cost}" for cost in COSTS),
    *(f"play {card}" for card in PLAYABLE),
    "finish",
)
"""The name of each action number."""


def encode_action(action: Action) -> Steps:
    """The action numbers that make this action, in order."""
    if isinstance(action, Take):
        return (TAKES.index(action),)
    if not isinstance(action, Build):
        raise bad_argument("action", f"expected a Take or a Build, got {type(action).__name__}")
    if action.cost not in COSTS or Card.GARBAGE in action.cards:
        raise bad_argument("action", f"{action} is legal in no edition, and has no action numbers")
    return (_cost_step(action.cost), *map(_card_step, action.cards), FINISH)


def decode_action(steps: Iterable[SupportsIndex]) -> Action | None:
    """The action that these action numbers make, or None if it is not finished."""
    return finished_action(read_steps(steps))


def legal_steps(state_or_view: State | View, steps: Iterable[SupportsIndex] = ()) -> Steps:
    """The action numbers, ascending, that can follow `steps` on the way to a legal action."""
    return next_steps(state_or_view, read_steps(steps))


def next_steps(table: State | View, steps: Steps) -> Steps:
    if not steps:
        takes = [step for step, take in enumerate(TAKES) if not damit.why_illegal(table, take)]
        if not takes:  # whoever may move may take position 0 (turn.one-action)
            return ()
        value = sum(card.build_value for card in _fullest(table, ()))
        costs = [stack.cost for stack in table.stacks if stack.points and stack.cost <= value]
        return (*takes, *map(_cost_step, costs))
    if damit.is_over(table) or is_finished(steps):
        return ()
    cost, cards = build_so_far(steps)
    if len(cards) > MOST_IN_A_DAM:
        return ()
    ways = {_card_step(card): _fullest(table, (*cards, card)) for card in _spare(table, cards)}
    ways[FINISH] = cards
    return tuple(step for step in ways if not damit.why_illegal(table, Build(cost, ways[step])))


def add_step(state: State, steps: Steps, action: object) -> Steps:
    """The steps with one more, or an error that says why the mask leaves it out."""
    longer = (*steps, _read_step(steps, action, "action"))
    attempt = finished_action(longer)
    if attempt is None:
        cost, cards = build_so_far(longer)
        attempt = Build(cost, _fullest(state, cards))
    if damit.why_illegal(state, attempt):
        damit.apply(state, attempt)  # raises the refusal
    return longer


def is_finished(steps: Steps) -> bool:
    return bool(steps) and (steps[-1] < FIRST_COST or steps[-1] == FINISH)


def finished_action(steps: Steps) -> Action | None:
    if not is_finished(steps):
        return None
    return Build(*build_so_far(steps)) if steps[-1] == FINISH else TAKES[steps[0]]


def build_so_far(steps: Steps) -> tuple[int, tuple[Card, ...]]:
    """The cost and the cards, of steps that begin a build."""
    cards = tuple(PLAYABLE[step - FIRST_CARD] for step in steps[1:] if step != FINISH)
    return COSTS[steps[0] - FIRST_COST], cards


def _spare(table: State | View, cards: tuple[Card, ...]) -> list[Card]:
    """The mover's cards that could be played after these."""
    hand = table.players[table.to_move].hand or ()
    if not cards:
        return list(hand)
    last = cards[-1]
    if last.species:  # build.species
        return [card for card in hand if card > last and card.species != last.species]
    return [card for card in hand if card >= last][min(cards.count(last), hand.count(last)) :]


def _fullest(table: State | View, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """These cards, and the most value that can follow. If that is no legal build, nothing is."""
    spare = _spare(table, cards)
    trees = {card.species: card for card in spare if card.species}  # the highest comes last
    more = [*trees.values()] + [Card.COLLECTOR] * spare.count(Card.COLLECTOR)
    more.sort(key=lambda card: -card.build_value)
    return (*cards, *more[: max(MOST_IN_A_DAM - len(cards), 0)])


def _cost_step(cost: int) -> int:
    return FIRST_COST + COSTS.index(cost)


def _card_step(card: Card) -> int:
    return FIRST_CARD + PLAYABLE.index(card)


def read_steps(value: object) -> Steps:
    """The argument `steps`: a well-formed action, or the beginning of one."""
    try:
        if isinstance(value, str) or not isinstance(value, Iterable):
            raise TypeError
        items = iter(value)
    except TypeError:
        cause = f"expected a list of action numbers, got {type(value).__name__}"
        raise bad_argument("steps", cause) from None
    steps: Steps = ()
    for index, item in enumerate(items):
        steps += (_read_step(steps, item, f"steps[{index}]"),)
    return steps


def _read_step(before: Steps, value: object, path: str) -> int:
    step = read_index(value, len(ACTION_NAMES), path)
    if is_finished(before):
        cause = "the action is already finished"
    elif not before and step >= FIRST_CARD:
        cause = "a build begins with its cost"
    elif before and step < FIRST_CARD:
        cause = "a build has begun, and goes on with a card or with finish"
    elif before and step < before[-1]:
        cause = "the cards of a build go in ASCII order"
    elif len(before) > 20 and step != FINISH:
        cause = "a well-formed build has at most 20 cards"
    else:
        return step
    raise bad_argument(path, f"{step} ({ACTION_NAMES[step]}) cannot come here: {cause}")
