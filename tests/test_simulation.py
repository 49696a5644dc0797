import multiprocessing
import operator
import pickle
import random
import sys
import sysconfig
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from hashlib import sha256
from itertools import permutations
from math import comb
from pathlib import Path

import attrs
import numpy
import pytest
from distributed import Client, LocalCluster

import damit
from damit import simulation
from damit.bots import heuristic_bot, random_bot
from damit.simulation import BotError, simulate
from tests.envs.boxes import ALL_LEVEL, SMALL

BOTS = [heuristic_bot, random_bot, random_bot]


def small(bots=BOTS, **options):
    return simulate(bots, **{"games": 30, "seed": 1, "edition": SMALL, **options})


def raises_in_seat_1(view, rng):
    return 1 / 0 if view.seat == 1 and view.pile_size < 5 else damit.Take(0)


def fails_in_game_6(view, rng):
    if rng.getstate() == random.Random("1/6/0").getstate():
        raise RuntimeError
    return damit.Take(0)


@pytest.fixture(params=["threads", "processes", "dask"], scope="module")
def executor(request):
    if request.param == "dask":
        options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
        # Even with no dashboard the scheduler serves health pages, by default on a fixed port.
        scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
        with (
            LocalCluster(n_workers=2, scheduler_kwargs=scheduler, **options) as cluster,
            Client(cluster) as client,
        ):
            yield client.get_executor()
    elif request.param == "processes":
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            yield pool
    else:
        with ThreadPoolExecutor(3) as pool:
            yield pool


def test_neither_a_result_nor_a_failure_depends_on_the_executor(executor):
    seen = []
    assert small(executor=executor, progress=seen.append) == small()
    assert seen == list(range(1, 31))

    bots = [random_bot, operator.add]  # which raises, and which any worker can import
    with pytest.raises(BotError) as here:
        small(bots)
    with pytest.raises(BotError) as there:
        small(bots, executor=executor)
    assert there.value.args == here.value.args

    streamed, expected = [], []
    options = {"games": 12, "paired": True, "open_hands": True}
    assert small(executor=executor, on_game=streamed.append, **options) == small(**options)
    small(on_game=expected.append, **options)
    assert streamed == expected


def test_a_failed_run_hands_over_the_same_games_each_time_and_logs_nothing(executor, caplog):
    for _ in range(3):
        streamed = []  # the failure is in the middle of a batch
        with pytest.raises(BotError, match="in game 6,") as caught:
            small([fails_in_game_6] * 2, games=400, executor=executor, on_game=streamed.append)
        assert [game.number for game in streamed] == list(range(6))
        assert set(vars(caught.value)) == {"bot", "game", "record"}
    assert "Traceback" not in caplog.text


def test_the_default_edition_is_that_of_a_new_game():
    games = []
    simulate([random_bot] * 2, games=1, seed=1, on_game=games.append)
    assert games[0].record.start.edition == damit.PROVISIONAL_2 == damit.new_game(2, seed=1).edition


def test_the_result_does_not_depend_on_batches(monkeypatch):
    seen = []
    batched = small(games=205, progress=seen.append)
    assert seen[:2] + seen[-2:] == [2, 4, 204, 205]
    monkeypatch.setattr(simulation, "_LARGEST_BATCH", 1)
    monkeypatch.setattr(simulation, "_MOST_PENDING", 3)
    with ThreadPoolExecutor(2) as pool:
        assert small(games=205, executor=pool) == batched


def test_the_result_depends_on_the_seed_alone():
    before = random.getstate()
    assert small(seed=1) == small(seed="1") != small(seed=2)
    assert random.getstate() == before


def test_the_summary_is_that_of_the_games_as_documented():
    by_bot, by_seat, lengths, by_river = [0, 0], [0, 0], [], 0
    bots = [lambda view, rng: damit.legal_actions(view)[-1], random_bot]
    edition = attrs.evolve(SMALL, stacks=[damit.Stack(4, (6, 3)), damit.Stack(5, (1,))])
    for game in range(40):
        state = damit.new_game(2, seed=f"1/{game}", edition=edition)
        rngs = [random.Random(f"1/{game}/{seat}") for seat in (0, 1)]
        lengths.append(0)
        while not damit.is_over(state):
            seat = state.to_move
            state = damit.apply(state, bots[(seat + game) % 2](damit.view(state, seat), rngs[seat]))
            lengths[-1] += 1
        by_river += not state.pile
        for seat in damit.winners(state):
            by_seat[seat] += 1 / len(damit.winners(state))
            by_bot[(seat + game) % 2] += 1 / len(damit.winners(state))
    summary = small(bots, games=40, edition=edition)
    assert [each.wins for each in summary.by_bot] == by_bot
    assert [each.wins for each in summary.by_seat] == by_seat
    assert (summary.min_length, summary.max_length) == (min(lengths), max(lengths))
    assert summary.mean_length == sum(lengths) / 40
    assert (summary.river_endings, summary.dam_endings) == (by_river, 40 - by_river)
    assert 0 < by_river < 40


