"""Whether pages and the worker's sweep slow down as the site grows tenfold."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from statistics import median

from tools.benchmarks.report import within
from tools.benchmarks.site import new_site
from tools.benchmarks.workload import PLAYERS, Workload
from tools.drills.player import Player

SIZES = (100_000, 1_000_000)
TURNS_FOR_A_SCHOOL = 10_000
RUNS = 25
REQUESTS = 16
TARGET = 1.2


def main() -> bool:
    """Two sites run side by side and take turns. Wall time, so that the database's share counts."""
    seconds: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        sites, pages = {}, {}
        for turns in SIZES:
            site = sites[turns] = stack.enter_context(new_site(players=turns // 100))
            site.seed("history", turns, PLAYERS)
            pages[turns] = json.loads(site.seed("schools", turns // TURNS_FOR_A_SCHOOL, PLAYERS))
            stack.enter_context(site.serving())
        workloads = {turns: Workload(site) for turns, site in sites.items()}
        for _ in range(RUNS):
            batches = {turns: _batches(workloads[turns], pages[turns]) for turns in SIZES}
            for name in batches[SIZES[0]]:
                for turns in SIZES:
                    start = time.perf_counter()
                    batches[turns][name]()
                    seconds[name][turns].append(time.perf_counter() - start)
    met = []
    for name, by_size in seconds.items():
        small, large = (median(by_size[turns]) * 1000 / REQUESTS for turns in SIZES)
        note = f"{large:.2f} ms against {small:.2f} ms"
        met.append(within(f"{name}, {SIZES[1]:,} / {SIZES[0]:,}", large / small, TARGET, note=note))
    return all(met)


def _batches(workload: Workload, teachers_pages: dict[str, str]) -> dict[str, Callable[[], object]]:
    teacher, player = workload.pairs[0]
    return {
        "turn page": partial(workload.open_boards, REQUESTS),
        "home page": partial(_open, player, "/"),
        "record page": partial(_open, player, "/record/"),
        **{name: partial(_open, teacher, path) for name, path in teachers_pages.items()},
        "sweep": partial(_open, player, "/floor/sweep/"),
        "guess": partial(workload.play_out, workload.start_games(REQUESTS)),
    }


def _open(player: Player, path: str) -> None:
    for _ in range(REQUESTS):
        player.get(path)


if __name__ == "__main__":
    sys.exit(not main())
