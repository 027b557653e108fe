"""Reading each change once, from whichever process or machine made it.

It only queries, because `LISTEN` does not pass a transaction pooler and SQLite has none.
"""

from collections.abc import Iterator
from time import monotonic
from typing import NamedTuple

from django.db.models import Max

from core import sql
from core.live.changes import EVERYTHING
from core.models import Change

LOOK_BACK = 1000  # Ids, for transactions that were already open at the first read.
GAP_SECONDS = 300  # An id that has not appeared by then was rolled back.
MOST_GAPS = 100


class Gap(NamedTuple):
    """Ids that were passed over. On PostgreSQL, their transactions may still commit."""

    ids: range
    found_at: float

    def without(self, read: list[int]) -> Iterator["Gap"]:
        start = self.ids.start
        for end in (*(pk for pk in read if pk in self.ids), self.ids.stop):
            if start < end:
                yield Gap(range(start, end), self.found_at)
            start = end + 1


class Feed:
    def __init__(self) -> None:
        self._newest: int | None = None
        self._gaps: list[Gap] = []
        self._restores: set[int] = set()

    def read(self) -> set[str]:
        """The topics that have changed since the last call. The first may name earlier ones."""
        if self._newest is None:
            self._newest = (Change.objects.aggregate(id=Max("pk"))["id"] or 0) - LOOK_BACK
        rows = self._unread(self._newest)
        if restores := {token for _, topic, token in rows if topic == EVERYTHING} - self._restores:
            # A restore takes the ids back too, so they say nothing of what has been read.
            self._restores |= restores
            self._newest, self._gaps = None, []
            self.read()
            return {EVERYTHING}
        self._tick_off([pk for pk, _, _ in rows], self._newest)
        return {topic for _, topic, _ in rows} - {EVERYTHING}

    def _unread(self, newest: int) -> list[tuple[int, str, int]]:
        gaps = (f"OR id BETWEEN {gap.ids[0]:d} AND {gap.ids[-1]:d}" for gap in self._gaps)
        query = "SELECT id, topic, token FROM core_change WHERE id > %(newest)s OR topic = %(all)s"
        rows = sql.select(" ".join([query, *gaps]), newest=newest, all=EVERYTHING)
        return sorted((row["id"], row["topic"], row["token"]) for row in rows)

    def _tick_off(self, read: list[int], newest_before: int) -> None:
        now = monotonic()
        self._newest = max([newest_before, *read])
        gaps = [gap for gap in self._gaps if now - gap.found_at < GAP_SECONDS]
        gaps.append(Gap(range(max(newest_before, 0) + 1, self._newest), now))
        self._gaps = [part for gap in gaps for part in gap.without(read)][-MOST_GAPS:]
