"""16 games with 200 people watching: first spread over them all, then all on one.

A side guesses every ten seconds. A move counts as shown when the last of its watchers has it.
"""

import asyncio
import json
import subprocess
import sys
from dataclasses import dataclass
from random import Random
from statistics import median
from time import monotonic

from tools.benchmarks.report import within
from tools.benchmarks.site import Site, new_site
from tools.benchmarks.tab import Tab
from tools.benchmarks.workload import MISSES
from tools.drills.player import Board
from tools.drills.processes import CHECKOUT

GAMES, WATCHERS = 16, 200
SIGNED_IN = 2 * GAMES  # The rest have the public link.
MOVES, MOVE_EVERY = 6, 5
PATIENCE_SECONDS = 30


@dataclass
class Seeded:
    board: str
    sessions: list[str]
    for_members: str
    for_anyone: str


class Hall:
    def __init__(self, site: Site, games: list[Seeded]) -> None:
        self.games, self.random = games, Random(0)
        self.errors: list[str] = []
        self.codes = iter(self.random.sample(MISSES, 2 * MOVES * GAMES))
        self.players = [
            [Tab(site.url, each, self.errors) for each in game.sessions] for game in games
        ]
        sessions = [session for game in games for session in game.sessions]
        sessions += [""] * (WATCHERS - SIGNED_IN)
        self.watchers = [Tab(site.url, session, self.errors) for session in sessions]

    async def watch(self, name: str, games_watched: int) -> bool:
        for game, tabs in zip(self.games, self.players, strict=True):
            for tab in tabs:
                await tab.visit(game.board)
        for number, tab in enumerate(self.watchers):
            game = self.games[number % games_watched]
            await tab.visit(game.for_members if number < SIGNED_IN else game.for_anyone)
        await asyncio.gather(*(tab.caught_up() for tab in self.watchers))
        crowds = [
            self.watchers[n::games_watched] if n < games_watched else [] for n in range(GAMES)
        ]
        played = await asyncio.gather(*map(self._play, self.players, crowds))
        shown = [1000 * seconds for game in played for seconds in game]
        note = f"{len(shown)} moves, median {median(shown):.0f} ms"
        return within(f"watching: {name}, slowest", max(shown), 500, " ms", note)

    async def _play(self, players: list[Tab], crowd: list[Tab]) -> list[float]:
        start, seconds = monotonic() + self.random.uniform(0, MOVE_EVERY), []
        for move in range(MOVES):
            await asyncio.sleep(start + move * MOVE_EVERY - monotonic())
            async with asyncio.timeout(PATIENCE_SECONDS):
                seconds.append(await self._move(players[move % 2], crowd))
        return seconds if crowd else []

    async def _move(self, mover: Tab, crowd: list[Tab]) -> float:
        await mover.until(lambda: Board.read(mover.text).turn)
        code, sent = next(self.codes), monotonic()
        await mover.send({"form": "guess", "turn": str(Board.read(mover.text).turn), "guess": code})

        async def sees(tab: Tab) -> None:
            await tab.until(lambda: f">{code}<" in tab.text)

        await asyncio.gather(*map(sees, crowd))
        return monotonic() - sent


async def measure(site: Site, games: list[Seeded]) -> bool:
    hall = Hall(site, games)
    met = [await hall.watch("16 games", GAMES), await hall.watch("one game", 1)]
    return all(
        [*met, within("watching: errors", len(hall.errors), 0, note=" ".join(hall.errors[:3]))]
    )


def main() -> bool:
    with new_site(players=2 * GAMES, WEB_PROCESSES="2") as site:
        seed = [sys.executable, "-m", "tools.benchmarks.watching_seed"]
        games = json.loads(subprocess.check_output(seed, env=site.env, cwd=CHECKOUT))
        with site.serving():
            return asyncio.run(measure(site, [Seeded(**game) for game in games]))


if __name__ == "__main__":
    sys.exit(not main())
