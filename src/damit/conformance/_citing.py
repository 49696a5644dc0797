"""The rules that the answer to a request depends on. `--only` and `--skip` go by these."""

from collections.abc import Iterator, Mapping
from typing import Any

import damit
from damit import Action, Build, Card, Reason, Record, State, Take

_PERFT_RULES = (
    "turn.one-action turn.order take.price take.stones take.refill take.hand take.garbage"
    " take.dispose build.stack build.cards build.species build.collector build.size build.value"
    " build.reward end.river end.dams end.at-once"
)


def rules_in_play(op: str, arguments: Mapping[str, Any]) -> Iterator[str]:
    if op == "new_game":
        yield from ("setup.players", "setup.river", "setup.first", "box.dams")
        if arguments.get("seed") is not None:
            yield from ("setup.shuffle", "box.cards")
        edition = arguments["edition"]
    elif op == "replay":
        yield from _of_record(arguments["record"])
        edition = arguments["record"].start.edition
    else:
        state = arguments["state"]
        if op == "apply":
            yield from _of_action(state, arguments["action"])
        elif op == "legal_actions":
            yield from _of_listing(state)
        elif op == "score":
            yield from _of_score(state)
        else:
            yield from ("view.table", "view.hands") if op == "view" else _PERFT_RULES.split()
        yield from endings(state)
        edition = state.edition
    if edition != damit.PROVISIONAL:
        yield "box.values"


def endings(state: State) -> list[str]:
    """The rules by which the game is over."""
    met = {"end.river": not state.pile, "end.dams": not any(s.points for s in state.stacks)}
    return [*(rule for rule in met if met[rule]), "end.at-once"] if any(met.values()) else []


def destination_rule(state: State, take: Take) -> str:
    """The rule that says where the card taken goes."""
    if take.dispose:
        return "take.dispose"
    return "take.garbage" if state.river[take.position].card == Card.GARBAGE else "take.hand"


def _of_action(state: State, action: Action) -> Iterator[str]:
    reason = damit.why_illegal(state, action)
    if reason:
        yield from (reason.rule, "refuse.order")
        if reason == Reason.VALUE_TOO_LOW and isinstance(action, Build):
            yield from ["build.collector"] * (Card.COLLECTOR in action.cards)
        return
    if isinstance(action, Take):
        yield from (destination_rule(state, action), "take.refill")
        yield from ["take.price"] * (action.position > 0)
        yield from ["take.stones"] * (state.river[action.position].stones > 0)
    else:
        yield from (*_of_build(action), "build.reward")
    yield "turn.order"


def _of_build(build: Build) -> Iterator[str]:
    yield from ("build.stack", "build.cards", "build.value")
    yield from ["build.species"] * (len(build.cards) > 1)
    yield from ["build.collector"] * (Card.COLLECTOR in build.cards)
    yield from ["build.size"] * (len(build.cards) == 7)


def _of_listing(state: State) -> Iterator[str]:
    yield "turn.one-action"
    for action in damit.legal_actions(state):
        if isinstance(action, Build):
            yield from _of_build(action)
        else:
            yield "take.dispose" if action.dispose else "take.price"


def _of_score(state: State) -> Iterator[str]:
    yield "score.stones"
    for player in state.players:
        yield from ["score.dams"] * bool(player.dams)
        yield from ["score.garbage"] * bool(player.garbage)
        yield from ["score.tiebreak"] * bool(player.hand)
    yield from ["score.winner", "score.shared"][: len(damit.winners(state))]


def _of_record(record: Record) -> Iterator[str]:
    state = record.start
    for action in record.actions:
        yield from (*_of_action(state, action), *endings(state))
        if damit.why_illegal(state, action):
            return
        state = damit.apply(state, action)
