"""An erased name leaves the disk. Each step is a real command on a SQLite site of its own."""

import sqlite3
from contextlib import closing

from tools.drills.processes import Server, wait_for

ENROL = """
from tests.factories import UserFactory
from tests.schools.factories import make_class, make_school
make_class(make_school(UserFactory()), "4B", ["Xanthe Quillfeather"])
"""
ERASE = """
from django.utils import timezone
from accounts.erasure import erase
from schools.models import Pupil
erase(user=Pupil.objects.get(name="Xanthe Quillfeather").user, now=timezone.now())
"""


def test_no_erased_name_stays_in_the_file_or_its_log(manage, fresh_env, tmp_path, spare_migrating):
    spare_migrating(data := tmp_path / "data")
    path = data / "db.sqlite3"
    site = {"DJANGO_SETTINGS_MODULE": "tests.settings", "DATABASE_URL": f"sqlite:///{path}"}

    def is_on_disk(name):
        return any(name.encode() in file.read_bytes() for file in data.glob("db.sqlite3*"))

    def carelessly(script):
        """As SQLite works unless it was built or told otherwise."""
        with closing(sqlite3.connect(path, timeout=20)) as database:
            database.executescript(f"PRAGMA secure_delete=OFF; {script}")

    def leave_in_free_pages(name):
        carelessly(f"CREATE TABLE gone AS SELECT '{name * 9000}'; DROP TABLE gone")

    if not path.exists():
        manage("migrate", **site)
    assert manage("shell", "-c", ENROL, **site).stderr == ""
    carelessly("PRAGMA user_version=0")  # Never scrubbed, as 1.0 left its files.
    leave_in_free_pages("Erased Longago")
    assert is_on_disk("Erased Longago")

    with Server(env=fresh_env | site | {"TMPDIR": str(tmp_path)}, log=tmp_path / "log"):
        assert not is_on_disk("Erased Longago")
        leave_in_free_pages("Quillfeather")
        assert manage("shell", "-c", ERASE, **site).stderr == ""
        wait_for(lambda: not is_on_disk("Quillfeather"), "the name to go", seconds=60)
