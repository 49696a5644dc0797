"""The rules of docs/rules.md, by their ids. The library is proved equal to this.

It shares no code with the library. Cards are their codes, and reasons their names.
"""

from collections import Counter
from hashlib import sha256
from itertools import pairwise, product
from types import MappingProxyType

from attrs import evolve, frozen

SPECIES = "ABEMOPW"
TREES = tuple(f"{species}{value}" for species in SPECIES for value in "123")
KINDS = tuple(sorted([*TREES, "C", "G"]))
VALUE = MappingProxyType({"C": 2, "G": 0} | {tree: int(tree[1]) for tree in TREES})


@frozen
class Edition:
    name: str
    cards: tuple  # sorted
    stones: int
    stacks: tuple  # of (cost, points)


@frozen
class Player:
    hand: tuple  # sorted; in a view, None if hidden
    stones: int
    dams: tuple  # of (cost, points)
    garbage: int


@frozen
class State:
    edition: Edition
    to_move: int
    row: tuple  # of (card, stones)
    pile: tuple
    stacks: tuple
    discard: tuple  # sorted
    players: tuple


@frozen
class Take:
    position: int
    dispose: bool


@frozen
class Build:
    cost: int
    cards: tuple  # sorted


# Set-up.

_BOX = tuple(sorted([*TREES * 2, *"C" * 12, *"G" * 12]))  # box.cards
_COSTS = 3, 5, 7, 9, 11  # box.dams
BUILT_IN = (  # box.values: the tree values and dam points are provisional
    Edition("provisional-1", _BOX, 4, tuple((c, (c + 1, c, c - 1)) for c in _COSTS)),
    Edition(
        "provisional-2",
        _BOX,
        4,
        tuple((c, (n, n - 1, n - 2)) for c, n in zip(_COSTS, (5, 8, 11, 14, 17), strict=True)),
    ),
)


def shuffled(cards, seed):  # setup.shuffle
    order = sorted(range(len(cards)), key=lambda i: sha256(f"{seed}:{i}".encode()).digest())
    return tuple(cards[i] for i in order)


def new_game(edition, players, first, deck):  # setup.players, setup.river, setup.first
    row = tuple((deck[position], 0) for position in range(4))
    everyone = tuple(Player((), edition.stones, (), 0) for _ in range(players))
    return State(edition, first, row, deck[4:], edition.stacks, (), everyone)


# A turn.


def is_over(state):  # end.river, end.dams
    return not state.pile or not any(points for _, points in state.stacks)


def river(state):  # setup.river
    return state.row + tuple((card, 0) for card in state.pile[:1])


def worth(cards):  # build.collector
    return sum(VALUE[card] for card in cards)


def refusal(state, seat, action):  # refuse.order
    """The reason to refuse an action and the id of its rule, or None."""
    if is_over(state):
        return "game-over", "end.at-once"
    if seat != state.to_move:
        return "not-your-turn", "turn.order"
    me = state.players[state.to_move]
    if isinstance(action, Take):
        card, _ = river(state)[action.position]
        if me.stones < action.position:
            return "not-enough-stones", "take.price"
        if action.dispose and card != "G":
            return "not-garbage", "take.dispose"
        if action.dispose and "C" not in me.hand:
            return "no-collector", "take.dispose"
        return None
    if not any(cost == action.cost for cost, _ in state.stacks):
        return "no-such-dam", "build.stack"
    if not any(cost == action.cost and len(points) > 0 for cost, points in state.stacks):
        return "stack-empty", "build.stack"
    if broken := refusal_of_cards(me.hand, action.cards):
        return broken
    if worth(action.cards) < action.cost:
        return "value-too-low", "build.value"
    return None


def refusal_of_cards(hand, cards):
    if any(cards.count(kind) > hand.count(kind) for kind in KINDS):
        return "cards-not-in-hand", "build.cards"
    if any(sum(cards.count(species + value) for value in "123") > 1 for species in SPECIES):
        return "duplicate-species", "build.species"
    if len(cards) > 7:
        return "too-many-cards", "build.size"
    return None


def heap(cards, plus=(), minus=()):
    counts = [cards.count(kind) + plus.count(kind) - minus.count(kind) for kind in KINDS]
    return tuple(card for kind, n in zip(KINDS, counts, strict=True) for card in (kind,) * n)


def after(state, action):  # turn.one-action
    me = state.players[state.to_move]
    if isinstance(action, Take):
        price = action.position
        paid = tuple(  # take.price
            (card, stones + 1 if place < price else stones)
            for place, (card, stones) in enumerate((*state.row, (state.pile[0], 0)))
        )
        card, stones = paid[price]
        row = tuple(paid[place] if place < price else paid[place + 1] for place in range(4))
        state = evolve(state, row=row, pile=state.pile[1:])  # take.refill
        me = evolve(me, stones=me.stones - price + stones)  # take.stones
        if action.dispose:  # take.dispose
            me = evolve(me, hand=heap(me.hand, minus=("C",)))
            state = evolve(state, discard=heap(state.discard, plus=("C", "G")))
        elif card == "G":  # take.garbage
            me = evolve(me, garbage=me.garbage + 1)
        else:  # take.hand
            me = evolve(me, hand=heap(me.hand, plus=(card,)))
    else:  # build.reward
        won = sum(points[0] for cost, points in state.stacks if cost == action.cost)
        stacks = tuple(
            (c, points[1:] if c == action.cost else points) for c, points in state.stacks
        )
        me = evolve(me, hand=heap(me.hand, minus=action.cards), dams=(*me.dams, (action.cost, won)))
        state = evolve(state, stacks=stacks, discard=heap(state.discard, plus=action.cards))
    players = tuple(me if seat == state.to_move else p for seat, p in enumerate(state.players))
    last = state.to_move == len(players) - 1
    return evolve(state, players=players, to_move=0 if last else state.to_move + 1)  # turn.order


