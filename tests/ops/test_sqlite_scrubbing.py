"""An erased name leaves the disk. Each step is a real command on a SQLite site of its own."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from tools.drills.processes import Server, wait_for

RELEASED = Path(__file__).parent.parent / "releases/1.0/db.sqlite3.xz"
ERASE = """
from django.utils import timezone
from accounts.erasure import erase
from schools.models import Pupil
erase(user=Pupil.objects.get(name="Xanthe Quillfeather").user, now=timezone.now())
"""


def test_no_erased_name_stays_in_the_file_or_its_log(manage, fresh_env, tmp_path):
    (data := tmp_path / "data").mkdir()
    (path := data / "db.sqlite3").write_bytes(lzma.decompress(RELEASED.read_bytes()))
    site = {"DJANGO_SETTINGS_MODULE": "tests.settings", "DATABASE_URL": f"sqlite:///{path}"}

    def is_on_disk(name):
        return any(name.encode() in file.read_bytes() for file in data.glob("db.sqlite3*"))

    def carelessly(script):
        """As SQLite works unless it was built or told otherwise."""
        with closing(sqlite3.connect(path, timeout=20)) as database:
            database.executescript(f"PRAGMA secure_delete=OFF; {script}")

    def leave_in_free_pages(name):
        carelessly(f"CREATE TABLE gone AS SELECT '{name * 9000}'; DROP TABLE gone")

    carelessly(
        "UPDATE schools_pupil SET name = 'Xanthe Quillfeather'"
        " WHERE rowid = (SELECT min(rowid) FROM schools_pupil)"
    )
    leave_in_free_pages("Erased Longago")
    assert is_on_disk("Erased Longago")

    with Server(env=fresh_env | site | {"TMPDIR": str(tmp_path)}, log=tmp_path / "log"):
        assert not is_on_disk("Erased Longago")
        leave_in_free_pages("Quillfeather")
        assert manage("shell", "-c", ERASE, **site).stderr == ""
        wait_for(lambda: not is_on_disk("Quillfeather"), "the name to go", seconds=60)
