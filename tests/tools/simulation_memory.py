"""The peak memory of a simulation that streams its games to `on_game`.

Run `python -m tests.tools.simulation_memory pool 20000`, or with `dask` for `pool`. It needs Linux.
"""

import json
import multiprocessing
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from distributed import Client

import damit
from damit.bots import random_bot
from damit.simulation import simulate


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) // 1024


def start(kind, stack):
    if kind == "pool":
        return stack.enter_context(ProcessPoolExecutor(2, multiprocessing.get_context("spawn")))
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    return stack.enter_context(Client(n_workers=2, threads_per_worker=1, **local)).get_executor()


if __name__ == "__main__":
    kind, games = sys.argv[1], int(sys.argv[2])

    def look(game):
        json.dumps(damit.to_data(game.record))
        if game.number + 1 in (games // 10, games // 2, games):
            workers = [peak_megabytes(child.pid) for child in multiprocessing.active_children()]
            print(f"{game.number + 1} games: caller {peak_megabytes('self')} MB, workers {workers}")

    with ExitStack() as stack:
        executor = start(kind, stack)
        simulate([random_bot] * 2, games=games, seed=0, executor=executor, on_game=look)
