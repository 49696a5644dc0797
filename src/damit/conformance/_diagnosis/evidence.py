"""What a run has seen, and the means to ask the port more."""

from collections.abc import Callable, Iterable, Sequence

import attrs

import damit
from damit import Edition

from .._cases import Case
from .._port import Port
from .._results import Failure, ask
from .._scenes.ladders import Ladder
from .._selection import Selection, names_of

_MOST_REMEMBERED = 12_000  # cases; a longer run forgets its oldest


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
