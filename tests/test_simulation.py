import contextlib
import json
import multiprocessing
import operator
import os
import pickle
import random
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import permutations

import attrs
import psutil
import pytest
from click.testing import CliRunner
from distributed import Client, LocalCluster

import damit
from damit.bots import heuristic_bot, random_bot
from damit.cli._app import app
from damit.simulation import BotError, _simulating, simulate
from damit.simulation._summary import Wins
from tests.envs.boxes import ALL_LEVEL, SMALL

BOTS = [heuristic_bot, random_bot, random_bot]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")


def small(bots=BOTS, **options):
    return simulate(bots, **{"games": 30, "seed": 1, "edition": SMALL, **options})


def raises_in_seat_1(view, rng):
    return 1 / 0 if view.seat == 1 and view.pile_size < 5 else damit.Take(0)


@pytest.fixture(params=["threads", "processes", "dask"])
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


def test_the_result_does_not_depend_on_batches(monkeypatch):
    seen = []
    batched = small(games=205, progress=seen.append)
    assert seen[:2] + seen[-2:] == [2, 4, 204, 205]
    monkeypatch.setattr(_simulating, "_LARGEST_BATCH", 1)
    monkeypatch.setattr(_simulating, "_MOST_PENDING", 3)
    with ThreadPoolExecutor(2) as pool:
        assert small(games=205, executor=pool) == batched


def test_the_result_depends_on_the_seed_alone():
    before = random.getstate()
    assert small(seed=1) == small(seed="1") != small(seed=2)
    assert random.getstate() == before


def test_the_summary_is_that_of_the_games_as_documented():
    by_bot, by_seat, lengths, by_river = [0, 0], [0, 0], [], 0
    bots = [heuristic_bot, random_bot]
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


def rate_of(wins_by_deal, games_a_deal):
    wins = Wins(games_a_deal)
    for count in wins_by_deal:
        for _ in range(count):
            wins.add(winners=1)
        wins.end_deal()
    return wins.rate()


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),  # from scipy's binomtest(...).proportion_ci(0.95, "wilson")
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718), (20, 20, 0.8389, 1)],
)
def test_the_interval_is_wilsons(wins, games, low, high):
    won = rate_of([1] * wins + [0] * (games - wins), games_a_deal=1)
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
        def submit(self, work):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_result(work())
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
    ],
    ids=lambda value: type(value).__name__,
)
def test_bad_arguments_are_named(name, value):
    with pytest.raises(damit.InvalidDataError) as caught:
        small(**{name: value})
    assert caught.value.path == name


def command(*arguments):
    return CliRunner().invoke(app, ["simulate", "--games", "6", *map(str, arguments)])


def edition_file(tmp_path, edition, **changes):
    path = tmp_path / "edition.json"
    path.write_text(json.dumps({**damit.to_data(edition), **changes}))
    return path


def test_the_command_prints_the_summary_as_json_whatever_the_workers():
    result = command("--json", "--seed", 7)
    summary = simulate([heuristic_bot, random_bot], games=6, seed=7)
    assert json.loads(result.stdout) == {
        "format": "damit-simulation/1",
        "edition": {"name": "provisional-1", "provisional": True},
        "seed": "7",
        "bots": ["heuristic", "random"],
        "interval": "wilson-95",
        **json.loads(json.dumps(attrs.asdict(summary))),
    }
    assert command("--json", "--seed", 7, "--workers", 2).stdout == result.stdout
    assert not multiprocessing.active_children()


def test_the_command_prints_a_table_and_no_bar():
    result = command("random", "heuristic")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "provisional numbers" in result.stdout
    assert re.search(r"bot 1 \(heuristic\) +6\.0 +100\.0% +61\.0% to 100\.0%", result.stdout)
    assert re.search(r"seat 1 +3\.0 +50\.0% +18\.8% to 81\.2%", result.stdout)


def test_only_the_default_numbers_are_labelled_provisional(tmp_path):
    for changes, label in [({}, True), ({"trees": {"O": [3]}}, False)]:
        path = edition_file(tmp_path, damit.PROVISIONAL, **changes)
        document = json.loads(command("--edition", path, "--json").stdout)
        assert document["edition"]["provisional"] is label
        assert ("provisional numbers" in command("--edition", path).stdout) is label


def test_a_name_and_a_seed_stay_text(tmp_path):
    name = "[/red][bold]:smile: \x1b[2J\x9b\n\u202e\x7f"
    arguments = ["--edition", edition_file(tmp_path, SMALL, name=name), "--seed", name]
    assert command(*arguments).stdout.count(r"[/red][bold]:smile: \x1b[2J\x9b\n\u202e\x7f") == 2
    text = command(*arguments, "--json").stdout
    assert text.replace("\n", "").isprintable()
    assert json.loads(text)["edition"]["name"] == name


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["random"], "2 to 4 bots"),
        (["random"] * 5, "2 to 4 bots"),
        (["random", "clever"], "clever"),
        (["--games", 0], "--games"),
        (["--workers", 0], "--workers"),
        (["--seed", "\udcff"], "seed"),
        (["--edition", "missing.json"], "missing.json"),
    ],
)
def test_the_command_refuses_bad_arguments(arguments, cause):
    result = command(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@posix
@pytest.mark.parametrize("ending", ["ctrl-c", "killed"])
def test_a_terminal_gets_a_bar_and_no_worker_outlives_the_command(ending):
    screen, terminal = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "damit", "simulate", "--games", "9999999", "--workers", "2"],
        stdout=subprocess.DEVNULL,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    children, shown = [], b""
    try:
        while not re.search(rb"[1-9]\d*/9999999", shown):
            more = os.read(screen, 4096)
            assert more, shown
            shown += more
        children = psutil.Process(process.pid).children()
        assert len(children) >= 2
        if ending == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
            with contextlib.suppress(OSError):  # how Linux ends a terminal's output
                while more := os.read(screen, 4096):
                    shown += more
            assert process.wait(60) == 130
            assert b"Traceback" not in shown
        else:
            process.kill()
        for _ in range(600):
            if any(map(is_alive, children)):
                time.sleep(0.1)
        assert not any(map(is_alive, children))
    finally:
        for each in [process, *filter(is_alive, children)]:
            each.kill()
        process.wait()
        os.close(screen)
