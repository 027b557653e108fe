"""One reader of the feed for a whole process, which wakes the streams that a change concerns."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import Error as DatabaseError
from django.db import connections

from core.live import changes
from core.live.feed import Feed

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.05
PATIENCE_SECONDS = 10


@dataclass(eq=False, slots=True)
class Listener:
    totals: dict[str, int]  # The latest for each of its topics.
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    last_word: bytes | None = None

    def dismiss(self, last_word: bytes = b"") -> None:
        self.last_word = last_word
        self.woken.set()


class Switchboard:
    """It has one thread and one database connection, and only while someone is listening."""

    def __init__(self) -> None:
        self._listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self._in_doubt: set[str] = set()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="switchboard")
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def connecting(self, listener: Listener) -> Iterator[None]:
        for topic in listener.totals:
            self._listeners[topic].add(listener)
        # They may have changed since the listener's totals were read.
        self._in_doubt.update(listener.totals)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._run())
        try:
            yield
        finally:
            for topic in listener.totals:
                self._listeners[topic].remove(listener)
                if not self._listeners[topic]:
                    del self._listeners[topic]

    def dismiss_all(self) -> None:
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.dismiss()

    async def _run(self) -> None:
        feed = Feed()
        try:
            while self._listeners:
                await self._tick(feed)
                await asyncio.sleep(TICK_SECONDS)
        except (DatabaseError, TimeoutError) as error:
            logger.warning("Live updates cannot read the database: %r", error)
        finally:
            # Their pages connect again, and catch up or say that the site is away.
            self.dismiss_all()
            self._thread.submit(connections.close_all)

    async def _tick(self, feed: Feed) -> None:
        in_doubt, self._in_doubt = self._in_doubt, set()
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(PATIENCE_SECONDS):
            totals = await loop.run_in_executor(self._thread, self._read, feed, in_doubt)
        for topic, total in totals.items():
            for listener in self._listeners.get(topic, ()):
                if listener.totals[topic] != total:
                    listener.totals[topic] = total
                    listener.woken.set()

    def _read(self, feed: Feed, in_doubt: set[str]) -> dict[str, int]:
        """On its thread. Whoever connects meanwhile is in doubt at the next tick."""
        topics = feed.read() | in_doubt
        watched = [*self._listeners] if changes.EVERYTHING in topics else topics
        wanted = [topic for topic in watched if topic in self._listeners]
        return changes.totals(wanted) if wanted else {}
