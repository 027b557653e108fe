"""Pairs of friends who each guess every 20 seconds, game after game, and how long they wait."""

import asyncio
from dataclasses import dataclass, field
from random import Random
from time import monotonic

from tools.benchmarks.tab import Tab
from tools.benchmarks.workload import MISSES, ROUNDS, SECRETS
from tools.drills.player import Board, Refused, Unanswered

GUESS_EVERY = 20
GLANCE_SECONDS = 1  # On each page between two games.
PATIENCE_SECONDS = 60


@dataclass
class Tally:
    guess_seconds: list[float] = field(default_factory=list)
    news_seconds: list[float] = field(default_factory=list)
    refetches: int = 0  # By a mover, whose answer should have been news enough.
    games: int = 0
    errors: list[str] = field(default_factory=list)


class Friends:
    """The first moves first, wins in a few rounds, and challenges the other again."""

    def __init__(self, first: Tab, second: Tab, tally: Tally, seed: int) -> None:
        self._first, self._second, self._tally = first, second, tally
        self._random = Random(seed)
        self._rounds = self._random.randint(4, ROUNDS)

    async def play(self, start: float, end: float) -> None:
        due = start + self._random.uniform(0, GUESS_EVERY / 2)
        try:
            while max(due, monotonic()) < end:
                await asyncio.sleep(due - monotonic())
                due += GUESS_EVERY / 2
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await self.take_turn()
                    if Board.read(self._first.text).is_over:
                        await self._play_again()
        except (Refused, Unanswered, TimeoutError) as error:
            self._tally.errors.append(repr(error))

    async def take_turn(self) -> None:
        mover, waiter = self._first, self._second
        if not Board.read(mover.text).turn:
            mover, waiter = waiter, mover
        turn = Board.read(mover.text).turn or 0
        cracks = mover is self._first and turn >= self._rounds
        code = SECRETS[1] if cracks else self._random.choice(MISSES)

        sent, fetches = monotonic(), mover.fetches
        await mover.send({"form": "guess", "turn": str(turn), "guess": code, "confirmed": code})
        self._tally.guess_seconds.append(monotonic() - sent)
        await waiter.until(lambda: (board := Board.read(waiter.text)).turn or board.is_over)
        self._tally.news_seconds.append(monotonic() - sent)

        await asyncio.sleep(GLANCE_SECONDS)
        self._tally.refetches += mover.fetches - fetches

    async def _play_again(self) -> None:
        first, second = self._first, self._second
        self._tally.games += 1
        self._rounds = self._random.randint(4, ROUNDS)
        await first.visit("/challenge/")
        await asyncio.sleep(GLANCE_SECONDS)
        await first.visit("/challenge/", {"secret": SECRETS[0], "first_move": "me"})
        await second.visit(first.path)
        await asyncio.sleep(GLANCE_SECONDS)
        await second.visit(second.path, {"secret": SECRETS[1]})
        await first.until(lambda: first.path == second.path)
