"""Whether pages and the worker's sweep slow down as the record grows tenfold."""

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

SIZES = (100_000, 1_000_000)
RUNS = 25
REQUESTS = 16
TARGET = 1.2


def main() -> bool:
    """Two sites run side by side and take turns. Wall time, so that the database's share counts."""
    seconds: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        sites = {}
        for turns in SIZES:
            site = sites[turns] = stack.enter_context(new_site(players=turns // 100))
            site.seed("history", turns, PLAYERS)
            stack.enter_context(site.serving())
        workloads = {turns: Workload(site) for turns, site in sites.items()}
        for _ in range(RUNS):
            batches = {turns: _batches(workload) for turns, workload in workloads.items()}
            for name in batches[SIZES[0]]:
                for turns in SIZES:
                    start = time.perf_counter()
                    batches[turns][name]()
                    seconds[name][turns].append(time.perf_counter() - start)
    met = []
    for name, by_size in seconds.items():
        small, large = (median(by_size[turns]) * 1000 / REQUESTS for turns in SIZES)
        note = f"{large:.2f} ms against {small:.2f} ms"
        met.append(within(f"{name}, 1,000,000 / 100,000", large / small, TARGET, note=note))
    return all(met)


def _batches(workload: Workload) -> dict[str, Callable[[], object]]:
    player, _ = workload.boards[0]
    pages = {name: batch for name, batch in workload.reads(REQUESTS).items() if "floor" not in name}
    return pages | {
        "record page": lambda: [player.get("/record/") for _ in range(REQUESTS)],
        "sweep": lambda: [player.get("/floor/sweep/") for _ in range(REQUESTS)],
        "guess": partial(workload.play_out, workload.start_games(REQUESTS)),
    }


if __name__ == "__main__":
    sys.exit(not main())
