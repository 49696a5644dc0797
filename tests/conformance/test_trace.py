"""The games of trace, and the steps of the porting guide."""

import re
import shlex
from itertools import pairwise

import pytest

import damit
from damit.conformance._cases import make_case
from damit.conformance._rules_in_play import endings
from damit.conformance._selection import Selection, expand
from damit.schemas._protocol import LONGEST_TRACE, MOST_ACTIONS, RULES
from tests.conformance.in_process import quick_vectors, results_of, text_of, vectors
from tests.conformance.wrong_ports import STEP, UNSEEN_EDITION, cached
from tests.support import ROOT

pytestmark = pytest.mark.once

UNSEEN = damit.from_data(UNSEEN_EDITION, damit.Edition)


@pytest.fixture(scope="module", params=[None, UNSEEN], ids=["shipped", "made for an edition"])
def traces(request):
    data = damit.to_data(request.param or damit.PROVISIONAL_2)
    return [c for c in vectors(request.param) if c.op == "trace" and c.edition_data == data]


def hazards(states, actions):
    """What in this game could leave a cache stale."""
    players = len(states[0].players)
    is_made = [before is not after for before, after in pairwise(states)]
    for index, (action, state) in enumerate(zip(actions, states, strict=False)):
        after, turn = states[index + 1], slice(index, index + players)
        if not is_made[index]:
            yield from ["refusal, then a move"] * any(is_made[index + 1 : index + 2])
            continue
        yield from ["disposal"] * getattr(action, "dispose", False)
        yield from endings(after)
        if len(actions[turn]) == players and all(is_made[turn]):
            then = states[index + players]
            yield from [f"{players} builds"] * (then.pile == state.pile and not damit.is_over(then))
            lost = {a.cost for a in damit.legal_actions(state)[-1:] if isinstance(a, damit.Build)}
            emptied = {stack.cost for stack in then.stacks if not stack.points}
            is_same = then.players[state.to_move].hand == state.players[state.to_move].hand
            yield from ["emptied by another"] * bool(is_same and lost & emptied)


def test_the_games_reach_what_makes_a_cache_go_stale(traces):
    met = {each for case in traces for each in hazards(*case.game())}
    rounds = {f"{players} builds" for players in (2, 3, 4)}
    ends = {"end.river", "end.dams", "end.at-once"}
    assert met == {"refusal, then a move", "disposal", "emptied by another", *rounds, *ends}


def test_the_games_keep_to_the_limits_and_meet_every_rule_and_refusal_of_play(traces):
    refusals, winners = set(), set()
    for case in traces:
        steps = case.response["steps"]
        assert len(steps) <= LONGEST_TRACE + 1
        assert sum(len(step["actions"]) for step in steps) <= MOST_ACTIONS
        refusals |= {step["refusal"] for step in steps}
        winners.add(len(steps[-1]["winners"]))
    assert refusals == {None, *damit.Reason} - {"not-your-turn"}
    assert winners == {0, 1, 2, 3, 4}
    beyond = {"box.cards", "box.values", "setup.shuffle", "view.table", "view.hands"}
    assert {rule for case in traces for rule in case.rules} >= set(RULES) - beyond


def only(*keys):
    return STEP, f"        steps.append({{key: step[key] for key in {keys}}})\n"


BARE = only("refusal", "state")
STAGES = [
    (
        *BARE,
        "    me = state.players[state.to_move]\n    if isinstance(action, Take):\n        card,",
        "    raise LookupError\n    if 0:\n        card,",
    ),
    (*BARE, "    if not any(cost == action.cost for cost, _ in state.stacks):", "    if True:"),
    BARE,
    only("refusal", "state", "over", "winners", "scores", "tiebreaks"),
    (),
]


@pytest.mark.parametrize("stage", range(len(STAGES)))
def test_each_step_of_the_guide_ends_in_a_check_that_passes(stage):
    guide = (ROOT / "docs/porting.md").read_text("utf-8")
    words = shlex.split(re.findall(r"^damit check(.*) -- ./port$", guide, re.M)[stage])
    names = {option.strip("-"): expand([name], vectors(None)) for option, name in pairwise(words)}
    cases = quick_vectors() if words else quick_vectors()[::25]
    # A step that has no list is made without one, as the port may be unable to make it.
    no_list = ('"actions": legal_actions(data), **', "**") if STAGES[stage] else ()
    results = results_of(
        STAGES[stage] + no_list, cases, ["trace"], selection=Selection(**names), games=1
    )
    assert (results.exit_code, results.advice) == (0, [])
    assert results.verdict == ("partial" if STAGES[stage] else "conforms")
    assert ("the list of actions, which" in text_of(results).replace("\n", " ")) == (stage < 4)


def cut_short(case):
    arguments = case.arguments()
    arguments["actions"] = arguments["actions"][:-1]
    return make_case(case.id, case.description, [], case.op, **arguments)


def test_the_report_shows_the_first_wrong_step():
    cases = [case for case in quick_vectors() if case.id.endswith("trace-round-of-2-builds")]
    results = results_of(cached("len(state.pile)"), cases, ["trace"])
    [failure] = results.wrong[0].failures
    [whole] = cases
    tried = failure.case.request["actions"]
    assert tried == whole.request["actions"][: len(tried)]
    assert not results_of(cached("len(state.pile)"), [cut_short(failure.case)], ["trace"]).wrong
    assert f"differs  step {len(tried)}: " in text_of(results)
