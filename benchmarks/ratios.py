"""The server's CPU time per request, as a multiple of a bare view's."""

import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks.report import within
from benchmarks.site import Site, new_site
from benchmarks.workload import PLAYERS, Workload

RUNS = 5
REQUESTS = 320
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
            batches = workload.reads(REQUESTS)
            for name, batch in batches.items():
                milliseconds[name].append(_cpu(site, batch))
            tables = workload.start_games(REQUESTS)
            milliseconds["guess"].append(_cpu(site, partial(workload.play_out, tables)))
            workload.resign(tables)
    met = []
    for name, (floor, target) in TARGETS.items():
        costs, floors = milliseconds[name], milliseconds[floor]
        ratio = median(cost / bare for cost, bare in zip(costs, floors, strict=True))
        note = f"{median(costs):.2f} ms against {median(floors):.2f} ms"
        met.append(within(f"{name} / {floor}", ratio, target, note=note))
    return all(met)


def _cpu(site: Site, batch: Callable[[], object]) -> float:
    before = site.web_cpu_seconds()
    batch()
    return (site.web_cpu_seconds() - before) * 1000 / REQUESTS


if __name__ == "__main__":
    sys.exit(not main())
