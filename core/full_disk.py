"""Whether the database has run out of room."""

import secrets
import shutil
import sqlite3
from pathlib import Path
from threading import Event

from django.db import Error as DatabaseError
from django.db import connection, transaction

LEAST_FREE = 1024 * 1024
TRIAL_BYTES = 128 * 1024  # More than a move writes.
POSTGRES_DISK_FULL = "53100"
# SQLite reports a quota, or a limit on a file's size, only as a write that failed.
SQLITE_DISK_FULL = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_SHMSIZE,
}

# Set by whoever sees a write fail for want of room, until a trial write works.
in_doubt = Event()


def caused(error: BaseException | None) -> bool:
    """Django wraps the driver's error, and its sessions wrap that again."""
    while error:
        if (
            getattr(error, "sqlite_errorcode", None) in SQLITE_DISK_FULL
            or getattr(error, "sqlstate", None) == POSTGRES_DISK_FULL
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def is_full() -> bool:
    """It writes nothing while all is well."""
    if connection.vendor == "sqlite":
        folder = Path(connection.settings_dict["NAME"]).parent
        if shutil.disk_usage(folder).free < LEAST_FREE:
            return True
    if in_doubt.is_set():
        try:
            _try_writing()
        except DatabaseError as error:
            if caused(error):
                return True
            raise
        in_doubt.clear()
    return False


def _try_writing() -> None:
    filler = secrets.token_hex(TRIAL_BYTES // 2)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE trial_write (filler text)")
        cursor.execute("INSERT INTO trial_write VALUES (%s)", [filler])
        cursor.execute("DROP TABLE trial_write")
