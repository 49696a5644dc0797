"""Makes failures smaller: cuts a game to its first wrong action, and shrinks a state."""

from collections.abc import Iterator
from typing import Any

import attrs

import damit

from ...schemas._documents import Json
from ...schemas._protocol import LIVE_OPS, LONGEST_TRACE
from .._answers import game_of
from .._cases import Case, make_case
from .._random_games import SHORT_LIST
from .._results import Failure
from .._selection import RANDOM_CASE
from .evidence import Evidence
from .suspects import suspects

_GAMES_CUT = 60  # the shortest; the others stay whole
_FEW_GAMES_CUT = 3  # where the suspects are known already, and a cut is only to show
_MOST_SHRINKS = 60
_MOST_ERRORS = 3  # while shrinking


def cut_games(evidence: Evidence) -> tuple[list[Failure], Case | None]:
    """The failures, made smaller, and the one that came from a random game or a whole one."""
    failures = [_looked_at_alone(evidence, each) for each in evidence.failures]
    wrong = [failure for failure in failures if not failure.error]
    wrong.sort(key=lambda each: each.case.length or each.case.reached.get("nodes", 0))
    has_lead = any(failure.case.op != "play" and suspects(failure) for failure in wrong)

    def shortest(op: str, count: int) -> list[Failure]:
        return [each for each in wrong if each.case.op == op][:count]

    astray = [each for each in shortest("play", _GAMES_CUT) if each.goes_astray]
    games = shortest("play", _FEW_GAMES_CUT)
    to_shrink = [each for each in wrong if RANDOM_CASE.fullmatch(each.case.id)]
    smaller: dict[Failure, Failure] = {}
    if not has_lead:
        games += astray
        to_shrink += shortest("replay", _FEW_GAMES_CUT)
        smaller |= {each: _divided(evidence, each) for each in shortest("perft", _FEW_GAMES_CUT)}
    smaller |= {each: first_wrong(evidence, each) for each in dict.fromkeys(games)}
    smaller |= {each: _shrunk(evidence, first_wrong(evidence, each)) for each in to_shrink}
    to_save = (smaller[each].case for each in to_shrink if not each.is_overwritten)
    return [smaller.get(each, each) for each in failures], next(to_save, None)


def _looked_at_alone(evidence: Evidence, failure: Failure) -> Failure:
    """If a step of a trace is right when it is the last, later actions have changed it."""
    if failure.case.op != "trace" or not failure.at_last_action:
        return failure
    whole = evidence.history(failure.case.id)[-1]
    if whole.length == failure.case.length:
        return failure
    if (again := evidence.ask(failure.case)) and again.case.length == failure.case.length:
        return failure
    return attrs.evolve(failure, is_overwritten=evidence.ask(whole) is not None)


def _divided(evidence: Evidence, failure: Failure) -> Failure:
    """Follows a wrong perft count down to a wrong step, or to a count whose parts are all right."""
    while True:
        id, arguments = failure.case.id, failure.case.arguments()
        state, depth = arguments["state"], arguments["depth"]
        about = "on the way to a perft count"
        parts = [make_case(id, about, [], "legal_actions", state=state)]
        for action in damit.legal_actions(state)[:SHORT_LIST] if depth else ():
            parts.append(make_case(id, about, [], "apply", state=state, action=action))
            after = damit.apply(state, action)
            parts.append(make_case(id, about, [], "perft", state=after, depth=depth - 1))
        if not all(map(evidence.allows, parts)):
            return failure
        found = next(filter(None, map(evidence.ask, parts)), None)
        if found is None:
            return attrs.evolve(failure, at_last_action=True)
        if found.error or found.case.op != "perft":
            return failure if found.error else found
        failure = found


def _shrunk(evidence: Evidence, failure: Failure) -> Failure:
    """A case of the same op that still fails, with as few cards and stones as could be found."""
    case, errors = failure.case, 0
    if "state" not in case.request:
        return failure
    for _ in range(_MOST_SHRINKS):
        for arguments in _simpler(failure.case.arguments()):
            smaller = make_case(case.id, f"{case.description}, shrunk", [], case.op, **arguments)
            found = evidence.ask(smaller) if evidence.allows(smaller) else None
            if found and not found.error:
                failure = found
                break
            if found and (errors := errors + 1) == _MOST_ERRORS:  # each may cost a restart
                return failure
        else:
            break
    return failure


def _simpler(arguments: Json) -> Iterator[Json]:
    """The same request with less of one thing. Cards go to the discards, and stones to a rival."""
    state: damit.State = arguments["state"]
    parts: Json = {
        "pile": state.pile,
        "row_stones": [slot.stones for slot in state.row],
        "hands": [player.hand for player in state.players],
        "built": [tuple(dam.cost for dam in player.dams) for player in state.players],
        "garbage": [player.garbage for player in state.players],
    }
    for key, whole in parts.items():
        for less in _less(whole):
            stones = [player.stones for player in state.players]
            if key == "row_stones":
                stones[state.to_move - 1] += sum(whole) - sum(less)
            smaller = damit.arrange(
                **parts | {key: less},
                stones=stones,
                row=[slot.card for slot in state.row],
                players=len(stones),
                to_move=state.to_move,
                edition=state.edition,
            )
            yield arguments | {"state": smaller}
    if isinstance(build := arguments.get("action"), damit.Build):
        for cards in _less(build.cards):
            yield arguments | {"action": damit.Build(build.cost, cards)}


def _less(whole: Any) -> Iterator[Any]:
    """Less of a count, of a tuple of things, or of one item in a list of those."""
    if isinstance(whole, list):
        for index, item in enumerate(whole):
            yield from ([*whole[:index], less, *whole[index + 1 :]] for less in _less(item))
    elif isinstance(whole, int):
        yield from sorted({0, whole // 2, whole - 1} & set(range(whole)))
    else:
        yield from (whole[:size] for size in _less(len(whole)))
        yield from (whole[:index] + whole[index + 1 :] for index in range(len(whole) - 1))


def first_wrong(evidence: Evidence, failure: Failure) -> Failure:
    """Asks for ever longer starts of a game. A failure of any other op is returned as it is."""
    case = failure.case
    is_slow = case.length > LONGEST_TRACE or (failure.error and failure.error.kind == "timeout")
    if case.op not in ("replay", *LIVE_OPS) or failure.at_last_action or is_slow:
        return failure
    right = -1  # the length of the last start that passed
    for shorter in filter(evidence.allows, _starts(case)):
        found = evidence.ask(shorter)
        if found and bool(found.error) != bool(failure.error):
            break
        # A wrong list or score may show earlier, but a wrong course says more about its cause.
        if found and (found.goes_astray or not failure.goes_astray):
            return attrs.evolve(found, at_last_action=shorter.length == right + 1)
        right = shorter.length
    return failure


def _starts(case: Case) -> Iterator[Case]:
    """They keep the game's id, by which they are run again. A record is first tried by `apply`."""
    arguments = case.arguments()
    states, actions = game_of(arguments)
    for index, action in enumerate(actions if case.op == "replay" else ()):
        about = f"action {index} of this game"
        yield make_case(case.id, about, [], "apply", state=states[index], action=action)
    for size, state in enumerate(states):
        about = f"{case.description}, cut to {size} of its actions"
        if case.op == "replay":
            record = damit.Record(states[0], actions[:size])
            yield make_case(case.id, about, [], case.op, record=record)
        elif len(damit.legal_actions(state)) <= SHORT_LIST or size == len(actions):
            shorter = arguments | {"actions": actions[:size]}
            yield make_case(case.id, about, [], case.op, long_lists=True, **shorter)
