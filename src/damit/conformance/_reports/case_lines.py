"""A case in a few lines, for a person. They are dense, so that a report fits one screen."""

from collections import Counter
from collections.abc import Iterator, Sequence

from damit import Action, Edition, State

from ..._model.edition import BUILT_IN
from ...render._words import counted
from .._answers import game_of
from .._cases import Case
from .._differences import brief
from .._results import Failure
from .report import edition_words

Lines = Iterator[tuple[str, str]]  # each as a label and a text

_ACTIONS_SHOWN = 8
_LONGEST_HEAP = 20  # items; a longer one is summed up


def case_lines(failure: Failure) -> Lines:
    case, arguments = failure.case, failure.case.arguments()
    if case.op == "new_game":
        yield from _edition_lines(arguments["edition"])
        keys = ["players", "first", "seed" if "seed" in case.request else "deck"]
        yield "request", _request(case, keys)
    elif case.op in ("play", "replay"):
        yield from _game_lines(failure, *game_of(case.op, arguments))
    else:
        yield from _state_lines(arguments["state"])
        if case.op == "apply":
            yield "action", case.request["action"]
        else:
            yield "request", _request(case, [key for key in arguments if key != "state"])


def _game_lines(failure: Failure, states: list[State], actions: Sequence[Action]) -> Lines:
    op = failure.case.op
    if not (failure.at_last_action and actions):
        yield from _state_lines(states[0])
        yield op, _actions(actions)
        return
    yield op, f"{_actions(actions[:-1])}, after which the game is:"
    yield from _state_lines(states[-2])
    is_refused = states[-1] is states[-2]
    note = "; it is refused, which leaves the game as it was" if is_refused and op == "play" else ""
    yield "action", f"{actions[-1]} (index {len(actions) - 1}{note})"


def _actions(actions: Sequence[Action]) -> str:
    shown = ", ".join(map(str, actions[:_ACTIONS_SHOWN])) or "no actions"
    more = len(actions) - _ACTIONS_SHOWN
    return f"{shown}, and {more:,} more" if more > 0 else shown


def _request(case: Case, keys: list[str]) -> str:
    return ", ".join([case.op, *(f"{key} {brief(case.request[key])}" for key in keys)])


def _heap(items: Sequence[object]) -> str:
    if len(items) <= _LONGEST_HEAP:
        return " ".join(map(str, items))
    return " ".join(f"{item}*{n}" if n > 1 else str(item) for item, n in Counter(items).items())


def _edition_lines(edition: Edition) -> Lines:
    if edition in BUILT_IN.values():
        yield "edition", edition_words(edition)
    else:
        trees = " ".join(key + "".join(map(str, values)) for key, values in edition.trees.items())
        others = f"{edition.collectors} C, {edition.garbage} G, {edition.stones} stones each"
        yield "edition", f"{edition_words(edition)}: trees {trees[:120] or 'none'}, {others}"


def _state_lines(state: State) -> Lines:
    yield from _edition_lines(state.edition)
    row = " ".join(
        f"{slot.card}({counted(slot.stones, 'stone')})" if slot.stones else slot.card
        for slot in state.row
    )
    pile = f"{state.pile_top} on a pile of {state.pile_size}" if state.pile else "the pile is empty"
    yield "river", f"{row} | {pile}"
    yield "stacks", " | ".join(f"{s.cost}: {_heap(s.points) or 'empty'}" for s in state.stacks)
    for seat, player in enumerate(state.players):
        parts = [f"hand {_heap(player.hand) or 'empty'}", counted(player.stones, "stone")]
        if player.dams:
            parts.append(f"dams worth {_heap([dam.points for dam in player.dams])}")
        if player.garbage:
            parts.append(f"{player.garbage} garbage")
        if seat == state.to_move:
            parts.append("to move")
        yield f"seat {seat}", ", ".join(parts)
