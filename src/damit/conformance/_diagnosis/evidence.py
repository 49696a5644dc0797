"""What a run has seen, the means to ask the port more, and whether earlier requests matter."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

import attrs

import damit
from damit import Edition

from ...render._words import counted
from .._cases import Case
from .._port import Port
from .._results import CARRIED_OVER, Failure, Group, ask
from .._scenes.ladders import Ladder
from .._selection import Selection, names_of

_MOST_REMEMBERED = 12_000  # cases; a longer run forgets its oldest
_ENOUGH_GROUPS = 3  # if so many are carried over and none is not, the rest are taken to be
_CONFIRMATIONS = 2  # a port that is wrong by chance must not be told that it remembers
_BY_CHANCE = (
    "The port does not always answer this in the same way. Look for something that varies from run"
    " to run, such as the order of a hash map."
)


@attrs.define
class Evidence:
    port: Port
    selection: Selection
    edition: Edition | None  # if given, no other may be sent
    ladders: Callable[[], Iterable[Ladder]]
    ops: list[str] = attrs.Factory(list)
    passed: list[Case] = attrs.Factory(list)
    failures: list[Failure] = attrs.Factory(list)  # in the order met
    _asked: list[Case] = attrs.Factory(list)  # of the process that is running
    _histories: dict[str, tuple[list[Case], int]] = attrs.Factory(dict)

    def note(self, case: Case, failure: Failure | None) -> None:
        """Keep a case of the run proper, as against one of an experiment."""
        self._asked.append(case)
        if failure:
            self.failures.append(failure)
            self._histories[case.id] = self._asked, len(self._asked)
        if failure and failure.error and failure.error.kind != "error":
            self._asked = []  # the port is started again
        elif len(self._asked) > _MOST_REMEMBERED:
            self._asked = self._asked[_MOST_REMEMBERED // 2 :]

    def history(self, id: str) -> list[Case]:
        """All that the process had been asked when it failed this case, which comes last."""
        asked, length = self._histories[id]
        return asked[:length]

    def may_send(self, case: Case) -> bool:
        in_edition = self.edition is None or case.edition_data == damit.to_data(self.edition)
        return in_edition and case.op in self.ops

    def allows(self, case: Case) -> bool:
        """Whether an experiment may ask this. It need not be among `--only`."""
        return self.may_send(case) and names_of(case).isdisjoint(self.selection.skip)

    def ask(self, case: Case, *, in_ascii: bool = False) -> Failure | None:
        return ask(self.port, case, in_ascii=in_ascii)

    def fails_afresh(self, cases: Sequence[Case]) -> bool:
        """Whether a new process that is asked these cases, and no others, fails the last."""
        self.port.close()  # a port may hold a lock or a socket
        port = self.port.fresh()
        try:
            for case in cases[:-1]:
                ask(port, case)
            return ask(port, cases[-1]) is not None
        finally:
            port.close()


def settle_reruns(
    evidence: Evidence, wrong: list[Group], errors: list[Group]
) -> tuple[list[Group], list[Group]]:
    """Give each group the cases that make it fail again, and gather those that are carried over."""
    standing: list[Group] = []
    passing_alone: list[Group] = []
    for group in wrong:
        taken_as_read = len(passing_alone) >= _ENOUGH_GROUPS and not standing
        alone = not taken_as_read and _fails_alone(evidence, group)
        (standing if alone else passing_alone).append(group)
    unserved = [group for group in errors if _fails_alone(evidence, group)]
    doubtful = [group for group in errors if group not in unserved]
    # A time-out that does not come again was more likely a busy machine, and is slow to look for.
    quick = [g for g in doubtful if g.failures[0].error and g.failures[0].error.kind != "timeout"]
    carried = _carried_over(evidence, passing_alone or quick)
    if carried is None:
        for group in passing_alone:
            group.finding = _BY_CHANCE
        return wrong, errors
    if not passing_alone and carried.rerun is None:  # it falls over in time, whatever it is asked
        return wrong, errors
    if passing_alone:
        carried.failures += [failure for group in quick for failure in group.failures]
    return [carried, *standing], [group for group in errors if group not in quick]


def _fails_alone(evidence: Evidence, group: Group) -> bool:
    id = group.failures[0].case.id
    if evidence.fails_afresh(evidence.history(id)[-1:]):
        group.rerun = [id]
    return group.rerun is not None


def _carried_over(evidence: Evidence, groups: list[Group]) -> Group | None:
    """The failures of these groups as one, if the same requests make the earliest fail again."""
    ids = {failure.case.id for group in groups for failure in group.failures}
    failures = [failure for failure in evidence.failures if failure.case.id in ids]
    shown = {group.failures[0].case.id for group in groups}
    earliest = [*failures[:1], *(failure for failure in failures if failure.case.id in shown)]
    for failure in dict.fromkeys(earliest[:2]):
        *earlier, case = evidence.history(failure.case.id)
        if not all(
            evidence.fails_afresh([*earlier, case]) and not evidence.fails_afresh([case])
            for _ in range(_CONFIRMATIONS)
        ):
            continue
        group = Group(CARRIED_OVER, [failure, *(each for each in failures if each is not failure)])
        if earlier and (culprit := _culprit(evidence, earlier, case)):
            group.rerun = [culprit.id, case.id]
            before = f"{culprit.id} ({culprit.op})"
        else:
            before = f"the {counted(len(earlier), 'request')} that came before"
        group.finding = f"A new process answers this rightly, but not after {before}."
        return group
    return None


def _culprit(evidence: Evidence, earlier: list[Case], case: Case) -> Case | None:
    """One earlier case that is enough to make this one fail.

    The shortest start of the history that is enough ends with a case that is needed.
    """
    lengths = range(1, len(earlier))
    needed = bisect_left(lengths, True, key=lambda n: evidence.fails_afresh([*earlier[:n], case]))
    return earlier[needed] if evidence.fails_afresh([earlier[needed], case]) else None
