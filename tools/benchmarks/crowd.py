"""1,000 players who each guess every 20 seconds, beside four times as many idle pages.

CROWD_PLAYERS and CROWD_SECONDS change its size and length.
"""

import asyncio
import gc
import json
import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from statistics import median, quantiles
from time import monotonic, process_time

from ops.web_server import allow_many_connections
from tools.benchmarks.crowd_players import GUESS_EVERY, Friends, Tally
from tools.benchmarks.idle_page import idle_page
from tools.benchmarks.mail_sink import mail_sink
from tools.benchmarks.report import within
from tools.benchmarks.site import Site, new_site
from tools.benchmarks.tab import Tab
from tools.drills.processes import CHECKOUT

PLAYERS = int(os.environ.get("CROWD_PLAYERS", "1000")) // 2 * 2
SECONDS = int(os.environ.get("CROWD_SECONDS", "100"))
IDLE_PAGES = 4 * PLAYERS
SETTINGS = {
    "WEB_PROCESSES": "2",
    # Nobody waits long enough to be sent a turn mail, but the worker has them all to throw away,
    # and at the usual delay it would not begin before the end.
    "TURN_MAIL_DELAY": str(GUESS_EVERY),
}
OPENED_AT_ONCE = 8
KB, MB = 2**10, 2**20
STREAM_ALLOWANCE = 40 * KB


@dataclass
class Seeded:
    """One more pair than `PLAYERS` comes first, and is left for the idle page in Chromium."""

    games: list[str]
    sessions: list[str]
    home_tickets: list[str]


