"""The strategies that `damit.testing` offers."""

import attrs
import pytest
from hypothesis import Phase, find, given, seed, settings
from hypothesis import strategies as st

import damit
from damit import Build, Reason, Take, is_over, legal_actions, to_data, why_illegal
from damit.render import Outcome
from damit.testing import actions, editions, states
from tests import oracle
from tests.core.tools import complaint, edition, holding
from tests.support import FULLEST_HAND

SEARCH = settings(max_examples=3000, phases=[Phase.generate])
SMALLEST = edition(trees={}, collectors=0, garbage=5, stones=0, stacks=[damit.Stack(1, (0,))])


def dams_left(state):
    return sum(len(stack.points) for stack in state.stacks)


@pytest.mark.parametrize("over", [False, True])
@settings(max_examples=40)
@given(st.data(), st.integers(2, 4), st.sampled_from([damit.PROVISIONAL, SMALLEST]) | editions())
def test_states_are_valid_and_as_asked(over, data, players, box):
    state = data.draw(states(players=players, edition=box, over=over))
    assert oracle.is_valid(to_data(state))
    assert (len(state.players), state.edition, is_over(state)) == (players, box, over)


KINDS = {
    "one take left": lambda state: state.pile_size == 1 and dams_left(state) > 1,
    "one dam left": lambda state: state.pile_size > 1 and dams_left(state) == 1,
    "river ended": lambda state: not state.pile and dams_left(state),
    "dams ended": lambda state: state.pile and not dams_left(state),
    "a hoard": lambda state: len(legal_actions(state)) > 1000,
    "last of four": lambda state: state.to_move == 3 and state.row[3].stones,
}


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_states_of_every_kind_are_drawn(kind):
    assert find(states(), kind, settings=SEARCH).edition == damit.PROVISIONAL_2


@pytest.mark.parametrize("number", range(3))
def test_ties_turn_up_in_a_run_of_the_usual_length(number):
    endings = set()

    @seed(number)
    @given(states(over=True))
    def note(state):
        totals = [score.total for score in damit.score(state)]
        if totals.count(max(totals)) > 1:
            endings.add("shared" if len(damit.winners(state)) > 1 else "tie-break")

    note()
    assert endings == {"shared", "tie-break"}


VALUES = [each for each in vars(damit).values() if isinstance(each, type) and attrs.has(each)]


@pytest.mark.parametrize("cls", [*(x for x in VALUES if x is not damit.Fault), Outcome])
@settings(max_examples=8)
@given(st.data())
def test_each_class_is_drawn_by_its_type(cls, data):
    value = data.draw(st.from_type(cls))
    assert type(value) is cls
    if cls is damit.Record:
        assert len(damit.replay(value)) == len(value.actions) + 1
    elif cls is damit.Score:
        assert value.total == value.dam_points + value.stone_points - value.penalty
    adapter = pytest.importorskip("pydantic").TypeAdapter(cls)  # it checks the parts of a state too
    assert adapter.validate_json(adapter.dump_json(value)) == value


def test_a_failing_test_is_shown_the_action():
    @given(actions(holding("O3"), legal=True))
    def never_builds(action):
        assert isinstance(action, Take)

    with pytest.raises(AssertionError) as caught:
        never_builds()
    assert "action=Build(cost=3, cards=(Card.O3,))" in "".join(caught.value.__notes__)


def test_editions_reach_far_from_the_default():
    def large(state):
        return len(state.edition.cards) > 200 and state.edition.stacks[-1].cost > 11

    assert large(find(states(edition=editions()), large, settings=SEARCH))


@settings(max_examples=40)
@given(st.data(), states(over=False) | st.just(holding(" ".join(FULLEST_HAND))))
def test_legal_actions_are_legal(data, state):
    for table in (state, damit.view(state, state.to_move)):
        assert why_illegal(state, data.draw(actions(table, legal=True))) is None


@given(actions())
def test_any_action_reads_back_from_its_notation(action):
    assert isinstance(action, Take | Build)
    assert damit.parse_action(str(action)) == action


@pytest.mark.parametrize("reason", [None, Reason.DUPLICATE_SPECIES, Reason.TOO_MANY_CARDS])
def test_actions_come_close_to_a_state(reason):
    state = holding("A1 A2 B1 C C C C C E1 O3")
    found = find(actions(state), lambda each: why_illegal(state, each) is reason, settings=SEARCH)
    assert oracle.why_illegal(to_data(state), str(found)) == reason


def test_legal_actions_need_a_table_that_has_some():
    assert actions(holding("", pile=[]), legal=True).is_empty
    assert complaint(actions, legal=True) == "state_or_view: legal actions need a state or a view"
