"""The server's CPU time per request, as a multiple of a bare view's, with nothing warm.

No player makes two measured requests of one server, and no two of them share a game.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import median

from tools.benchmarks.report import within
from tools.benchmarks.site import Site, new_site
from tools.drills.player import HTMX, Player

RUNS = 5  # Each has a fresh server, and takes another of every player's five live games.
BATCHES = 5
BATCH = 32
TARGETS = {
    "turn page": ("floor GET", 3.0),
    "board fragment": ("floor GET", 3.0),
    "home page": ("floor GET", 3.5),
    "guess": ("floor POST", 3.0),
}
GUESS = {"form": "guess", "turn": "5", "guess": "9876"}
REQUESTS: dict[str, Callable[[Player, str], object]] = {
    "floor GET": lambda browser, game: browser.get("/floor/"),
    "turn page": lambda browser, game: browser.get(game),
    "board fragment": lambda browser, game: browser.request(
        "GET", game, headers=HTMX, expect=(200,)
    ),
    "home page": lambda browser, game: browser.get("/"),
    "floor POST": lambda browser, game: browser.post("/floor/", {}, expect=(200,)),
    "guess": lambda browser, game: browser.post(game, GUESS, headers=HTMX, expect=(200,)),
}
WARM_UP = 8
PLAYERS = len(REQUESTS) * (WARM_UP + BATCHES * BATCH)


@dataclass(frozen=True)
class Regular:
    cookies: dict[str, str]
    games: list[str]


def main() -> bool:
    milliseconds = defaultdict(list)
    with new_site(players=2 * PLAYERS) as site:
        regulars = [Regular(**each) for each in json.loads(site.seed("regulars", PLAYERS))]
        for run in range(RUNS):
            with site.serving():
                for name, cost in _run(site, iter(regulars), run).items():
                    milliseconds[name].append(cost)
    met = []
    for name, (floor, target) in TARGETS.items():
        costs, floors = milliseconds[name], milliseconds[floor]
        ratio = median(cost / bare for cost, bare in zip(costs, floors, strict=True))
        note = f"{median(costs):.2f} ms against {median(floors):.2f} ms"
        met.append(within(f"{name} / {floor}", ratio, target, note=note))
    return all(met)


def _run(site: Site, regulars: Iterator[Regular], run: int) -> dict[str, float]:
    """Milliseconds a request. Short batches take turns, so that noise falls on all alike."""
    browser = Player(site.url)  # One connection, so that opening others adds nothing to the floor.

    def cpu_seconds(name: str, count: int) -> float:
        before = site.web_cpu_seconds()
        for regular in islice(regulars, count):
            browser.cookies = dict(regular.cookies)
            REQUESTS[name](browser, regular.games[run])
        return site.web_cpu_seconds() - before

    for name in REQUESTS:  # Imports and templates are loaded on first use.
        cpu_seconds(name, WARM_UP)
    milliseconds: dict[str, float] = defaultdict(float)
    for _ in range(BATCHES):
        for name in REQUESTS:
            milliseconds[name] += cpu_seconds(name, BATCH) * 1000 / (BATCHES * BATCH)
    browser.close()
    return milliseconds


if __name__ == "__main__":
    sys.exit(not main())
