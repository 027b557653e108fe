"""The server's CPU time per request, as a multiple of a bare view's."""

import sys
from collections import defaultdict
from functools import partial
from statistics import median

from tools.benchmarks.report import within
from tools.benchmarks.site import Site, new_site
from tools.benchmarks.workload import PLAYERS, Workload

RUNS = 5
REQUESTS = 320
BATCH = 32
TARGETS = {
    "unchanged poll": ("floor GET", 1.1),
    "turn page": ("floor GET", 2.5),
    "home page": ("floor GET", 2.5),
    "guess": ("floor POST", 2.5),
}


def main() -> bool:
    milliseconds = defaultdict(list)
    with new_site(players=PLAYERS) as site, site.serving():
        workload = Workload(site)
        for warm_up in workload.reads(40).values():
            warm_up()
        for _ in range(RUNS):
            for name, cost in _run(site, workload).items():
                milliseconds[name].append(cost)
    met = []
    for name, (floor, target) in TARGETS.items():
        costs, floors = milliseconds[name], milliseconds[floor]
        ratio = median(cost / bare for cost, bare in zip(costs, floors, strict=True))
        note = f"{median(costs):.2f} ms against {median(floors):.2f} ms"
        met.append(within(f"{name} / {floor}", ratio, target, note=note))
    return all(met)


def _run(site: Site, workload: Workload) -> dict[str, float]:
    """Milliseconds a request. Short batches take turns, so that noise falls on all alike."""
    milliseconds: dict[str, float] = defaultdict(float)
    for _ in range(REQUESTS // BATCH):
        tables = workload.start_games(BATCH)
        batches = workload.reads(BATCH) | {"guess": partial(workload.play_out, tables)}
        for name, batch in batches.items():
            before = site.web_cpu_seconds()
            batch()
            milliseconds[name] += (site.web_cpu_seconds() - before) * 1000 / REQUESTS
        workload.resign(tables)
    return milliseconds


if __name__ == "__main__":
    sys.exit(not main())
