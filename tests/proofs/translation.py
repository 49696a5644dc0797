"""The library's values and arguments in the specification's terms.

Each function asserts the exact types too, since `True == 1` and `Card.O3 == "O3"`.
"""

import operator
from types import MappingProxyType

import damit

from . import spec

HEAP_SIZES = 20, spec.MOST_CARDS  # the most cards of a build, and of any other list
_CODES = MappingProxyType({code: kind for kind in spec.KINDS for code in (kind, kind.lower())})


class BAD:
    """Stands for an argument that must be refused."""


def exactly(cls, value):
    assert type(value) is cls
    return value


def whole(number):
    return exactly(int, number)


def code(card):
    return str(exactly(damit.Card, card))


def codes(cards):
    return tuple([code(card) for card in exactly(tuple, cards)])


def stacks(items):
    found = []
    for stack in exactly(tuple, items):
        points = [whole(each) for each in exactly(tuple, exactly(damit.Stack, stack).points)]
        found.append((whole(stack.cost), tuple(points)))
    return tuple(found)


def edition(box):
    assert isinstance(box, damit.Edition)
    assert whole(box.collectors) >= 0 and whole(box.garbage) >= 0
    trees = [f"{letter}{value}" for letter, values in box.trees.items() for value in values]
    cards = sorted(trees + ["C"] * box.collectors + ["G"] * box.garbage)
    return spec.Edition(exactly(str, box.name), tuple(cards), whole(box.stones), stacks(box.stacks))


def slots(items):
    return tuple(
        [(code(exactly(damit.Slot, x).card), whole(x.stones)) for x in exactly(tuple, items)]
    )


def _player(player):
    dams = [
        (whole(exactly(damit.Dam, x).cost), whole(x.points)) for x in exactly(tuple, player.dams)
    ]
    hand = None if player.hand is None else codes(player.hand)
    return spec.Player(hand, whole(player.stones), tuple(dams), whole(player.garbage))


def table(value, pile, cls):
    players = [_player(exactly(cls, player)) for player in exactly(tuple, value.players)]
    return spec.State(
        edition(value.edition),
        whole(value.to_move),
        slots(value.row),
        pile,
        stacks(value.stacks),
        codes(value.discard),
        tuple(players),
    )


def state(value):
    assert isinstance(value, damit.State)
    return table(value, codes(value.pile), damit.Player)


def view(value):
    assert isinstance(value, damit.View)
    top = () if value.pile_top is None else (code(value.pile_top),)
    return (
        None if value.seat is None else whole(value.seat),
        table(value, top, damit.PlayerView),
        whole(value.pile_size),
        tuple([whole(player.hand_size) for player in value.players]),
    )


def reason(value):
    return None if value is None else (str(exactly(damit.Reason, value)), exactly(str, value.rule))


def score(value):
    exactly(damit.Score, value)
    return tuple(
        [whole(x) for x in (value.dam_points, value.stone_points, value.penalty, value.total)]
    )


# Arguments. Each function gives what the docs say that an argument means, or BAD.


def any_integer(value):
    try:
        return BAD if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return BAD


def integer(value, low, high):
    number = any_integer(value)
    return number if number is not BAD and low <= number <= high else BAD


def flag(value):
    return bool(value) if type(value).__name__ in ("bool", "bool_") else BAD


def seat(value, players):
    return None if value is None else integer(value, 0, players - 1)


def seed(value):
    if isinstance(value, str):
        try:
            return value.encode().decode()
        except UnicodeEncodeError:
            return BAD
    number = any_integer(value)
    return str(number) if number is not BAD and abs(number) < 10**4300 else BAD


def cards(value, most):
    if not isinstance(value, (tuple, list)) or len(value) > most:
        return BAD
    if not all(isinstance(item, str) and item in _CODES for item in value):
        return BAD
    return tuple([_CODES[item] for item in value])


def heap(value, most):
    found = cards(value, most)
    return BAD if found is BAD else tuple(sorted(found))


def take(position, dispose):
    position, dispose = integer(position, 0, 4), flag(dispose)
    return BAD if position is BAD or dispose is BAD else spec.Take(position, dispose)


def build(cost, played):
    cost, played = integer(cost, 1, 99), heap(played, 20)
    if cost is BAD:
        return BAD
    return BAD if played is BAD else spec.Build(cost, played)


def action(value):
    """One of a subclass means what the constructor of its base would make of its fields."""
    if type(value) is damit.Build:
        return spec.Build(whole(value.cost), codes(value.cards))
    if isinstance(value, damit.Take):
        return take(value.position, value.dispose)
    if isinstance(value, damit.Build):
        return build(value.cost, value.cards)
    return BAD
