"""The program that `isolation` starts. It takes a job on standard input and answers on output."""

import faulthandler
import pickle
import sys
from contextlib import suppress

from django.apps import apps
from django.conf import settings

from schools.rosters.isolation import MOST_BYTES
from schools.rosters.job import run
from schools.rosters.roster import Roster, UnreadableRoster


def main() -> None:
    job, translation_settings, seconds = pickle.load(sys.stdin.buffer)
    _limit_itself(seconds)
    settings.configure(**translation_settings)
    apps.populate([])
    answer: Roster | UnreadableRoster
    try:
        answer = run(job)
    except UnreadableRoster as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)


def _limit_itself(seconds: float) -> None:
    """In case the parent dies, or looks too late. Only Linux enforces the limit on memory."""
    faulthandler.dump_traceback_later(seconds, exit=True)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A dump would put names on the disk.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


if __name__ == "__main__":
    main()
