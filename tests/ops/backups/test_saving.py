import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import connection

from accounts.models import User
from notifications.models import Mailbox
from ops import startup
from ops.backups import saving, schema, tables
from tests.factories import UserFactory
from tests.ops.backups.commands import run

pytestmark = pytest.mark.django_db(transaction=True)


def test_serve_makes_no_backup_when_there_is_nothing_to_migrate():
    assert startup.back_up_before_migrating() is None


def test_serve_makes_no_backup_of_a_new_database(monkeypatch):
    monkeypatch.setattr(schema, "applied", set)
    assert schema.pending()
    assert startup.back_up_before_migrating() is None


def test_a_backup_is_of_one_moment_and_keeps_no_writer_waiting(ann):
    def sign_up():
        with closing(connection):
            UserFactory(username="meanwhile")

    with saving.snapshot(), ThreadPoolExecutor() as elsewhere:
        assert User.objects.count() == 1
        elsewhere.submit(sign_up).result(timeout=15)
        assert User.objects.count() == 1
    assert User.objects.count() == 2


def test_rows_are_streamed(monkeypatch):
    monkeypatch.setattr(tables, "BATCH_SIZE", 20)
    table = tables.StoredTable(Mailbox)
    tracemalloc.start()
    try:
        table.insert([f"{n:0300}", n, None, None] for n in range(1, 4001))
        size = sum(map(len, table.lines()))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert size > 1_200_000
    assert peak < size / 2


def test_a_backup_is_private_and_never_overwrites_a_file(tmp_path):
    path = Path(run("backup", tmp_path / "new/site.zip"))
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    with pytest.raises(CommandError, match="already exists"):
        run("backup", path)


@pytest.mark.parametrize("ending", [".zip", "/"])
def test_a_place_that_cannot_even_be_looked_at_is_refused_in_one_line(tmp_path, ending):
    with pytest.raises(CommandError, match=r"^Cannot write .*: File name too long\.$"):
        run("backup", f"{tmp_path}/{'x' * 300}{ending}")


def test_a_backup_that_fails_leaves_no_file_and_deletes_no_older_one(tmp_path, monkeypatch):
    def fill_the_disk(table):
        raise OSError(28, "No space left on device")

    older = [tmp_path / f"here/backup-2020-01-0{day}-030000.zip" for day in (1, 2)]
    for path in older:
        path.touch()
    monkeypatch.setattr(tables.StoredTable, "last_id", fill_the_disk)
    with pytest.raises(CommandError, match=r"^Cannot write .*: No space left on device\.$"):
        run("backup", tmp_path / "here", "--keep=1")
    assert sorted((tmp_path / "here").iterdir()) == older
