"""Migrating from nothing takes seconds, so a migrated SQLite file is kept in pytest's cache."""

import hashlib
import os
import shutil
from pathlib import Path

import pytest
from django.db import connection

from tests.thorough import THOROUGH
from tools.drills.processes import CHECKOUT


@pytest.fixture(scope="session")
def migrated_file(pytestconfig, tmp_path_factory):
    """Where it is kept. A change to any migration or pinned package gives it another name."""
    sources = [CHECKOUT / "requirements.txt", *sorted(CHECKOUT.glob("*/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in sources))
    cache = getattr(pytestconfig, "cache", None)
    folder = cache.mkdir("migrated") if cache else tmp_path_factory.mktemp("migrated")
    return folder / f"{digest.hexdigest()}.sqlite3"


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings, migrated_file):
    if connection.vendor != "sqlite" or not migrated_file.exists():
        return django_db_keepdb
    shutil.copy(migrated_file, connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker, django_db_use_migrations, migrated_file):
    database = connection.settings_dict
    is_migrated = django_db_use_migrations and database["NAME"] == database["TEST"]["NAME"]
    if connection.vendor == "sqlite" and is_migrated and not migrated_file.exists():
        unfinished = migrated_file.with_suffix(f".{os.getpid()}")  # Other workers may be reading.
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(unfinished)])
        unfinished.replace(migrated_file)


@pytest.fixture(scope="session")
def spare_migrating(django_db_setup, migrated_file):
    """`spare_migrating(folder)` gives a new data folder that file, if there is one by now."""

    def spare_migrating(folder: Path, name="db.sqlite3"):
        folder.mkdir(exist_ok=True)
        if connection.vendor == "sqlite" and migrated_file.exists() and not THOROUGH:
            shutil.copy(migrated_file, folder / name)

    return spare_migrating
