"""Which cases a run takes: `--only` and `--skip`, by vector, rule or op."""

import fnmatch
import re
from collections.abc import Iterable
from difflib import get_close_matches

import attrs

from ..schemas._protocol import OPS, RULES
from ._cases import Case

RANDOM_CASE = re.compile(r"random-([0-9]{1,9})-[0-9]{1,9}")


def names_of(case: Case) -> set[str]:
    """The twin of a worked example, for the op `trace`, also goes by the example's id."""
    return {case.id, case.id.removesuffix("/trace"), case.op, *case.rules}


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
        if not self.only or any(name in OPS or name in RULES for name in self.only):
            named.update(range(wanted))
        return sorted(named)


def expand(names: Iterable[str], vectors: Iterable[Case]) -> tuple[str, ...]:
    """The names, with each pattern such as `take.*` replaced by the names that it matches.

    One name may be several, with commas between them.

    A name that matches nothing is a `LookupError`: misspelt, it would quietly check too little.
    """
    general, ids = [*OPS, *RULES], [case.id for case in vectors]
    found: list[str] = []
    words = [each for name in names for each in ([name] if name in ids else name.split(","))]
    for name in (word if word in ids else word.strip() for word in words):
        if name in ids or RANDOM_CASE.fullmatch(name):
            found.append(name)
        elif matches := fnmatch.filter(general, name) or fnmatch.filter(ids, name):
            found += matches
        else:
            near = get_close_matches(name, general + ids, n=1)
            hint = "".join(f"; did you mean {each}?" for each in near)
            raise LookupError(f"{name} is not an op, a rule or a vector{hint}")
    return tuple(found)
