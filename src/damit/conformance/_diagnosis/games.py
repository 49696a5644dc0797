"""Makes failures smaller: cuts a game to its first wrong action, and shrinks a state."""

from collections.abc import Iterator
from typing import Any

import attrs

import damit

from ...schemas._documents import Json
from ...schemas._protocol import MOST_ACTIONS
from .._answers import game_of
from .._cases import Case, make_case
from .._random_games import SHORT_LIST
from .._results import Failure
from .._selection import RANDOM_CASE
from .evidence import Evidence
from .suspects import suspects

_QUESTIONS = 700  # for all the games together; those left over stay whole
_ENOUGH_QUESTIONS = 150  # if other ops have already pointed to a rule
_CUT_TO_SHOW = 2
_MOST_SHRINKS = 60
_MOST_ERRORS = 3  # while shrinking
_STEPS = 100  # a longer game is first searched in strides


def cut_games(evidence: Evidence) -> tuple[list[Failure], Case | None]:
    """The failures, made smaller, and the one that came from a random game or a whole one."""
    failures = [_looked_at_alone(evidence, each) for each in evidence.failures]
    wrong = [failure for failure in failures if not failure.error]
    has_lead = any(failure.case.op != "play" and suspects(failure) for failure in wrong)
    cutter = _Cutter(evidence, _ENOUGH_QUESTIONS if has_lead else _QUESTIONS)
    from_random = next((each for each in wrong if RANDOM_CASE.fullmatch(each.case.id)), None)
    smaller: dict[Failure, Failure] = {}
    shrunk = None
    if from_random:
        smaller[from_random] = shrunk = _shrunk(evidence, cutter.first_wrong(from_random))
    games = [each for each in wrong if each.case.op == "play" and each is not from_random]
    games.sort(key=lambda each: each.case.length)
    # Where only the list or the score is wrong, the suspects are known, and a cut is only to show.
    to_show = [each for each in games if not each.goes_astray][: 0 if has_lead else _CUT_TO_SHOW]
    for failure in [*to_show, *(each for each in games if each.goes_astray)]:
        if cutter.questions > 0:
            smaller[failure] = cutter.first_wrong(failure)
    if not has_lead:
        for failure in [each for each in wrong if each.case.op == "replay"][:3]:
            smaller.setdefault(failure, cutter.first_wrong(failure))
            if not shrunk and smaller[failure].case.op == "apply":
                smaller[failure] = shrunk = _shrunk(evidence, smaller[failure])
        counts = [each for each in wrong if each.case.op == "perft"]
        for failure in sorted(counts, key=lambda each: each.case.response["nodes"])[:2]:
            smaller[failure] = _divided(evidence, failure)
    to_save = shrunk.case if shrunk and not shrunk.is_overwritten else None
    return [smaller.get(each, each) for each in failures], to_save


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


@attrs.define
class _Cutter:
    evidence: Evidence
    questions: int

    def first_wrong(self, failure: Failure) -> Failure:
        """A failure of any other op is returned as it is."""
        case = failure.case
        if case.op not in ("play", "replay"):
            return failure
        if case.op == "replay":
            for step in filter(self.evidence.allows, _steps(case)):
                if (found := self.evidence.ask(step)) and not found.error:
                    return found
        arguments = case.arguments()
        states, actions = game_of(case.op, arguments)
        # A wrong list or score may show earlier, but a wrong course says more about its cause.
        right, wrong, found = -1, len(actions), failure

        def sizes_between(longest_list: int) -> list[int]:
            return [
                size
                for size in range(right + 1, wrong)
                if case.op == "replay" or len(damit.legal_actions(states[size])) <= longest_list
            ]

        def ask(size: int) -> None:
            nonlocal right, wrong, found
            self.questions -= 1
            shorter = _first_actions(case, arguments, size)
            answer = self.evidence.ask(shorter) if self.evidence.allows(shorter) else None
            if answer and (answer.error or answer.goes_astray or not failure.goes_astray):
                wrong, found = size, answer
            else:
                right = size

        # In order while that is cheap, as a slip may heal later; then by halving what is left.
        for size in sizes_between(SHORT_LIST)[:: len(actions) // _STEPS + 1]:
            if size < wrong:
                ask(size)
        while sizes := sizes_between(MOST_ACTIONS):
            ask(sizes[len(sizes) // 2])
        if found.error:
            return failure
        return attrs.evolve(found, at_last_action=right == wrong - 1)


def _first_actions(case: Case, arguments: Json, size: int) -> Case:
    if record := arguments.get("record"):
        shorter: Json = {"record": damit.Record(record.start, record.actions[:size])}
    else:
        shorter = arguments | {"actions": arguments["actions"][:size]}
    about = f"{case.description}, cut to {size} of its actions"
    return make_case(case.id, about, [], case.op, **shorter)


def _steps(replay: Case) -> Iterator[Case]:
    """A record as single actions. They keep its id, by which they are run again."""
    states, actions = game_of("replay", replay.arguments())
    for index, (state, action) in enumerate(zip(states, actions, strict=False)):
        about = f"action {index} of this game"
        yield make_case(replay.id, about, [], "apply", state=state, action=action)
