"""Read in a child process, which can be stopped when a file takes too much time or memory.

A small workbook can hold millions of styles or cells, and no library stops part way by itself.
The upload goes through a pipe, so it never reaches the disk.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait

import psutil
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from schools.rosters.job import Job
from schools.rosters.roster import Roster, UnreadableRoster

MOST_SECONDS = 4.5
MOST_BYTES = 240 * 1024 * 1024
LOOK_EVERY = 0.02
# Each keeps one of a web process's threads waiting, so a third is turned away and not queued.
PLACES = threading.BoundedSemaphore(2)
COMMAND = [sys.executable, "-P", "-m", "schools.rosters.child_process"]


def run_apart(job: Job) -> Roster:
    if not PLACES.acquire(blocking=False):
        raise UnreadableRoster(_("Other lists are being read just now. Try again in a moment."))
    try:
        translation = {"LANGUAGE_CODE": get_language(), "LOCALE_PATHS": settings.LOCALE_PATHS}
        output = _output_of_child(pickle.dumps((job, translation, MOST_SECONDS)))
    finally:
        PLACES.release()
    if output is None:
        raise UnreadableRoster(
            _(
                "This file takes too long or too much memory to read. "
                "Try again, copy just the list into a new file, or paste the names."
            )
        )
    answer: Roster | UnreadableRoster = pickle.loads(output)
    if isinstance(answer, UnreadableRoster):
        raise answer
    return answer


def _output_of_child(request: bytes) -> bytes | None:
    """None if it had to be stopped, or stopped itself."""
    deadline = time.monotonic() + MOST_SECONDS
    child = subprocess.Popen(
        COMMAND,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # A library's complaint may quote a cell.
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
    )
    with child, ThreadPoolExecutor(1) as thread:
        talk = thread.submit(child.communicate, request)
        try:
            while not wait([talk], LOOK_EVERY).done:
                if time.monotonic() > deadline or _memory_of(child.pid) > MOST_BYTES:
                    return None
        finally:
            child.kill()
    return talk.result()[0] if child.returncode == 0 else None


def _memory_of(pid: int) -> int:
    try:
        process = psutil.Process(pid)
        # On Windows, a virtual environment's python.exe starts the real one as its own child.
        family = [process, *process.children()] if psutil.WINDOWS else [process]
        return sum(each.memory_info().rss for each in family)
    except psutil.Error:  # It has just ended.
        return 0
