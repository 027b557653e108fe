"""Making a backup while the site goes on reading and writing."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection, transaction

from ops.backups import archive
from ops.backups.errors import BackupError, first_line
from ops.private_files import written_whole

ROUTINE, BEFORE_MIGRATING, BEFORE_RESTORING = "backup", "before-migrating", "before-restoring"


def usual_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def save_in(folder: Path, *, label: str = ROUTINE, now: datetime) -> Path:
    try:
        path = unused_path(folder, label, ".zip", now=now)
    except OSError as error:
        raise BackupError(f"Cannot write in {folder}: {first_line(error)}.") from None
    save_as(path, now=now)
    return path


def stem(label: str, moment: datetime) -> str:
    return f"{label}-{moment:%Y-%m-%d-%H%M%S}"


def unused_path(folder: Path, label: str, suffix: str, *, now: datetime) -> Path:
    name = stem(label, now)
    paths = (folder / f"{name}{f'_{number}' if number else ''}{suffix}" for number in count())
    return next(path for path in paths if not path.exists())


def save_as(path: Path, *, now: datetime) -> None:
    try:
        if path.exists():
            raise BackupError(f"{path} already exists. Choose another name, or give a folder.")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with written_whole(path) as file, snapshot():
            archive.write(file, secret_key=settings.SECRET_KEY, now=now)
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {first_line(error)}.") from None
    except DatabaseError as error:
        raise BackupError(f"Cannot read the database: {first_line(error)}.") from None


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the database at one moment, and keeps no writer waiting."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
            return
        cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
        try:
            yield
        finally:
            connection.connection.rollback()
