"""Shrinks the position of a failing case with Hypothesis."""

import json
import tempfile
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, find, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import HypothesisException

import damit
from damit import Build, State

from ._cases import Case, make_case

T = TypeVar("T")
Keep = Callable[[int], int]

_MOST_QUESTIONS = 400  # that the port is asked


def shrink(case: Case, fails: Callable[[Case], bool]) -> Case:
    """A case of the same op that still fails, with as little on the table as could be found."""
    arguments = case.arguments()
    if "state" not in arguments:
        return case
    verdicts: dict[str, bool] = {}

    def still_fails(smaller: Case | None) -> bool:
        if smaller is None:
            return False
        key = json.dumps(smaller.request)
        if key not in verdicts and len(verdicts) < _MOST_QUESTIONS:
            verdicts[key] = fails(smaller)
        return verdicts.get(key, False)

    @st.composite
    def reductions(draw: st.DrawFn) -> Case | None:
        def keep(amount: int) -> int:
            """Nearly always the whole amount, so the failure is found again; it shrinks to 0."""
            return min(amount, draw(st.sampled_from(range(amount * 30 + 1))))

        try:
            description = f"{case.description}, shrunk"
            return make_case(case.id, description, [], case.op, **_reduce(arguments, keep))
        except damit.InvalidDataError:  # such as cards that the default edition lacks
            return None

    quiet = settings(
        database=None,
        max_examples=200,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        deadline=None,
    )
    with tempfile.TemporaryDirectory() as home:
        set_hypothesis_home_dir(home)  # or it leaves a folder in the porter's project
        try:
            return find(reductions(), still_fails, settings=quiet, random=Random(0)) or case
        except HypothesisException:
            return case
        finally:
            set_hypothesis_home_dir(None)


def _some(items: Sequence[T], keep: Keep) -> list[T]:
    return [item for item in items if keep(1)]


def _reduce(arguments: dict[str, Any], keep: Keep) -> dict[str, Any]:
    state: State = arguments["state"]
    needed = (state.to_move, arguments.get("seat"))
    seats = [seat for seat in range(len(state.players)) if keep(1) or seat in needed]
    reduced = arguments | {"state": _reduce_state(state, seats, keep)}
    if arguments.get("seat") is not None:
        reduced["seat"] = seats.index(arguments["seat"])
    if isinstance(action := arguments.get("action"), Build):
        reduced["action"] = Build(action.cost, _some(action.cards, keep))
    return reduced


def _reduce_state(state: State, seats: list[int], keep: Keep) -> State:
    edition = state.edition if keep(1) else damit.PROVISIONAL
    parts = [
        (_some(p.hand, keep), keep(p.garbage), _some(p.dams, keep), keep(p.stones))
        for p in state.players
    ]
    hands, garbage, dams, stones = map(list, zip(*(parts[seat] for seat in seats), strict=True))
    row_stones = [keep(slot.stones) for slot in state.row]
    to_move = seats.index(state.to_move)
    stones[to_move - 1] += len(seats) * edition.stones - sum(stones) - sum(row_stones)
    return damit.arrange(
        players=len(seats),
        to_move=to_move,
        hands=hands,
        stones=stones,
        garbage=garbage,
        built=[[dam.cost for dam in each] for each in dams],
        row=[slot.card for slot in state.row][: keep(len(state.row))],
        row_stones=row_stones,
        pile=state.pile[: keep(len(state.pile))],
        edition=edition,
    )
