from random import Random

import numpy as np
import pytest

import damit
from damit import Build, Card, Take
from damit.envs import (
    ACTION_NAMES,
    ENCODING_VERSION,
    OBSERVATION_LAYOUT,
    decode_action,
    encode_action,
    encode_view,
    legal_steps,
)
from damit.envs._steps import add_step
from tests.envs.boxes import EXTREME, SMALL
from tests.support import FULLEST_HAND, RECORD


def sample_states():
    """Hands of up to nine cards, with any stones, river and empty stacks, in three editions."""
    rng = Random(0)
    for edition in (damit.PROVISIONAL, SMALL, EXTREME):
        for size in range(10):
            deck = rng.sample(edition.cards, len(edition.cards))
            hand = [card for card in deck[5:] if card != "G"][:size]
            stones = rng.randint(0, 4)
            emptied = rng.choice(edition.stacks)
            yield damit.arrange(
                edition=edition,
                row=deck[:4],
                pile=deck[4:5],
                hands=[hand, []],
                stones=[stones, 2 * edition.stones - stones],
                built=[[], [emptied.cost] * len(emptied.points)],
            )
    yield damit.arrange(hands=[["C"] * 9 + ["A1", "W3"], []], row=["G", "O1", "G"], pile=["G"])
    # Only seven threes make 21, and only seven cards fit.
    threes = [f"{letter}3" for letter in "ABEMOPW"]
    yield damit.arrange(edition=EXTREME, hands=[[*threes, "C"], []], built=[[2] * 20, []])


STATES = list(sample_states())


def walk(table, steps=()):
    """Every action that the masks lead to."""
    action = decode_action(steps)
    following = legal_steps(table, steps)
    assert bool(following) == (action is None), f"a dead end, or a step too many: {steps}"
    assert list(following) == sorted(set(following))
    if action is not None:
        assert encode_action(action) == steps
        yield action
    for step in following:
        yield from walk(table, (*steps, step))


@pytest.mark.parametrize("state", STATES)
def test_the_masks_lead_to_every_legal_action_once_and_to_nothing_else(state):
    reached = list(walk(damit.view(state, 0)))
    assert sorted(map(str, reached)) == sorted(map(str, damit.legal_actions(state)))
    assert set(damit.legal_actions(state, minimal=True)) <= set(reached)


def test_the_masks_serve_the_fullest_hand():
    state, rng = damit.arrange(hands=[FULLEST_HAND, []]), Random(0)
    for action in rng.sample(damit.legal_actions(state), 40):
        steps = encode_action(action)
        assert all(step in legal_steps(state, steps[:at]) for at, step in enumerate(steps))
    for _ in range(40):
        steps = ()
        while following := legal_steps(state, steps):
            steps += (rng.choice(following),)
        assert damit.why_illegal(state, decode_action(steps)) is None


def test_the_masks_agree_with_why_illegal_on_any_action():
    rng, reasons = Random(0), set()
    for state in STATES:
        hand = state.players[0].hand
        actions = [Take(position, dispose) for position in range(5) for dispose in (False, True)]
        for _ in range(20):
            cards = rng.sample([*hand, "C"], rng.randint(0, len(hand) + 1))
            actions.append(Build(rng.choice([6, *(stack.cost for stack in state.stacks)]), cards))
        for action in actions:
            steps, reason = encode_action(action), damit.why_illegal(state, action)
            allowed = [step in legal_steps(state, steps[:at]) for at, step in enumerate(steps)]
            assert all(allowed) == allowed[-1] == (reason is None)
            reasons.add(reason)
    assert reasons == {None, *damit.Reason} - {"game-over", "not-your-turn"}


def test_the_environments_accept_exactly_the_steps_in_the_mask():
    rng = Random(0)
    for state in STATES:
        steps = ()
        while mask := legal_steps(state, steps):
            for step in range(len(ACTION_NAMES)):
                if step in mask:
                    assert add_step(state, steps, step) == (*steps, step)
                else:
                    with pytest.raises(damit.DamitError):
                        add_step(state, steps, step)
            steps += (rng.choice(mask) if steps else mask[-1],)


def test_no_step_is_legal_out_of_turn_or_after_the_end():
    hands = [["A3"], ["B3"]]
    state, over = damit.arrange(hands=hands), damit.arrange(hands=hands, pile=[])
    assert legal_steps(state, [12]) == (33,)
    for table in (damit.view(state, 1), damit.view(state, None, open_hands=True), over):
        assert legal_steps(table) == legal_steps(table, [12]) == legal_steps(table, [12, 33]) == ()


