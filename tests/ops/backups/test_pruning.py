from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from ops import worker
from ops.backups import saving
from tests.ops.backups.commands import run

pytestmark = pytest.mark.django_db(transaction=True)


def test_keep_deletes_only_the_oldest_routine_backups(tmp_path):
    names = ["backup-2020-01-01-030000.zip", "backup-2020-01-02-030000.zip", "backup-mine.zip"]
    for name in names:
        (tmp_path / "here" / name).touch()
    newest = Path(run("backup", tmp_path / "here", "--keep=2"))
    assert {path.name for path in newest.parent.iterdir()} == {*names[1:], newest.name}


def test_keep_never_deletes_the_backup_just_made(tmp_path):
    saving.save_in(saving.usual_folder(), now=timezone.now() + timedelta(days=365))
    for _again in range(3):
        made = Path(run("backup", "--keep=1"))
        assert list(saving.usual_folder().iterdir()) == [made]


def test_keep_never_deletes_the_last_copy_of_an_earlier_key(settings, tmp_path):
    first_key = settings.SECRET_KEY
    for key in (first_key, first_key, "a later key " * 5, "a later key " * 5):
        settings.SECRET_KEY = key
        run("backup", "--keep=1")
    assert len(list(tmp_path.glob("here/backups/*.zip"))) == 1
    assert [key.read_text() for key in tmp_path.glob("here/backups/*.key")] == [first_key]


def test_the_worker_deletes_automatic_backups_after_thirty_days(tmp_path):
    now = timezone.now()
    labels = ("before-migrating", "before-restoring", "backup")
    made = [saving.save_in(saving.usual_folder(), label=label, now=now) for label in labels]
    (saving.usual_folder() / ".unfinished-killed").touch()

    def left_after(days):
        worker.run_jobs(lambda: now + timedelta(days=days))
        return set(saving.usual_folder().iterdir())

    assert len(left_after(0)) == 4
    assert left_after(29) == set(made)
    assert left_after(31) == {made[2]}