class Crowd:
    def __init__(self, site: Site, seeded: Seeded) -> None:
        self.site, self.seeded, self.tally = site, seeded, Tally()
        self.tabs = [Tab(site.url, session, self.tally.errors) for session in seeded.sessions]
        self.boards, self.homes = self.tabs[: PLAYERS + 2], self.tabs[PLAYERS + 2 :]
        self.resting, *self.playing = (
            Friends(self.boards[n], self.boards[n + 1], self.tally, seed=n)
            for n in range(0, len(self.boards), 2)
        )

    async def arrive(self) -> bool:
        async def open_boards(numbers: Iterable[int]) -> None:
            for n in numbers:
                await self.boards[n].visit(self.seeded.games[n // 2])
                await self.boards[n].caught_up()

        async def open_homes(pages: Iterable[tuple[Tab, str]]) -> None:
            for tab, ticket in pages:
                tab.sit_on("/", ticket)
                await tab.caught_up()

        numbers = iter(range(len(self.boards)))
        await asyncio.gather(*(open_boards(numbers) for _ in range(OPENED_AT_ONCE)))
        before = sum(self._memory())
        pages = zip(self.homes, self.seeded.home_tickets, strict=True)
        await asyncio.gather(*(open_homes(pages) for _ in range(OPENED_AT_ONCE)))
        each = (sum(self._memory()) - before) / IDLE_PAGES
        return within("crowd: memory for a stream", each / KB, STREAM_ALLOWANCE / KB, " KB")

    async def play(self) -> bool:
        seeded = self.seeded
        async with idle_page(self.site.url, seeded.games[0], seeded.sessions[0]) as requests:
            gc.freeze()  # Or looking through thousands of tabs would count as the site's delay.
            start, cpu_before, largest = monotonic(), self._cpu_seconds(), 0
            play = asyncio.gather(*(pair.play(start, start + SECONDS) for pair in self.playing))
            while not play.done():
                await asyncio.wait([play], timeout=5)
                largest = max(largest, *self._memory())
            await play
            cpu = {name: used - cpu_before[name] for name, used in self._cpu_seconds().items()}
            seconds, while_idle = monotonic() - start, list(requests)
            met = [*self._report_play(), *self._report_costs(cpu, seconds, largest)]

            await self.resting.take_turn()
            if len(requests) == len(while_idle):
                sys.exit("The idle page did not hear of a move, so its silence shows nothing.")
        note = " ".join([f"in {seconds:.0f} s", *while_idle[:3]])
        met.append(within("crowd: requests from an idle page", len(while_idle), 0, note=note))
        return all(met)

    async def sit_through_a_restart(self, serving: ExitStack) -> bool:
        for tab in self.homes:
            tab.outlast_stamp()
        asked_at = monotonic()
        await asyncio.to_thread(serving.close)
        stopping = monotonic() - asked_at
        await asyncio.to_thread(serving.enter_context, self.site.serving())
        back_at, slowest = monotonic(), 0.0
        visitor = Tab(self.site.url, self.seeded.sessions[0], [])
        all_back = asyncio.gather(*(tab.caught_up() for tab in self.tabs))
        while not (await asyncio.wait([all_back], timeout=2))[0]:
            asked_at = monotonic()
            await visitor.visit(self.seeded.games[0])
            slowest = max(slowest, monotonic() - asked_at)
        note = f"stopping took {stopping:.1f} s, and a page meanwhile at most {slowest:.2f} s"
        return within("crowd: all back after a restart", monotonic() - back_at, 60, " s", note)

    def _report_play(self) -> list[bool]:
        tally, due = self.tally, PLAYERS * SECONDS / GUESS_EVERY
        guesses = len(tally.guess_seconds)
        done = f"{guesses:,} guesses, {tally.games} games, {tally.refetches} refetches by a mover"
        return [
            within("crowd: errors", len(tally.errors), 0, note=" ".join([done, *tally.errors[:3]])),
            within("crowd: guesses due but not made", max(0, 100 * (1 - guesses / due)), 2, "%"),
            _most_within("crowd: 95% of guesses", tally.guess_seconds, 150),
            _most_within("crowd: 95% on the opponent's board", tally.news_seconds, 300),
        ]

    def _report_costs(self, cpu: dict[str, float], seconds: float, largest: int) -> list[bool]:
        allowed = STREAM_ALLOWANCE * len(self.tabs) / len(self._memory())
        memory, whole = (largest - allowed) / MB, f"{largest / MB:.0f} MB with them"
        guesses = len(self.tally.guess_seconds)
        each = ", ".join(f"{name} {1000 * used / guesses:.1f}" for name, used in cpu.items())
        share = 100 * cpu["generator"] / seconds
        return [
            within("crowd: web process, less streams", memory, 150, " MB", whole),
            within("crowd: the generator, of one core", share, 15, "%", f"CPU ms a guess: {each}"),
        ]

    def _memory(self) -> list[int]:
        return [process.memory_info().rss for process in self.site.web_processes()]

    def _cpu_seconds(self) -> dict[str, float]:
        return {
            "web": self.site.web_cpu_seconds(),
            "worker": self.site.worker_cpu_seconds(),
            "database": self.site.database_cpu_seconds(),
            "generator": process_time(),
        }


def _most_within(name: str, seconds: list[float], target: int) -> bool:
    note = f"half within {1000 * median(seconds):.0f} ms"
    return within(name, 1000 * quantiles(seconds, n=20)[-1], target, " ms", note)


def seed(site: Site) -> Seeded:
    call = [sys.executable, "-m", "tools.benchmarks.crowd_seed", str(PLAYERS + 2)]
    return Seeded(**json.loads(subprocess.check_output(call, env=site.env, cwd=CHECKOUT)))


async def measure(crowd: Crowd, serving: ExitStack) -> bool:
    async with asyncio.timeout(SECONDS + 600):
        met = [await crowd.arrive(), await crowd.play(), await crowd.sit_through_a_restart(serving)]
    return all(met)


def main() -> bool:
    if allow_many_connections() < IDLE_PAGES + 3 * PLAYERS:
        sys.exit("This needs a higher limit on open files: see `ulimit -Hn`.")
    with (
        mail_sink() as (email_url, mails),
        new_site(players=PLAYERS + 2 + IDLE_PAGES, EMAIL_URL=email_url, **SETTINGS) as site,
        ExitStack() as serving,
    ):
        crowd = Crowd(site, seed(site))
        serving.enter_context(site.serving())
        met = asyncio.run(measure(crowd, serving))
        unsent = max(0, 2 * crowd.tally.games - mails())
        return (
            within("crowd: mails short of two a game", unsent, 0, note=f"{mails()} arrived") and met
        )


if __name__ == "__main__":
    sys.exit(not main())