def test_the_action_numbers_never_change():
    assert ENCODING_VERSION == 1
    assert ", ".join(ACTION_NAMES) == (
        "take 0, take 0 dispose, take 1, take 1 dispose, take 2, take 2 dispose, take 3, "
        "take 3 dispose, take 4, take 4 dispose, build 1, build 2, build 3, build 4, build 5, "
        "build 6, build 7, build 8, build 9, build 10, build 11, build 12, build 13, build 14, "
        "build 15, build 16, build 17, build 18, build 19, build 20, build 21, play A1, play A2, "
        "play A3, play B1, play B2, play B3, play C, play E1, play E2, play E3, play M1, play M2, "
        "play M3, play O1, play O2, play O3, play P1, play P2, play P3, play W1, play W2, play W3, "
        "finish"
    )
    assert encode_action(Take(2, dispose=True)) == (5,)
    assert encode_action(Build(7, ["O3", "C", "B2"])) == (16, 35, 37, 46, 53)
    assert decode_action(np.array([30, 31, 52, 53])) == Build(21, ["A1", "W3"])


def test_the_layout_never_changes():
    assert {name: (at.start, at.stop) for name, at in OBSERVATION_LAYOUT.items()} == {
        "seated": (0, 4),
        "to_move": (4, 8),
        "hand_size": (8, 12),
        "stones": (12, 16),
        "garbage": (16, 20),
        "dam_points": (20, 24),
        "hand": (24, 47),
        "discard": (47, 70),
        "river": (70, 185),
        "row_stones": (185, 189),
        "pile_size": (189, 190),
        "stack_size": (190, 211),
        "stack_points": (211, 232),
        "build_cost": (232, 253),
        "build_cards": (253, 276),
    }


def test_an_observation_never_changes():
    state = damit.arrange(
        edition=SMALL,
        players=3,
        to_move=1,
        hands=[["A1"], ["C", "C", "E3"], []],
        stones=[1, 3, 0],
        garbage=[0, 0, 2],
        built=[[1, 4], [], []],
        row=["G", "A2", "W2", "C"],
        row_stones=[0, 2],
        pile=["E1", "A3"],
    )
    numbers = encode_view(damit.view(state, 1), [13, 37, 37])
    assert len(numbers) == 276
    assert numbers[:24] == [1, 1, 1, 0, 1, 0, 0, 0, 3, 0, 1, 0, 3, 0, 1, 0, 0, 2, 0, 0, 0, 0, 7, 0]
    assert {at: number for at, number in enumerate(numbers) if number and at >= 24} == {
        **{30: 2, 33: 1},  # the hand
        **{53: 1, 56: 1, 68: 1},  # the discards: C, E3, W2
        **{80: 1, 94: 1, 137: 1, 145: 1, 169: 1, 186: 2, 189: 2},  # the river
        **{193: 1, 197: 1, 214: 3, 218: 9},  # the stacks
        **{235: 1, 259: 2},  # the half-made build
    }


def test_an_observation_holds_no_secret():
    for number, state in enumerate(damit.replay(RECORD)[:-1:3]):
        for seat in (None, *range(len(state.players))):
            view = damit.view(state, seat)
            other = damit.determinize(view, seed=number)
            assert encode_view(damit.view(other, seat, open_hands=True)) == encode_view(view)
            shows = encode_view(view, encode_action(Build(3, [Card.A3]))[:-1]) != encode_view(view)
            assert shows == (seat == state.to_move)


@pytest.mark.parametrize(
    ("steps", "path"),
    [
        *[([bad], "steps[0]") for bad in (-1, 54, True, 1.0, "1", None, 31, 53)],
        *[(bad, "steps[1]") for bad in ([0, 0], [12, 0], [12, 12])],
        *[(bad, "steps[2]") for bad in ([12, 40, 31], [12, 53, 53])],
        ([12] + [37] * 21, "steps[21]"),
        *[(bad, "steps") for bad in (3, None, "take 0", np.array(3))],
    ],
)
def test_ill_formed_steps_are_named(steps, path):
    view = damit.view(STATES[0], 0)
    for call in (decode_action, lambda s: legal_steps(view, s), lambda s: encode_view(view, s)):
        with pytest.raises(damit.InvalidDataError) as caught:
            call(steps)
        assert caught.value.path == path


@pytest.mark.parametrize(
    ("call", "path"),
    [
        (lambda: encode_action("take 0"), "action"),
        (lambda: encode_action(Build(22, ["A1"])), "action"),
        (lambda: encode_action(Build(3, ["G"])), "action"),
        (lambda: encode_view(STATES[0]), "view"),
        (lambda: legal_steps(None), "state_or_view"),
        (lambda: legal_steps(None, [12]), "state_or_view"),
    ],
)
def test_other_bad_arguments_are_named(call, path):
    with pytest.raises(damit.InvalidDataError) as caught:
        call()
    assert caught.value.path == path
