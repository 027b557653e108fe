"""Long jobs commit piece by piece, and leave gaps between the pieces."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db import connection

Piece = TypeVar("Piece")

# SQLite has one write lock and no queue for it: whoever waits looks again every 50 ms or less,
# for the first quarter of a second.
WORK_SECONDS = 0.14
REST_SECONDS = 0.055


def letting_others_in(pieces: Iterable[Piece]) -> Iterator[Piece]:
    since = time.monotonic()
    for piece in pieces:
        is_between_commits = connection.vendor == "sqlite" and not connection.in_atomic_block
        if is_between_commits and time.monotonic() - since > WORK_SECONDS:
            time.sleep(REST_SECONDS)
            since = time.monotonic()
        yield piece
