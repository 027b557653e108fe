"""The thread of `serve` that keeps clocks of minutes: see `games.services.pulse`."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from itertools import pairwise
from threading import Event, Thread

from django.db import close_old_connections
from django.utils import timezone

from core.live import protocol
from games.services import deadlines, pulse

logger = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, address: str, port: int) -> None:
        if ip_address(address).is_unspecified:
            address = "::1" if ":" in address else "127.0.0.1"
        self.address, self.port = address, port
        self.was_down = True
        self.is_failing = False

    def tick(self) -> None:
        try:
            if not deadlines.minutes_need_watching():
                self.was_down = False
            elif self.site_answers():
                self.sweep()
                self.was_down = False
            else:
                self.was_down = True
            self.is_failing = False
        except Exception:
            if not self.is_failing:  # Once is enough for a database that is away.
                logger.exception("Could not keep the clocks of minutes. They stand still.")
            self.was_down = self.is_failing = True
        close_old_connections()

    def sweep(self) -> None:
        """Making up for an outage takes time, which must not be taken for another outage."""
        steps = [timezone.now()]

        def note_step() -> None:
            steps.append(timezone.now())

        deadlines.sweep_minutes(steps[0], was_down=self.was_down, on_progress=note_step)
        if len(steps) > 1 and self.site_answers():
            note_step()
            if all(end - start <= pulse.MISSED_AFTER for start, end in pairwise(steps)):
                pulse.note_beat(steps[-1])

    def site_answers(self) -> bool:
        """Asked as a page would ask, so that it waits in the same queue as the moves."""
        patience = pulse.MISSED_AFTER.total_seconds()
        try:
            with closing(HTTPConnection(self.address, self.port, timeout=patience)) as server:
                server.request("GET", protocol.PATH, headers={"Host": "localhost"})
                return server.getresponse().status < 500
        except (OSError, HTTPException):
            return False


@contextmanager
def keeping_time(address: str, port: int) -> Iterator[None]:
    """For the web server that listens there."""
    timekeeper, stop = Timekeeper(address, port), Event()

    def loop() -> None:
        while not stop.wait(pulse.INTERVAL.total_seconds()):
            timekeeper.tick()

    Thread(target=loop, name="timekeeper", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
