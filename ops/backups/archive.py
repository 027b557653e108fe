"""The backup file: a ZIP of `manifest.json`, `secret-key` and `tables/<name>.jsonl`."""

import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.exceptions import ValidationError

from ops.backups import schema
from ops.backups.errors import BackupError, first_line
from ops.backups.tables import StoredTable

PRODUCT = "bulls-and-cows"
FORMAT = 1  # Raise it when the layout changes, and go on reading the older ones.
MANIFEST = "manifest.json"
SECRET_KEY = "secret-key"
ZIP_SIGNATURE = b"PK\x03\x04"
# Until this migration, a session's row held the very key that signs its browser in.
SESSIONS, SESSIONS_ARE_SAFE_FROM = "accounts_session", ("accounts", "0005_session_key_digests")
SIGNS_OF_DAMAGE = (
    *(BadZipFile, EOFError, OSError, RuntimeError, zlib.error),  # From the ZIP.
    *(
        ArithmeticError,
        AttributeError,
        LookupError,
        TypeError,
        ValueError,
        ValidationError,
    ),  # From what it holds.
)


def write(file: BinaryIO, *, secret_key: str, now: datetime) -> None:
    """The caller holds the database still."""
    migrations = schema.applied()
    if not migrations:
        raise BackupError("The database is empty. Check DATA_DIR and DATABASE_URL.")
    left_empty = set() if SESSIONS_ARE_SAFE_FROM in migrations else {SESSIONS}
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        manifest = {
            "product": PRODUCT,
            "format": FORMAT,
            "made_at": now.isoformat(),
            "migrations": sorted(migrations),
            "tables": {
                table.name: _write_table(
                    archive, table, () if table.name in left_empty else table.lines()
                )
                for table in schema.tables_of(migrations)
            },
        }
        # Through `open`, every member has the same dull date and is unpacked as a private file.
        for name, text in ((MANIFEST, json.dumps(manifest, indent=1)), (SECRET_KEY, secret_key)):
            with archive.open(name, "w") as member:
                member.write(text.encode())


def _write_table(archive: ZipFile, table: StoredTable, lines: Iterable[bytes]) -> dict[str, Any]:
    count = 0
    with archive.open(_member_of(table), "w", force_zip64=True) as member:
        for line in lines:
            member.write(line)
            count += 1
    return {"columns": table.columns, "rows": count, "last_id": table.last_id()}


def _member_of(table: StoredTable) -> str:
    return f"tables/{table.name}.jsonl"


class Backup:
    """A backup that has been read from end to end and found whole."""

    def __init__(self, archive: ZipFile, path: Path) -> None:
        self._archive = archive
        manifest = json.loads(archive.read(MANIFEST)) if MANIFEST in archive.namelist() else None
        if not isinstance(manifest, dict) or manifest.get("product") != PRODUCT:
            raise _foreign(path)
        if manifest["format"] > FORMAT:
            raise _newer(path, f"is in format {manifest['format']}")
        self.migrations = {(app, name) for app, name in manifest["migrations"]}
        if unknown := self.migrations - schema.known():
            raise _newer(path, f"has the migration {'.'.join(min(unknown))}")

        self.made_at = datetime.fromisoformat(manifest["made_at"])
        self.secret_key = archive.read(SECRET_KEY).decode()
        self.tables = schema.tables_of(self.migrations)
        listed = manifest["tables"]
        if not listed or {table.name: table.columns for table in self.tables} != {
            name: entry["columns"] for name, entry in listed.items()
        }:
            raise ValueError("The tables are not those of the migrations.")
        for table in self.tables:
            if sum(1 for _ in self.rows(table)) != listed[table.name]["rows"]:
                raise ValueError("Rows are missing.")
        self.last_ids = {name: int(entry["last_id"] or 0) for name, entry in listed.items()}

    def rows(self, table: StoredTable) -> Iterator[list[Any]]:
        with self._archive.open(_member_of(table)) as member:
            yield from map(table.read, member)


@contextmanager
def read(path: Path) -> Iterator[Backup]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {first_line(error)}.") from None
    with file:
        try:
            if not ZIP_SIGNATURE.startswith(file.read(len(ZIP_SIGNATURE))):
                raise _foreign(path)
            backup = Backup(ZipFile(file), path)
        except SIGNS_OF_DAMAGE:
            raise BackupError(
                f"{path} is cut short or damaged. Copy it again, or use another backup."
            ) from None
        yield backup


def _foreign(path: Path) -> BackupError:
    return BackupError(
        f"{path} is not a Bulls and Cows backup. Give the .zip file just as `backup` wrote it."
    )


def _newer(path: Path, sign: str) -> BackupError:
    return BackupError(f"{path} was made by a newer release: it {sign}. Upgrade, then restore it.")
