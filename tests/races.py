"""Doing things at the same instant, each on its own database connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection, transaction

from tools.drills.processes import wait_for


def at_once(*actions):
    """Each action's return value, or the exception that it raised."""
    start = Barrier(len(actions))

    def run(action):
        try:
            start.wait(10)
            return action()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def overlapping(first, second):
    """On PostgreSQL: `first` commits only once `second` has finished, or is waiting for it."""

    def run_second():
        try:
            second()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            first()
            other = pool.submit(run_second)
            wait_for(lambda: other.done() or _someone_waits_for_me(), "the second action")
        other.result()


def _someone_waits_for_me():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return bool(cursor.fetchone())
