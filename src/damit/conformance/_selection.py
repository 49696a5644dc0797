"""Which cases a run takes: `--only` and `--skip`, by vector, rule or op."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

import attrs

from ._cases import Case, rule_texts
from ._oracle import OPS

RANDOM_CASE = re.compile(r"random-([0-9]{1,9})-[0-9]{1,9}")


def names_of(case: Case) -> set[str]:
    return {case.id, case.op, *case.rules}


@attrs.frozen
class Selection:
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()

    def takes(self, case: Case) -> bool:
        names = names_of(case)
        return names.isdisjoint(self.skip) and not (self.only and names.isdisjoint(self.only))

    def games(self, wanted: int) -> list[int]:
        """The numbers of the random games that can hold a selected case."""
        named = {int(found[1]) for name in self.only if (found := RANDOM_CASE.fullmatch(name))}
        general = not self.only or any(name in OPS or name in rule_texts() for name in self.only)
        return sorted(named.union(range(wanted * general)))

    def mistakes(self, vectors: Iterable[Case]) -> list[str]:
        """A misspelt name would quietly check less than was meant."""
        known = [*OPS, *rule_texts(), *(case.id for case in vectors)]
        return [
            f"{name} is not an op, a rule or a vector"
            + "".join(f"; did you mean {near}?" for near in get_close_matches(name, known, n=1))
            for name in self.only + self.skip
            if name not in known and not RANDOM_CASE.fullmatch(name)
        ]
