"""The rules that the answer to a request depends on. `--only` and `--skip` go by these."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import damit
from damit import Action, Build, Card, Reason, State, Take

from .._model.constants import MOST_IN_A_DAM
from .._model.edition import BUILT_IN
from ..schemas._protocol import LIVE_OPS
from ._answers import game_of

DATA = files(__package__) / "data"

_OF_A_DEAL = ("setup.players", "setup.river", "setup.first", "box.dams")
_ALWAYS = {
    "view": "view.table view.hands",
    "perft": "turn.one-action turn.order take.price take.stones take.refill take.hand take.garbage"
    " take.dispose build.stack build.cards build.species build.collector build.size build.value"
    " build.reward end.river end.dams end.at-once",
}


@cache
def rule_texts() -> dict[str, str]:
    """The text of each rule, by its id."""
    texts: dict[str, str] = json.loads((DATA / "rules.json").read_text("utf-8"))
    return texts


def rules_in_play(op: str, arguments: Mapping[str, Any]) -> Iterator[str]:
    """May name a rule more than once."""
    states, actions = game_of(arguments)
    for state, action in zip(states, actions, strict=False):
        yield from (*_of_action(state, action), *endings(state))
    if "players" in arguments:
        yield from _OF_A_DEAL
    if arguments.get("seed") is not None:
        yield from ("setup.shuffle", "box.cards")
    for state in {"apply": [], "replay": [], "trace": states}.get(op, states[-1:]):
        if op in ("legal_actions", *LIVE_OPS):
            yield from _of_listing(state)
        if op in ("score", *LIVE_OPS):
            yield from _of_score(state)
        yield from (*_ALWAYS.get(op, "").split(), *endings(state))
    if states[0].edition not in BUILT_IN.values():
        yield "box.values"


def endings(state: State) -> list[str]:
    """The rules by which the game is over."""
    if not damit.is_over(state):
        return []
    met = {"end.river": not state.pile, "end.dams": not any(s.points for s in state.stacks)}
    return [*(rule for rule in met if met[rule]), "end.at-once"]


def destination_rule(state: State, take: Take) -> str:
    """The rule that says where the card taken goes."""
    if take.dispose:
        return "take.dispose"
    return "take.garbage" if state.river[take.position].card == Card.GARBAGE else "take.hand"


def _of_action(state: State, action: Action) -> Iterator[str]:
    reason = damit.why_illegal(state, action)
    if reason:
        yield from (reason.rule, "refuse.order")
        has_collector = isinstance(action, Build) and Card.COLLECTOR in action.cards
        if reason == Reason.VALUE_TOO_LOW and has_collector:
            yield "build.collector"
        return
    if isinstance(action, Take):
        yield from (destination_rule(state, action), "take.refill")
        if action.position > 0:
            yield "take.price"
        if state.river[action.position].stones > 0:
            yield "take.stones"
    else:
        yield from (*_of_build(action), "build.reward")
    yield "turn.order"


def _of_build(build: Build) -> Iterator[str]:
    yield from ("build.stack", "build.cards", "build.value")
    if len(build.cards) > 1:
        yield "build.species"
    if Card.COLLECTOR in build.cards:
        yield "build.collector"
    if len(build.cards) == MOST_IN_A_DAM:
        yield "build.size"


def _of_listing(state: State) -> Iterator[str]:
    yield "turn.one-action"
    for action in damit.legal_actions(state):
        if isinstance(action, Build):
            yield from _of_build(action)
            if len(action.cards) == MOST_IN_A_DAM and Card.COLLECTOR in action.cards:
                return  # no other build can cite more
        else:
            yield "take.dispose" if action.dispose else "take.price"


def _of_score(state: State) -> Iterator[str]:
    yield "score.stones"
    for player in state.players:
        if player.dams:
            yield "score.dams"
        if player.garbage:
            yield "score.garbage"
        if player.hand:
            yield "score.tiebreak"
    yield from ["score.winner", "score.shared"][: len(damit.winners(state))]
