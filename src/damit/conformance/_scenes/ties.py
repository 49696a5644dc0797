"""Scenes of who wins: every kind of tie, and the narrowest of leads."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from random import Random

import attrs

import damit
from damit import Card, Edition, Player, State, Take

from ..._model.cards import COLLECTOR, GARBAGE
from ..._model.constants import (
    FEWEST_PLAYERS,
    HIGHEST_TREE_VALUE,
    MOST_CARDS,
    MOST_PLAYERS,
    ROW_SIZE,
    STONES_A_POINT,
)
from ..._rules.scoring import score, tiebreak
from ...schemas._documents import Json
from .._answers import game_of
from .._random_games import PLAYER_COUNTS, move
from .scene import (
    BEST_TREES,
    OutOfReachError,
    RiggedGame,
    Scene,
    best_first,
    looking,
    playing,
    within_reach,
)

Rank = tuple[int, int]  # a total and a tie-break
Distance = Callable[[Sequence[Rank]], int]  # from the outcome that is wanted

_SWAPS = 3000
_VARIED_GAMES = 12
_LARGEST_HAND = MOST_CARDS * HIGHEST_TREE_VALUE  # as a tie-break
_A_POINT = MOST_PLAYERS * (_LARGEST_HAND + 1)  # as a distance; more than all hands can make up


def scenes(edition: Edition) -> Iterator[Scene]:
    for players in PLAYER_COUNTS:
        game = RiggedGame(edition, players)
        while not damit.is_over(game.state):
            game.take(game.few_builds())
        for level in _subsets(range(players)):
            for best in _subsets(level) if len(level) > 1 else [level]:
                yield from within_reach(_tie, game, level, best, "")
    for number in range(_VARIED_GAMES):
        rng = Random(f"ties {number}")
        game = RiggedGame(edition, PLAYER_COUNTS[number % 2], seed=f"ties {number}")
        while not damit.is_over(game.state):
            game.do(move(game.state, 0.4, rng))
        for best in [(0, 1), (number % 2,)]:
            yield from within_reach(_tie, game, (0, 1), best, f" in game {number}")
    for leader, pays in product(range(FEWEST_PLAYERS), (False, True)):
        yield from within_reach(lead_by_play, edition, leader, pays)
    for leader in range(FEWEST_PLAYERS):
        yield from lead_over_the_largest_hand(edition, leader)


def _subsets(seats: Sequence[int]) -> list[tuple[int, ...]]:
    return [some for size in range(1, len(seats) + 1) for some in combinations(seats, size)]


def _tie(
    game: RiggedGame, level: tuple[int, ...], best: tuple[int, ...], suffix: str
) -> Iterator[Scene]:
    def distance(ranks: Sequence[Rank]) -> int:
        top, top_hand = ranks[best[0]]
        far = 0
        for seat, (total, hand) in enumerate(ranks):
            if seat not in level:
                far += _A_POINT * max(total - top + 1, 0)
            elif seat in best:
                far += _A_POINT * abs(total - top) + abs(hand - top_hand)
            else:
                far += _A_POINT * abs(total - top) + max(hand - top_hand + 1, 0)
        return far

    start, left = _redealt(game, distance)
    if left:
        raise OutOfReachError
    if len(level) == 1:
        rule, about = "score.winner", f"seat {level[0]} has the highest total"
    else:
        rule = "score.shared" if len(best) > 1 else "score.tiebreak"
        about = f"seats {list(level)} are level on points, and {list(best)} best in hand"
    seats = f"{''.join(map(str, best))} among {''.join(map(str, level))} of {len(start.players)}"
    yield Scene(f"{rule}/{seats}{suffix}", about, _outcome(start, game))


def _outcome(start: State, game: RiggedGame) -> Json:
    requests = playing(start, game.actions)
    return looking(game_of(requests["play"])[0][-1], "score") | requests


def _redealt(game: RiggedGame, distance: Distance) -> tuple[State, int]:
    """The start of a finished game, dealt to come nearer to an outcome, and how near it comes.

    Cards that were never played can change places without making any action illegal. Random swaps
    of them are kept if they help, and at times if they do not, to leave a dead end. Each mixes the
    species in the hands, which makes a trace longer.
    """
    deck, rng = list(game.deck), Random("swaps")
    owners = _owners_of_unplayed_cards(game)
    indices = sorted(owners)
    own = [[i for i in indices if owners[i] == seat] for seat in range(len(game.state.players))]

    def rank(seat: int) -> Rank:
        cards, player = tuple([deck[index] for index in own[seat]]), game.state.players[seat]
        total = score(Player((), player.stones, player.dams, cards.count(GARBAGE))).total
        return total, tiebreak(cards)

    ranks = [rank(seat) for seat in range(len(own))]
    far = distance(ranks)
    for swap in range(_SWAPS):
        if far == 0:
            break
        totals_differ = far >= _A_POINT  # which only garbage can mend
        movable = [i for i in indices if deck[i] == GARBAGE] if totals_differ else indices
        if not movable:
            break
        one, other = rng.choice(movable), rng.choice(indices)
        seats = owners[one], owners[other]
        if seats[0] == seats[1] or deck[one] == deck[other]:
            continue
        deck[one], deck[other] = deck[other], deck[one]
        after = [rank(seat) if seat in seats else was for seat, was in enumerate(ranks)]
        may_drift = swap > _SWAPS // 5 and distance(after) <= far + (rng.random() < 0.2)
        if distance(after) < far or may_drift or (totals_differ and rng.random() < 0.1):
            ranks, far = after, distance(after)
        else:
            deck[one], deck[other] = deck[other], deck[one]
    state = game.state
    start = damit.new_game(len(own), deck=deck, first=game.first, edition=state.edition)
    return start, far


def _owners_of_unplayed_cards(game: RiggedGame) -> dict[int, int | None]:
    """By index in the deck: the seat that still has the card, or None if nobody took it."""
    owners: dict[int, int | None] = dict.fromkeys(set(range(len(game.deck))) - set(game.takers))
    takes = [action for action in game.actions if isinstance(action, Take)]
    kept = [[*p.hand, *[GARBAGE] * p.garbage] for p in game.state.players]
    # Of several copies, the earliest count as those that were played.
    for (index, seat), take in reversed(list(zip(game.takers.items(), takes, strict=True))):
        if game.deck[index] in kept[seat] and not take.dispose:
            kept[seat].remove(game.deck[index])
            owners[index] = seat
    return owners


def lead_by_play(edition: Edition, leader: int, pays: bool) -> Iterator[Scene]:
    """The rival hoards the best trees, and loses a point: by paying stones, or else by garbage."""
    game = RiggedGame(edition, first=leader)
    garbage_to_leave = 0 if pays else 1
    while not damit.is_over(game.state):
        if game.state.to_move != leader:
            price = 0
            if pays and game.state.pile_size <= FEWEST_PLAYERS:
                price = min(game.mover.stones % STONES_A_POINT + 1, game.mover.stones)
            game.take([*BEST_TREES, COLLECTOR, GARBAGE], price)
        elif COLLECTOR in game.mover.hand and game.cards_left.count(GARBAGE) > garbage_to_leave:
            game.lay([GARBAGE])
            game.do(Take(0, dispose=True))
        else:
            game.take([COLLECTOR, *BEST_TREES[::-1], GARBAGE])

    def distance(ranks: Sequence[Rank]) -> int:
        (total, hand), (rivals_total, rivals_hand) = ranks[leader], ranks[1 - leader]
        return _A_POINT * abs(total - rivals_total - 1) + _LARGEST_HAND + hand - rivals_hand

    start, left = _redealt(game, distance)
    if left >= _A_POINT:
        raise OutOfReachError
    name = f"score.winner/seat {leader} over a hoard by {'stones' if pays else 'garbage'}"
    yield Scene(name, "a lead of one point beats any hand", _outcome(start, game))


def lead_over_the_largest_hand(edition: Edition, leader: int) -> Iterator[Scene]:
    """Play cannot give one seat every tree, so this state is arranged."""
    cards = best_first(edition.cards)
    row: list[Card] = cards[-ROW_SIZE:]
    spare_garbage = GARBAGE in cards[:-ROW_SIZE]
    hands = [[], [card for card in cards[:-ROW_SIZE] if card.species]]
    stones, garbage, on_row = [edition.stones, edition.stones], [0, 0], 0
    if edition.stones >= STONES_A_POINT:
        stones[1] -= STONES_A_POINT
        on_row = STONES_A_POINT
    elif spare_garbage:
        garbage[1] = 1
    else:
        return
    state = damit.arrange(
        edition=edition,
        hands=hands,
        stones=stones,
        garbage=garbage,
        row=row,
        row_stones=[on_row],
        pile=[],
    )
    if leader:
        state = attrs.evolve(state, players=state.players[::-1])
    name = f"score.winner/seat {leader} over the largest hand"
    yield Scene(name, "a lead of one point beats any hand", looking(state, "score"))
