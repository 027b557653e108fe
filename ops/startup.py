"""What `serve` checks and prepares before it starts the web server."""

import hashlib
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import CommandError, call_command
from django.db import Error as DatabaseError
from django.db import connection
from django.utils import timezone

from ops import sqlite_scrubbing
from ops.backups import pruning, saving, schema
from ops.backups.errors import BackupError, first_line

logger = logging.getLogger(__name__)

START_UP_LOCK = 4271  # Any number that nothing else in the database locks.
TRY_LOCK = "SELECT pg_try_advisory_xact_lock(%s)"
SECONDS_BETWEEN_TRIES = 0.2


def check_database(*, advice: str = "Check DATABASE_URL.") -> None:
    """Not through the pool, which would retry and then report only that it timed out."""
    driver = connection.Database  # type: ignore[attr-defined]
    try:
        probe = driver.connect(**connection.get_connection_params())
        try:
            if connection.vendor == "sqlite":
                probe.execute("PRAGMA schema_version")  # Until now the file has not been read.
        finally:
            probe.close()
    except driver.Error as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(
            f"Cannot open the database {name}: {first_line(error)}. {advice}"
        ) from None


@contextmanager
def one_server_at_a_time() -> Iterator[None]:
    """Servers that share PostgreSQL may start together, but only one may migrate."""
    if connection.vendor != "postgresql":
        yield
        return
    # A transaction pooler keeps a lock only as long as a transaction, so this one has its own
    # connection. Those who wait hold none of the pooler's, which the migrations need.
    driver = connection.Database  # type: ignore[attr-defined]
    with driver.connect(**connection.get_connection_params()) as holder:
        while not holder.execute(TRY_LOCK, [START_UP_LOCK]).fetchone()[0]:
            holder.rollback()
            time.sleep(SECONDS_BETWEEN_TRIES)
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


def back_up_before_migrating() -> Path | None:
    if not (schema.applied() and schema.pending()):
        return None
    return saving.save_in(saving.usual_folder(), label=saving.BEFORE_MIGRATING, now=timezone.now())


def migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(f"Cannot migrate the database: {first_line(error)}.") from error


def clear_away_erased_data() -> None:
    """The worker does this too, but may be on another machine. The site can start without it."""
    try:
        pruning.expire_automatic_backups(timezone.now())
        sqlite_scrubbing.scrub()
    except (BackupError, DatabaseError, OSError) as error:
        logger.error("Cannot clear away erased data yet: %s.", first_line(error))


def collect_static_files() -> None:
    """Hash and compress the static files. That takes seconds, so only when they have changed."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(digest.hexdigest())
