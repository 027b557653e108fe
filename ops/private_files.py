import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from django.conf import settings

from ops import environment

UNFINISHED = ".unfinished-"
OTHERS = stat.S_IRWXG | stat.S_IRWXO


def keep_data_private() -> None:
    """Close old and new files to other users. Not the folder, which may hold more than ours."""
    if os.name != "posix":
        return
    os.umask(OTHERS)
    paths = [environment.key_file(settings.DATA_DIR), settings.DATA_DIR / "backups"]
    database = settings.DATABASES["default"]
    if database["ENGINE"] == environment.SQLITE:
        paths += [Path(f"{database['NAME']}{ending}") for ending in ("", "-wal", "-shm")]
    for path in filter(os.path.exists, paths):
        try:
            if (mode := path.stat().st_mode) & OTHERS:
                path.chmod(mode & ~OTHERS)
        except OSError as error:
            print(f"Cannot close {path} to other users: {error.strerror}.", file=sys.stderr)


@contextmanager
def written_whole(path: Path) -> Iterator[BinaryIO]:
    """A file that only its owner can read, and that takes its name once all of it is on disk."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=UNFINISHED)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
