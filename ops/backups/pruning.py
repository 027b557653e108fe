"""Deleting old backups, which hold the names of people who have since been erased."""

import hashlib
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings

from ops.backups import archive, saving
from ops.backups.errors import BackupError, first_line
from ops.private_files import UNFINISHED, written_whole

AUTOMATIC_ONES_LAST = timedelta(days=30)
UNFINISHED_ONES_LAST = timedelta(days=1)
DATED = "????-??-??-??????*.zip"


def keep_newest(latest: Path, count: int) -> None:
    """Of the routine backups beside the one just made. Files with other names are left alone."""
    backups = latest.parent.glob(f"{saving.ROUTINE}-{DATED}")
    # Its name may not sort last: the clock may have gone back, or not have moved a second.
    for path in sorted(backups, key=lambda each: (each == latest, each.name))[:-count]:
        _delete(path)


def expire_automatic_backups(now: datetime) -> None:
    """Those that nobody asked for, and so nobody would think of deleting."""
    folder = saving.usual_folder()
    for label in (saving.BEFORE_MIGRATING, saving.BEFORE_RESTORING):
        oldest_kept = saving.stem(label, now - AUTOMATIC_ONES_LAST)
        for path in folder.glob(f"{label}-{DATED}"):
            if path.name < oldest_kept:
                _delete(path)
    delete_unfinished(folder, now)


def delete_unfinished(folder: Path, now: datetime) -> None:
    """What a backup that was killed had written so far."""
    for path in folder.glob(f"{UNFINISHED}*"):
        if now - datetime.fromtimestamp(path.stat().st_mtime, UTC) > UNFINISHED_ONES_LAST:
            path.unlink(missing_ok=True)


def _delete(path: Path) -> None:
    """It may hold the last copy of an earlier key, from which printed cards were made."""
    try:
        if (key := _key_in(path)) and key != settings.SECRET_KEY.encode():
            name = f"earlier-{hashlib.sha256(key).hexdigest()[:8]}.key"
            with written_whole(path.with_name(name)) as file:
                file.write(key)
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"Cannot delete {path}: {first_line(error)}.") from None


def _key_in(path: Path) -> bytes | None:
    with path.open("rb") as file:
        try:
            return ZipFile(file).read(archive.SECRET_KEY)
        except archive.SIGNS_OF_DAMAGE:
            return None
