"""The report as text for a person. Its cases are dense, so that it fits one screen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from shutil import get_terminal_size
from textwrap import wrap

from damit import Action, Edition, State

from ..._model.edition import BUILT_IN
from ...render._words import counted, printable
from ...schemas._protocol import LIVE_OPS, RULES
from .._cases import Case
from .._differences import brief
from .._port import PortError
from .._results import Failure, Group
from . import Report, cause_text, edition_words

_IN_FULL = 3  # groups of wrong answers; the others are only named
_DIFFERENCES_SHOWN = 4
_LABEL = 8  # columns


def as_text(report: Report) -> str:
    results = report.results
    blocks = [list(_wrong_lines(report, group)) for group in results.wrong[:_IN_FULL]]
    if others := [f"{each.cause} ({len(each.failures)})" for each in results.wrong[_IN_FULL:]]:
        blocks.append(_wrapped(f"Also wrong: {', '.join(others)}"))
    for group in results.unserved:
        ops = ", ".join(dict.fromkeys(failure.case.op for failure in group.failures))
        title = f"ERROR in {ops}: {counted(len(group.failures), 'request')} not served"
        about = _labelled("about", f"{group.cause}, to judge by the cases that fail")
        blocks.append([title, *about, *failure_lines(report, group, group.failures[0])])
    if results.start_error:
        blocks.append(["ERROR in hello: 1 request not served", *error_lines(results.start_error)])
    blocks.append([*(line for note in report.notes() for line in _wrapped(note)), report.verdict()])
    return "\n\n".join("\n".join(map(printable, block)) for block in blocks)


def _wrong_lines(report: Report, group: Group) -> Iterator[str]:
    rivals = f" (or else {', '.join(group.rivals)})" if group.rivals else ""
    yield f"WRONG {group.cause}: {counted(len(group.failures), 'wrong answer')}{rivals}"
    yield from _labelled("rule", cause_text(group.cause))
    yield from _labelled("found", group.finding)
    yield from failure_lines(report, group, group.failures[0])


def failure_lines(report: Report, group: Group, failure: Failure) -> Iterator[str]:
    yield from _labelled("case", f"{failure.case.id}: {failure.case.description}")
    # Where an action goes wrong, the game is shown before it, and otherwise after it.
    made = failure.case.length - failure.goes_astray if failure.at_last_action else 0
    if failure.error:
        made = failure.case.length - 1
    for label, text in case_lines(failure.case, max(made, 0)):
        yield from _labelled(label, text)
    if failure.error:
        yield from error_lines(failure.error)
    else:
        found = failure.differences
        shown = [str(each) for each in found[:_DIFFERENCES_SHOWN]]
        if len(found) > len(shown):
            shown.append(f"and {counted(len(found) - len(shown), 'more field')}")
        yield from _labelled("differs", "\n".join(shown))
    if group.cause in RULES:
        yield from _labelled("examples", f"docs/examples.md#{group.cause.replace('.', '')}")
    yield f"  {'rerun':<{_LABEL}} {report.rerun(group)}"


def error_lines(error: PortError) -> list[str]:
    stderr = [line.expandtabs()[:200] for line in error.stderr]
    return _labelled("cause", str(error)) + _under("stderr", stderr)


def _wrapped(text: str, indent: int = 0) -> list[str]:
    width = max(60, min(100, get_terminal_size((100, 24)).columns))
    return wrap(printable(text), width - indent, break_on_hyphens=False)


def _labelled(label: str, text: str) -> list[str]:
    return _under(label, [each for line in text.split("\n") for each in _wrapped(line, _LABEL + 3)])


def _under(label: str, lines: list[str]) -> list[str]:
    return [f"  {'' if number else label:<{_LABEL}} {line}" for number, line in enumerate(lines)]


Lines = Iterator[tuple[str, str]]  # each as a label and a text

_ACTIONS_SHOWN = 8
_LONGEST_HEAP, _MOST_ALIKE = 20, 7  # items; a heap with more is summed up


def case_lines(case: Case, made: int = 0) -> Lines:
    """A game is shown as it stands when so many of its actions have been tried."""
    arguments = case.arguments()
    if case.op == "new_game":
        yield from _edition_lines(arguments["edition"])
        keys = ["players", "first", "seed" if "seed" in case.request else "deck"]
        yield "request", _request(case, keys)
    elif case.op in ("replay", *LIVE_OPS):
        yield from _game_lines(case.op, *case.game(), made)
    else:
        yield from state_lines(arguments["state"])
        if case.op == "apply":
            yield "action", case.request["action"]
        else:
            yield "request", _request(case, [key for key in arguments if key != "state"])


def _game_lines(op: str, states: list[State], actions: Sequence[Action], made: int) -> Lines:
    is_refused = bool(actions) and states[-1] is states[-2] and op in LIVE_OPS
    made = min(made, len(actions) - is_refused)
    if made:
        yield op, f"{_actions(actions[:made])}, after which the game is:"
    yield from state_lines(states[made])
    if len(actions) == made + 1:
        note = "; it is refused, which leaves the game as it was" if is_refused else ""
        place = f"step {made + 1}" if op == "trace" else f"index {made}"
        yield "action", f"{actions[-1]} ({place}{note})"
    elif not made or actions[made:]:
        yield op, _actions(actions[made:])


def _actions(actions: Sequence[Action]) -> str:
    shown = ", ".join(map(str, actions[-_ACTIONS_SHOWN:])) or "no actions"
    more = len(actions) - _ACTIONS_SHOWN
    return f"{counted(more, 'action')}, then {shown}" if more > 0 else shown


def _request(case: Case, keys: list[str]) -> str:
    return ", ".join([case.op, *(f"{key} {brief(case.request[key])}" for key in keys)])


def _heap(items: Sequence[object]) -> str:
    if len(items) <= min(_LONGEST_HEAP, _MOST_ALIKE * len(set(items))):
        return " ".join(map(str, items))
    return " ".join(f"{item}*{n}" if n > 1 else str(item) for item, n in Counter(items).items())


def _edition_lines(edition: Edition) -> Lines:
    if edition in BUILT_IN.values():
        yield "edition", edition_words(edition)
    else:
        trees = " ".join(key + "".join(map(str, values)) for key, values in edition.trees.items())
        others = f"{edition.collectors} C, {edition.garbage} G, {edition.stones} stones each"
        yield "edition", f"{edition_words(edition)}: trees {trees[:120] or 'none'}, {others}"


def state_lines(state: State) -> Lines:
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