@pytest.mark.parametrize("players", [2, 3, 4])
def test_bots_go_through_every_seating_and_every_seat_evenly(players):
    seated = []

    def numbered(number):
        def bot(view, rng):
            if len(SMALL.cards) - 4 - view.pile_size < players:  # the first round
                seated.append(number)
            return damit.Take(0)

        return bot

    every = list(permutations(range(players)))
    small([numbered(number) for number in range(players)], games=len(every))
    games = [tuple(seated[start : start + players]) for start in range(0, len(seated), players)]
    assert sorted(games) == every
    assert all(len(set(seat)) == players for seat in zip(*games[:players], strict=True))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_shared_win_is_split(players):
    summary = small([random_bot] * players, games=12, edition=ALL_LEVEL)
    assert summary.shared_wins == 12
    assert {each.wins for each in summary.by_bot + summary.by_seat} == {12 / players}


@cache
def rate_of(wins, games, players=2, paired=False):
    """What `simulate` says of a bot that wins this many games, and loses the rest."""
    tally = simulation.Tally(players, games_a_deal=players if paired else 1)
    for game in range(games):
        tally.add(simulation.Outcome(range(players), (0 if game < wins else 1,), 0, True))
    return tally.summary().by_bot[0]


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),  # from scipy's binomtest(...).proportion_ci(0.95, "wilson")
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718), (20, 20, 0.8389, 1)],
)
def test_the_interval_is_wilsons(wins, games, low, high):
    won = rate_of(wins, games)
    assert (won.low, won.high) == pytest.approx((low, high), abs=1e-4)
    assert 0 <= won.low <= won.rate == wins / games <= won.high <= 1


def test_a_bot_that_raises_is_named_with_its_game():
    with pytest.raises(BotError, match=r"bot 0 \(raises_in_seat_1\) failed in game 1,") as caught:
        small([raises_in_seat_1, random_bot])
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.bot, error.game, str(error)) == (0, 1, str(caught.value))
    with pytest.raises(ZeroDivisionError):
        raises_in_seat_1(damit.view(damit.replay(error.record)[-1], 1), None)


@pytest.mark.parametrize(
    ("action", "cause"),
    [(damit.Take(4), "take.price"), ("take 0", "parse_action"), (None, "expected a Take")],
)
def test_a_bot_that_plays_illegally_is_named_with_its_game(action, cause):
    with pytest.raises(BotError, match=f"bot 1 .* in game 0, in seat 1, at action 1: .*{cause}"):
        small([random_bot, lambda view, rng: action])


def test_an_interrupt_cancels_the_work_that_is_waiting():
    futures = []

    class OnlyTheFirst(Executor):
        def submit(self, work, *arguments):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_result(work(*arguments))
            return futures[-1]

    def interrupt(finished):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        small(games=10**12, executor=OnlyTheFirst(), progress=interrupt)
    assert len(futures) > 1
    assert all(future.cancelled() for future in futures[1:])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("bots", bots) for bots in (BOTS[:1], BOTS * 2, ["random"] * 2, random_bot, None)],
        *[("games", games) for games in (0, -1, True, 1.5, "3")],
        *[("seed", seed) for seed in (None, 1.5, "\ud800")],
        ("edition", "provisional-1"),
        ("executor", 4),
        ("progress", True),
        ("on_game", []),
        ("paired", "yes"),
        ("open_hands", 1),
    ],
    ids=lambda value: type(value).__name__,
)
def test_bad_arguments_are_named(name, value):
    with pytest.raises(damit.InvalidDataError) as caught:
        small(**{name: value})
    assert caught.value.path == name


@pytest.mark.parametrize(
    ("players", "digest"), [(2, "19ea70c1c40b"), (3, "87228db2c774"), (4, "ef109bea1faf")]
)
def test_the_released_results_never_change(players, digest):
    """The digests are of what version 1.1 gave."""
    summary = simulate([random_bot] * players, games=13, seed=5, edition=damit.PROVISIONAL)
    assert sha256(repr(summary).encode()).hexdigest()[:12] == digest


def test_open_hands_shows_every_hand_and_nothing_else_changes():
    def hidden_hands(**options):
        hidden = set()

        def bot(view, rng):
            hidden.add(sum(player.hand is None for player in view.players))
            return random_bot(view, rng)

        return small([bot] * 3, **options), hidden

    assert hidden_hands() == (small([random_bot] * 3), {2})
    assert hidden_hands(open_hands=True) == (small([random_bot] * 3), {0})


def test_on_game_gets_the_games_that_the_summary_counts():
    games = []
    summary = small(on_game=games.append)
    assert summary == small()
    assert [game.number for game in games] == list(range(30))
    by_bot = [0] * 3
    for game in games:
        assert game.record.start == damit.new_game(3, seed=f"1/{game.number}", edition=SMALL)
        winners = damit.winners(damit.replay(game.record)[-1])
        for seat in winners:
            by_bot[game.seating[seat]] += 1 / len(winners)
    assert [each.wins for each in summary.by_bot] == pytest.approx(by_bot)


