"""Shrinks the state of a failing case with Hypothesis."""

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

from .._cases import Case, make_case
from .._results import Failure
from .evidence import Evidence

T = TypeVar("T")
Keep = Callable[[int], int]

_MOST_QUESTIONS = 400  # that the port is asked
_MOST_RESTARTS = 3


def shrink(evidence: Evidence, failure: Failure) -> Failure:
    """A case of the same op that still fails, with as few cards and stones as could be found."""
    case, arguments = failure.case, failure.case.arguments()
    answers: dict[str, Failure | None] = {}

    def still_fails(smaller: Case | None) -> bool:
        if smaller is None or not evidence.allows(smaller):
            return False
        key = json.dumps(smaller.request)
        restarts = [a for a in answers.values() if a and a.error and a.error.kind != "error"]
        if key not in answers and len(answers) < _MOST_QUESTIONS and len(restarts) < _MOST_RESTARTS:
            answers[key] = evidence.ask(smaller)
        answer = answers.get(key)
        return answer is not None and answer.error is None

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
            smallest = find(reductions(), still_fails, settings=quiet, random=Random(0))
        except HypothesisException:
            return failure
        finally:
            set_hypothesis_home_dir(None)
    return (smallest and answers[json.dumps(smallest.request)]) or failure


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
