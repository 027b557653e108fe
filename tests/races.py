"""Doing things at the same instant, each on its own database connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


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
