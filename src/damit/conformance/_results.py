"""What a run of the checker found."""

import attrs

from ._cases import ESCAPED, Case
from ._differences import Difference, differences
from ._port import Port, PortError
from ._protocol import REQUIRED_OPS, Json

# The causes that are not rules of the game.
PROTOCOL = "protocol"
LIMITS = "limits"
CARRIED_OVER = "carried-over"
ENCODING = "encoding"
UNKNOWN = "unknown"


@attrs.frozen(eq=False)
class Failure:
    """A wrong answer, or a request that got none."""

    case: Case  # an experiment may put a smaller one in its place, with the same id
    got: Json
    differences: list[Difference]
    error: PortError | None = None
    at_last_action: bool = False  # a game or a count that is right without its last action

    @property
    def words(self) -> list[str]:
        return [str(self.error)] if self.error else [str(each) for each in self.differences]


def ask(port: Port, case: Case, *, in_ascii: bool = False) -> Failure | None:
    """How the port fails a case, if it does. Raises a `PortError` only if it cannot be started."""
    in_ascii = in_ascii or case.id.endswith(ESCAPED)
    try:
        got = port.ask(
            case.request, listed=len(case.response.get("actions", ())), in_ascii=in_ascii
        )
    except PortError as error:
        if error.kind == "start":
            raise
        return Failure(case, {}, [], error)
    found = differences(case.response, got)
    return Failure(case, got, found) if found else None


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
    wrong: list[Group] = attrs.Factory(list)  # the likeliest cause first
    unserved: list[Group] = attrs.Factory(list)  # one group for each kind of error
    start_error: PortError | None = None
    skipped: list[tuple[Case, str]] = attrs.Factory(list)  # vectors, and why
    lacking: list[str] = attrs.Factory(list)  # selected ops that the port does not implement
    games: int = 0  # played to the end
    shrunk: Case | None = None  # what a game that went wrong came down to
    needless_skips: list[str] = attrs.Factory(list)
    partial: bool = False  # some of a full run was left out
    interrupted: bool = False

    @property
    def passes(self) -> int:
        return len(self.passed) + self.passed_in_games

    @property
    def lacking_required(self) -> list[str]:
        return [] if "play" in self.ops else [op for op in self.lacking if op in REQUIRED_OPS]

    @property
    def verdict(self) -> str:
        if self.wrong:
            return "wrong"
        if self.unserved or self.start_error or self.interrupted or not self.passes:
            return "unchecked"
        return "partial" if self.partial or self.lacking_required else "conforms"

    @property
    def exit_code(self) -> int:
        if self.wrong:
            return 1
        return 2 if self.verdict == "unchecked" or self.lacking_required else 0
