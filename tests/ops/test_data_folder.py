"""The files that a site cannot do without, and that nobody else may read."""

import os
import sqlite3
from contextlib import closing

import pytest

MAKE_ANN = "from accounts.models import User; User.objects.create(username='ann')"


def test_a_lost_key_stops_every_command_until_it_is_restored(manage, empty_database, tmp_path):
    key_file = tmp_path / "data/secret-key"
    with empty_database() as database:
        manage("migrate", "accounts", **database)
        manage("shell", "-c", MAKE_ANN, **database)
        key, backup = key_file.read_text(), manage("backup", **database).stdout.strip()
        key_file.unlink()

        for command in (["serve"], ["backup", "--keep=1"]):
            refusal = manage(*command, **database)
            assert refusal.returncode == 1
            assert f"its secret key is not in {key_file}" in refusal.stderr
            assert "restore --key-only" in refusal.stderr
        assert not key_file.exists()
        assert list(map(str, tmp_path.glob("data/backups/*"))) == [backup]

        assert manage("restore", "--key-only", backup, **database).returncode == 0
        assert key_file.read_text() == key


@pytest.mark.postgres
def test_an_owner_with_no_special_rights_can_restore_over_an_older_site(manage, empty_database):
    with empty_database() as database:
        manage("migrate", "accounts", **database)
        manage("shell", "-c", MAKE_ANN, **database)
        backup = manage("backup", **database).stdout.strip()
        restored = manage("restore", "--replace", backup, **database)
    assert (restored.returncode, restored.stderr) == (0, "")


def test_a_database_with_no_accounts_gets_a_key_and_is_closed_to_others(manage, tmp_path):
    (data := tmp_path / "data").mkdir()
    (data / "backups").mkdir()
    with closing(sqlite3.connect(data / "db.sqlite3")) as open_elsewhere:
        open_elsewhere.executescript("PRAGMA journal_mode=WAL; CREATE TABLE notes (text)")
        for path in (data, *data.iterdir()):
            path.chmod(0o755)
        assert manage("check").returncode == 0
        modes = {path.name: path.stat().st_mode & 0o077 for path in data.iterdir()}
    names = ["backups", "db.sqlite3", "db.sqlite3-shm", "db.sqlite3-wal", "secret-key"]
    assert modes == dict.fromkeys(names, 0)
    assert data.stat().st_mode & 0o777 == 0o755


def test_a_new_database_in_a_shared_folder_is_private(manage, tmp_path):
    usual = os.umask(0o022)
    try:
        manage("migrate", "contenttypes", DATABASE_URL=f"sqlite:///{tmp_path}/a+b.db")
    finally:
        os.umask(usual)
    assert (tmp_path / "a+b.db").stat().st_mode & 0o777 == 0o600
