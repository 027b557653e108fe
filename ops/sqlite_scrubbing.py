"""Takes what was erased out of SQLite's files, and not only out of its tables.

`secure_delete` blanks a deleted row. It does not reach the write-ahead log, the copies left when a
row moved between pages, or anything deleted while it was off. Rebuilding the file does.
"""

import time
from datetime import datetime
from enum import IntEnum

from django.db import connection, transaction

from accounts.models import User

# Writers wait while the file is rebuilt, so it may take up only a small share of the time.
REST_PER_SECOND_OF_WORK = 20
REST_AFTER_FAILURE = 300


class State(IntEnum):
    """Kept in the file's own `user_version`, which is 0 in a file that was never scrubbed."""

    DUE = 0
    REBUILDING = 1
    REBUILT = 2
    CLEAN = 3


def note_erasure(user: User, now: datetime) -> None:
    ask_for_scrub()


def ask_for_scrub() -> None:
    """Inside the caller's transaction, so that a crash cannot lose the request."""
    if connection.vendor == "sqlite":
        _pragma(f"user_version = {State.DUE:d}")
        transaction.on_commit(_empty_the_log, robust=True)


def scrub() -> None:
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    if _state() in {State.DUE, State.REBUILDING}:
        _pragma(f"user_version = {State.REBUILDING:d}")
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        _advance(State.REBUILDING)
    if _state() == State.REBUILT and _empty_the_log():
        _advance(State.REBUILT)


class Scrubber:
    """The worker's job."""

    rested_at = 0.0

    def scrub_when_due(self, now: datetime) -> None:
        if (start := time.monotonic()) >= self.rested_at:
            self.rested_at = start + REST_AFTER_FAILURE
            scrub()
            self.rested_at = start + (time.monotonic() - start) * REST_PER_SECOND_OF_WORK


def _state() -> int:
    return _pragma("user_version")


def _advance(state: State) -> None:
    """Unless somebody has been erased meanwhile."""
    with transaction.atomic():
        if _state() == state:
            _pragma(f"user_version = {state + 1}")


def _empty_the_log() -> bool:
    """It gives up almost at once if a backup is reading, because writers queue behind it."""
    usual_wait = _pragma("busy_timeout")
    _pragma("busy_timeout = 50")
    try:
        return not _pragma("wal_checkpoint(TRUNCATE)")
    finally:
        _pragma(f"busy_timeout = {usual_wait}")


def _pragma(text: str) -> int:
    with connection.cursor() as cursor:
        row = cursor.execute(f"PRAGMA {text}").fetchone()
    return int(row[0]) if row else 0