def test_games_are_handed_out_only_a_little_ahead_of_on_game():
    """The worst case for memory: every worker is quicker than the caller."""
    played, ahead = [], []

    class AtOnce(Executor):
        def submit(self, work, *arguments):
            future = Future()
            future.set_result(work(*arguments))
            return future

    def bot(view, rng):  # it has one turn a game
        played.append(None)
        return damit.Take(0)

    def count(game):
        ahead.append(len(played) - game.number)

    small([bot, bot], games=3000, edition=ALL_LEVEL, executor=AtOnce(), on_game=count)
    assert max(ahead) == 2560


def test_an_error_in_on_game_is_the_callers_own():
    with pytest.raises(ZeroDivisionError):
        small(on_game=lambda game: 1 / 0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_paired_bots_play_each_deal_from_every_seat(players):
    games = []
    small([random_bot] * players, games=6 * players, paired=True, on_game=games.append)
    for deal in range(6):
        first, *others = games[deal * players : (deal + 1) * players]
        assert first.record.start == damit.new_game(players, seed=f"1/{deal}", edition=SMALL)
        for shift, game in enumerate(others, 1):
            assert game.seating == first.seating[shift:] + first.seating[:shift]
            assert game.record == first.record  # equal bots, and a seat's random numbers repeat
    assert {game.seating for game in games} == set(permutations(range(players)))


def test_playing_a_deal_again_adds_no_certainty():
    once = small([random_bot] * 2, games=20)
    twice = small([random_bot] * 2, games=40, paired=True)
    for alone, paired in zip(once.by_seat, twice.by_seat, strict=True):
        assert paired.low < alone.low < paired.rate == alone.rate < alone.high < paired.high


@pytest.mark.parametrize(
    ("won", "deals", "low", "high"),  # from scipy's binomtest(...).proportion_ci(0.95, "wilsoncc")
    [(81, 263, 0.2535, 0.3682), (0, 20, 0, 0.2005), (1, 29, 0.0018, 0.1963), (20, 20, 0.7995, 1)],
)
def test_a_paired_interval_is_wilsons_with_the_continuity_correction(won, deals, low, high):
    rate = rate_of(2 * won, 2 * deals, paired=True)
    assert (rate.low, rate.high) == pytest.approx((low, high), abs=1e-4)


def binomial(trials, chance):
    return [comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(trials + 1)]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("deals", [1, 2, 5, 10, 15, 30])
@pytest.mark.parametrize("decided", [0, 0.5, 1])
def test_a_paired_interval_holds_the_true_rate(players, deals, decided):
    """The coverage is exact. This share of the deals are won or lost whole, whoever sits where.

    In the other deals, each game is won or lost by itself.
    """
    for truth in (percent / 100 for percent in range(50, 100)):
        in_a_deal = [(1 - decided) * chance for chance in binomial(players, truth)]
        in_a_deal[0] += decided * (1 - truth)
        in_a_deal[-1] += decided * truth
        chances = [1.0]  # of each number of wins
        for _ in range(deals):
            chances = numpy.convolve(chances, in_a_deal)
        rates = [rate_of(wins, deals * players, players, True) for wins in range(len(chances))]
        assert all(0 <= won.low <= won.rate <= won.high <= 1 for won in rates)
        held = [won.low <= truth <= won.high for won in rates]
        assert chances[held].sum() >= 0.95, truth


def test_paired_games_come_in_whole_deals():
    with pytest.raises(damit.InvalidDataError, match=r"games: .* multiple of 3, such as 102"):
        small(games=100, paired=True)


def exits(view, rng):
    sys.exit(0)


def fails_in_a_library(view, rng):
    return rng.choice([])


def fails_in_damit(view, rng):
    return damit.Take(9)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (exits, "it called sys.exit(0)"),
        (fails_in_a_library, "IndexError: Cannot choose from an empty sequence"),
        (fails_in_damit, "InvalidDataError: position: must be from 0 to 4, got 9"),
    ],
)
def test_a_failure_is_placed_at_the_bots_own_line(bot, cause):
    with pytest.raises(BotError) as caught:
        small([bot, random_bot])
    line = bot.__code__.co_firstlineno + 1
    assert str(caught.value).endswith(f"at action 0: {cause} ({__file__}, line {line})")


def test_a_failure_is_placed_in_a_bot_that_is_installed():
    file = str(Path(sysconfig.get_path("purelib"), "installed_bot.py"))
    bot = eval(compile("lambda view, rng: rng.choice([])", file, "eval"))
    with pytest.raises(BotError) as caught:
        small([bot, random_bot])
    assert str(caught.value).endswith(f"({file}, line 1)")
