"""What a run of the checker found."""

import json

import attrs

from ..schemas._documents import Json
from ..schemas._protocol import LIVE_OPS, REQUIRED_OPS
from ._cases import ESCAPED, Case
from ._differences import Difference, differences, parts_left_out, step_differences
from ._port import Port, PortError

# The causes that are not rules of the game.
PROTOCOL = "protocol"
LIMITS = "limits"
CARRIED_OVER = "carried-over"
ENCODING = "encoding"
STALE = "stale"
COPYING = "copying"
MOVE_LIST = "move-list"
UNKNOWN = "unknown"


@attrs.frozen(eq=False)
class Failure:
    """A wrong answer, or a request that got none."""

    case: Case  # an experiment may put a smaller one in its place, with the same id
    got: Json
    differences: list[Difference]
    error: PortError | None = None
    at_last_action: bool = False  # a game or a count that is right without its last action
    is_stale: bool = False  # each wrong answer in a trace was right at an earlier step
    is_overwritten: bool = False  # a step of a trace that is right until later actions are made

    @property
    def goes_astray(self) -> bool:
        """Whether the course of the game is wrong, and not only what is worked out from it."""
        of_the_course = ("refusal", "illegal", "index", "state")
        return any(each.path.startswith(of_the_course) for each in self.differences)

    @property
    def words(self) -> list[str]:
        return [str(self.error)] if self.error else [str(each) for each in self.differences]


def ask(port: Port, case: Case, *, in_ascii: bool = False) -> Failure | None:
    """How the port fails a case, if it does. Raises a `PortError` only if it cannot be started."""
    return judge(case, response_to(port, case, in_ascii=in_ascii))


def response_to(port: Port, case: Case, *, in_ascii: bool = False) -> Json | PortError:
    in_ascii = in_ascii or case.id.endswith(ESCAPED)
    try:
        return port.ask(case.request, listed=case.listed, in_ascii=in_ascii)
    except PortError as error:
        if error.kind == "start":
            raise
        return error


def judge(case: Case, got: Json | PortError) -> Failure | None:
    """A trace that fails is cut to its first wrong step."""
    if isinstance(got, PortError):
        return Failure(case, {}, [], got)
    found = differences(case.response, got)
    if not found or (step := found[0].step) is None:
        return Failure(case, got, found) if found else None
    steps = case.response["steps"]
    request = case.request | {"actions": case.request["actions"][:step]}
    cut = attrs.evolve(case, request=request, response={"id": 1, "steps": steps[: step + 1]})
    is_stale = _is_stale(steps, got["steps"])
    return Failure(cut, got["steps"][step], found, at_last_action=True, is_stale=is_stale)


def _is_stale(right: list[Json], got: list[Json]) -> bool:
    """Whether all that is wrong was right earlier, for as long as the game is on course.

    One step is not enough: a misread rule often gives an earlier answer by chance.
    """
    earlier: set[tuple[str, str]] = set()
    has_erred = False
    for number, found in enumerate(step_differences(right, got)):
        now, given = _answers_in(right[number]), got[number]
        if found and (found[0].is_about_a_refusal or found[0].path.startswith("state")):
            return has_erred or _is_left_over(right[: number + 1], given)
        if found and not _answers_in(given) <= earlier | now:
            return False
        has_erred = has_erred or bool(found)
        earlier |= now
    return True


def _answers_in(step: Json) -> set[tuple[str, str]]:
    """Each answer that a port might keep by itself, with a name for it."""
    answers: Json = {}
    for key in ("scores", "tiebreaks"):
        if isinstance(step.get(key), list):
            answers |= {f"{key} {seat}": each for seat, each in enumerate(step[key])}
    if answers:
        answers["outcome"] = step.get("over"), step.get("winners") or []
    if isinstance(listed := step.get("actions") or [], list):
        actions = [sorted(str(action).split()) for action in listed]
        for are_builds in (False, True) if actions else ():
            alike = [words for words in actions if ("build" in words) == are_builds]
            answers[f"builds: {are_builds}"] = sorted(alike)
    return {(name, json.dumps(each, sort_keys=True)) for name, each in answers.items()}


def _is_left_over(right: list[Json], given: Json) -> bool:
    """Whether a legal action is answered with an earlier state, or is made but keeps a refusal."""
    *before, now = right
    if now["refusal"]:
        return False
    if refusal := given.get("refusal"):
        is_made = not differences({"state": now["state"]}, given)
        return is_made and any(step["refusal"] == refusal for step in before)
    return any(not differences({"state": step["state"]}, given) for step in before)


@attrs.define(eq=False)
class Group:
    """The failures that have one cause."""

    cause: str  # a rule, or one of the names above
    failures: list[Failure]  # the one to show comes first
    rivals: list[str] = attrs.Factory(list)  # other causes that would explain as much
    finding: str = ""  # what an experiment showed
    # The ids of the cases that make it fail in a new run, or None if that takes the whole run.
    rerun: list[str] | None = None


@attrs.define
class Results:
    name: str | None = None  # the port's own; None if it never said hello
    ops: list[str] = attrs.Factory(list)  # that the port lists
    passed: list[Case] = attrs.Factory(list)  # vectors
    passed_in_games: int = 0
    passed_in_log: int | None = None  # None if the check is live
    wrong: list[Group] = attrs.Factory(list)  # the likeliest cause first
    unserved: list[Group] = attrs.Factory(list)  # one group for each kind of error
    start_error: PortError | None = None
    skipped: list[tuple[Case, str]] = attrs.Factory(list)  # vectors, and why
    lacking: list[str] = attrs.Factory(list)  # selected ops that the port does not implement
    games: int = 0  # played to the end
    shrunk: Case | None = None  # what a game that went wrong came down to
    advice: list[str] = attrs.Factory(list)
    gaps: list[str] = attrs.Factory(list)  # what else was not checked, in words
    partial: bool = False  # some of a full run was left out
    interrupted: bool = False

    def note_parts_left_out(self, case: Case, got: Json) -> None:
        """For an answer that passed."""
        for part in parts_left_out(got["steps"]) if case.op == "trace" else ():
            if (gap := f"{part}, which the steps of trace leave out") not in self.gaps:
                self.gaps.append(gap)

    @property
    def passes(self) -> int:
        return len(self.passed) + self.passed_in_games + (self.passed_in_log or 0)

    @property
    def lacking_required(self) -> list[str]:
        is_live = any(op in self.ops for op in LIVE_OPS)
        return [] if is_live else [op for op in self.lacking if op in REQUIRED_OPS]

    @property
    def verdict(self) -> str:
        if self.wrong:
            return "wrong"
        if self.unserved or self.start_error or self.interrupted or not self.passes:
            return "unchecked"
        return "partial" if self.partial or self.gaps or self.lacking_required else "conforms"

    @property
    def exit_code(self) -> int:
        if self.wrong:
            return 1
        return 2 if self.verdict == "unchecked" or self.lacking_required else 0
