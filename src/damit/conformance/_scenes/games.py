"""Scenes of games as a whole: deals, and long games."""

from collections.abc import Iterator
from itertools import product
from random import Random

import damit
from damit import Action, Edition, Record, State

from ..._model.cards import Cards
from ..._model.constants import FEWEST_PLAYERS
from ..._rules.setup import shuffled
from ...schemas._documents import Json
from .._random_games import PLAYER_COUNTS, SHORT_LIST, attempt, move
from .._rules_in_play import endings
from .scene import (
    SEATINGS,
    Requests,
    Scene,
    looking,
    playing,
)

_EAGERNESS = {"hoarders": 0.1, "builders": 1.0}
_LOOK_EVERY = 23  # moves


def whole_games(edition: Edition) -> Iterator[Scene]:
    """Refused actions come between their moves."""
    for players, style in product(PLAYER_COUNTS, _EAGERNESS):
        yield from _game(edition, players, style)


def _game(edition: Edition, players: int, style: str) -> Iterator[Scene]:
    name = f"{players} {style}"
    rng = Random(name)
    start = state = damit.new_game(players, seed=name, first=players - 1, edition=edition)
    moves: list[Action] = []
    tries: list[Action] = []
    while not damit.is_over(state):
        if len(moves) % _LOOK_EVERY == _LOOK_EVERY - 1 and len(moves) < 3 * _LOOK_EVERY:
            requests = looking(state, "legal_actions", "score") | playing(start, tries)
            moment = f"{name} after {len(moves)}"
            yield Scene(f"turn.one-action/{moment}", "a game under way", requests, SHORT_LIST)
            if len(moves) < _LOOK_EVERY:
                yield from _views(moment, state)
        tries += [a for a in (attempt(state, rng),) if damit.why_illegal(state, a)]
        moves.append(move(state, _EAGERNESS[style], rng))
        tries.append(moves[-1])
        state = damit.apply(state, moves[-1])
    requests = looking(state, "score") | playing(start, tries)
    requests["replay"] = {"record": Record(start, moves)}
    yield Scene(f"{endings(state)[0]}/{name}", "a whole game", requests)
    if len(tries) > len(moves):
        about = "the first illegal action is named"
        yield Scene(f"refuse.order/{name}", about, {"replay": {"record": Record(start, tries)}})
    if style == "builders":
        yield from _views(f"{name} at the start", start)
        yield from _views(f"{name} at the end", state)
        for depth in (0, players):
            requests = {"perft": {"state": start, "depth": depth}}
            yield Scene(f"turn.one-action/{name} to {depth}", "the sequences of actions", requests)


def _views(moment: str, state: State) -> Iterator[Scene]:
    for seat, open_hands in product([*range(len(state.players)), None], (False, True)):
        who = "spectator" if seat is None else f"seat {seat}"
        name = f"view.hands/{moment} {who} {'open' if open_hands else 'closed'}"
        requests = {"view": {"state": state, "seat": seat, "open_hands": open_hands}}
        yield Scene(name, "a hand shows to its owner, and to all when open or at the end", requests)


def deals(edition: Edition) -> Iterator[Scene]:
    def dealt(deck: Cards, players: int = FEWEST_PLAYERS, first: int = 0) -> Requests:
        setup: Json = {"edition": edition, "players": players, "first": first, "deck": deck}
        return {"new_game": setup} | playing(damit.new_game(**setup), [])

    mixed = shuffled(edition.cards, "deck")
    decks = {"mixed": mixed, "sorted": edition.cards, "reversed": edition.cards[::-1]}
    for name, deck in decks.items():
        yield Scene(f"setup.river/{name} deck", "a deck is dealt in the order given", dealt(deck))
    for players, first in SEATINGS:
        rule = "setup.first" if first else "setup.players"
        about = f"{players} play, and seat {first} is asked to start"
        yield Scene(f"{rule}/seat {first} of {players}", about, dealt(mixed, players, first))