# The list of legal actions.


def is_listed(state, seat, action, minimal):
    if refusal(state, seat, action) is not None:
        return False
    return not minimal or isinstance(action, Take) or is_minimal(action.cards, action.cost)


def rank(action):
    """Takes by position, keeping first; then builds by cost, and by their cards as words sort."""
    if isinstance(action, Take):
        return 0, action.position, int(action.dispose), ()
    return 1, action.cost, 0, action.cards


def legal_takes(state, seat):
    takes = [Take(position, dispose) for position in range(5) for dispose in (False, True)]
    return [take for take in takes if refusal(state, seat, take) is None]


def legal_actions(state, seat, minimal):
    """By trying every part of the hand, so only for small hands."""
    held = Counter(state.players[state.to_move].hand)
    parts = product(*[[(kind,) * n for n in range(held[kind] + 1)] for kind in sorted(held)])
    builds = [Build(cost, sum(part, ())) for part in parts for cost, _ in state.stacks]
    actions = legal_takes(state, seat) + builds
    return sorted([each for each in actions if is_listed(state, seat, each, minimal)], key=rank)


def is_minimal(cards, cost):
    return not any(worth(cards) - VALUE[kind] >= cost for kind in KINDS if kind in cards)


# Scoring.


def score(player):
    dams = sum(points for _, points in player.dams)  # score.dams
    stones = player.stones // 2  # score.stones
    penalty = player.garbage * (player.garbage + 1) // 2  # score.garbage
    return dams, stones, penalty, dams + stones - penalty


def tiebreak(hand):  # score.tiebreak
    return sum(VALUE[tree] * hand.count(tree) for tree in TREES)


def winners(state):  # score.winner, score.tiebreak, score.shared
    results = [(score(player)[3], tiebreak(player.hand)) for player in state.players]
    return tuple(
        seat
        for seat, (total, trees) in enumerate(results)
        if is_over(state) and not any(t > total or (t == total and x > trees) for t, x in results)
    )


# What a seat sees.


def view(state, seat, open_hands):  # view.table, view.hands
    """The seat, the state as far as it shows, the size of the pile, and those of the hands."""
    players = tuple(
        player if open_hands or is_over(state) or each == seat else evolve(player, hand=None)
        for each, player in enumerate(state.players)
    )
    shown = evolve(state, pile=state.pile[:1], players=players)
    return seat, shown, len(state.pile), tuple(len(player.hand) for player in state.players)


# Valid editions and states.

FEWEST_CARDS, MOST_CARDS, MOST_STONES = 5, 300, 20
MOST_STACKS, HIGHEST_COST, MOST_IN_A_STACK, MOST_POINTS = 9, 21, 20, 999


def is_valid_edition(edition):
    costs = [cost for cost, _ in edition.stacks]
    return (
        FEWEST_CARDS <= len(edition.cards) <= MOST_CARDS
        and 0 <= edition.stones <= MOST_STONES
        and 1 <= len(edition.stacks) <= MOST_STACKS
        and all(1 <= cost <= HIGHEST_COST for cost in costs)
        and all(a < b for a, b in pairwise(costs))
        and all(1 <= len(points) <= MOST_IN_A_STACK for _, points in edition.stacks)
        and all(0 <= each <= MOST_POINTS for _, points in edition.stacks for each in points)
        and all(a >= b for _, points in edition.stacks for a, b in pairwise(points))
    )


def river_cards(state):
    """Every river card, wherever it is."""
    cards = tuple(card for card, _ in state.row) + state.pile + state.discard
    for player in state.players:
        cards += player.hand + ("G",) * player.garbage
    return cards


def same_dams(these, those):
    return Counter(these) == Counter(those)


def dams_won(state):
    return [dam for player in state.players for dam in player.dams]


def dams_gone(state):
    pairs = zip(state.stacks, state.edition.stacks, strict=False)
    tops = [(cost, full[: max(len(full) - len(left), 0)]) for (_, left), (cost, full) in pairs]
    return [(cost, points) for cost, top in tops for points in top]


def is_valid(state):  # box.cards, box.dams
    edition, players, cards = state.edition, state.players, river_cards(state)
    stones = [stones for _, stones in state.row] + [player.stones for player in players]
    pairs = list(zip(state.stacks, edition.stacks, strict=False))
    return (
        is_valid_edition(edition)
        and 2 <= len(players) <= 4
        and 0 <= state.to_move < len(players)
        and len(state.row) == 4
        and len(state.stacks) == len(edition.stacks)
        and all(cards.count(kind) == edition.cards.count(kind) for kind in KINDS)
        and all(player.garbage >= 0 and "G" not in player.hand for player in players)
        and all(list(h) == sorted(h) for h in [state.discard, *[p.hand for p in players]])
        and all(count >= 0 for count in stones)
        and sum(stones) == len(players) * edition.stones
        and all(
            cost == printed and left == full[max(len(full) - len(left), 0) :]
            for (cost, left), (printed, full) in pairs
        )
        and same_dams(dams_won(state), dams_gone(state))
    )
