"""A user's program that uses the whole API. It must run, and pass `mypy --strict`."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any, assert_type

import numpy as np
from hypothesis.strategies import SearchStrategy

import damit
from damit import (
    Action,
    Build,
    Card,
    Edition,
    Record,
    State,
    Take,
    View,
    bots,
    envs,
    render,
    schemas,
    simulation,
    testing,
)
from damit.envs import pettingzoo

edition = Edition(
    name="mine",
    trees={"O": [1, 2, 3]},
    collectors=4,
    garbage=4,
    stones=2,
    stacks=[damit.Stack(3, [4])],
)
assert_type(edition.trees["O"], tuple[int, ...])
damit.new_game(2, deck=edition.cards, first=1, edition=edition)
state = damit.new_game(np.int64(3), seed=42, edition=damit.PROVISIONAL)
assert_type(state, State)
assert_type(state.row[0], damit.Slot)
assert_type(state.river, tuple[damit.Slot, ...])
assert_type(state.players[0], damit.Player)
assert_type(state.players[0].dams, tuple[damit.Dam, ...])
assert_type(state.row[0].card.species, str | None)
assert_type(Card.COLLECTOR.build_value, int)

actions = damit.legal_actions(state, minimal=True)
assert_type(actions, Sequence[Action])
match Random(1).choice(actions[:3]):
    case Take(position, dispose):
        assert_type((position, dispose), tuple[int, bool])
    case Build(cost, cards):
        assert_type((cost, cards), tuple[int, tuple[Card, ...]])
build = Build(np.int64(7), [Card.B2, "C", "O3"])
assert_type(damit.parse_action(str(build)), Action)
assert_type(damit.addable(["O1", "C"], ["C"]), tuple[damit.Card, ...])
assert_type(damit.addable(["O1", "C"]), tuple[damit.Card, ...])
assert_type(damit.best_dam(["O1", "C"]), tuple[damit.Card, ...])
assert_type(damit.cheapest_dam(["O1", "C"], np.int64(3)), tuple[damit.Card, ...])
assert_type(damit.with_pile(damit.arrange(pile=["C", "G"]), ["G", "C"]), damit.State)
assert_type(damit.PROVISIONAL_2, damit.Edition)
assert_type(damit.__version__, str)
assert_type(damit.why_illegal(state, build), damit.Reason | None)
assert_type(damit.apply(state, Take(np.int64(2)), seat=0), State)

seen = damit.view(state, None, open_hands=False)
assert_type(seen.hand, tuple[Card, ...])
assert_type(seen.players[0], damit.PlayerView)
assert_type(seen.players[0].hand, tuple[Card, ...] | None)
assert_type(damit.unseen(seen), tuple[Card, ...])
assert_type(damit.determinize(seen, seed="guess"), State)
assert_type(damit.is_over(seen), bool)
assert_type(damit.score(seen), tuple[damit.Score, ...])
assert_type(damit.tiebreaks(seen), tuple[int | None, ...])
assert_type(damit.winners(seen), tuple[int, ...])

puzzle = damit.arrange(
    hands=[["O3", Card.COLLECTOR], []], stones=[1, 7], built=[[3], []], row=["G"]
)
record = Record(puzzle, [Take(0, dispose=True), "take 1"])
assert_type(damit.replay(record), tuple[State, ...])
assert_type(damit.to_data(record), dict[str, Any])
assert_type(damit.from_data(damit.to_data(edition), Edition), Edition)
assert_type(damit.loads(damit.dumps(seen), View), View)
assert_type(damit.loads(damit.dumps(record).encode(), Record), Record)

try:
    damit.apply(state, build, seat=None)
except damit.IllegalActionError as refused:
    assert_type((refused.reason, refused.rule, refused.index), tuple[damit.Reason, str, int | None])
except damit.InvalidDataError as invalid:
    assert_type((invalid.path, invalid.faults[0]), tuple[str, damit.Fault])
except damit.DamitError:
    raise

assert_type((render.text(seen), render.svg(state)), tuple[str, str])
assert_type(render.describe(state, Take(0)), render.Outcome)
names = ["Otter", "Heron", "Vole"]
assert_type((render.text(seen, names=names), render.svg(state, names=names)), tuple[str, str])
assert_type(render.describe(state, Take(0), names=names), render.Outcome)
assert_type(schemas.schema(schemas.NAMES[0]), dict[str, Any])

bot: bots.Bot = bots.heuristic_bot
assert_type(bot(damit.view(state, 0), Random(1)), Action)
try:
    with ThreadPoolExecutor() as pool:
        summary = simulation.simulate([bot, bots.random_bot], games=2, seed=1, executor=pool)
    assert_type((summary, summary.by_bot[0]), tuple[simulation.Summary, simulation.WinRate])
except simulation.BotError as failed:
    assert_type(failed.record, Record)


def note(game: simulation.Game) -> None:
    assert_type((game.number, game.seating, game.record), tuple[int, tuple[int, ...], Record])


simulation.simulate([bot, bot], games=2, seed=1, paired=True, open_hands=True, on_game=note)

assert_type(envs.decode_action(envs.encode_action(build)), Action | None)
assert_type(envs.legal_steps(state), tuple[int, ...])
assert_type(envs.encode_view(seen), list[int])
print(envs.ENCODING_VERSION, len(envs.ACTION_NAMES), len(envs.OBSERVATION_LAYOUT))
world = pettingzoo.env(players=2)
assert_type(world, pettingzoo.Environment)
world.reset(seed=1)
assert_type(world.view("player_0"), View)

assert_type(testing.editions(), SearchStrategy[Edition])
assert_type(testing.states(players=2, edition=testing.editions()), SearchStrategy[State])
assert_type(testing.actions(state, legal=True), SearchStrategy[Action])


def mistakes() -> None:
    """mypy must refuse each of these: under --strict, an ignore that is not needed is an error."""
    damit.apply(seen, Take(0))  # type: ignore[arg-type]
    damit.apply(state, "take 0")  # type: ignore[arg-type]
    damit.loads("{}", Take)  # type: ignore[type-var]
    state.to_move = 1  # type: ignore[misc]
