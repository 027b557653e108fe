"""The thread of `serve` that keeps clocks of minutes: see `games.services.pulse`."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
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
                deadlines.sweep_minutes(timezone.now(), was_down=self.was_down)
                self.was_down = False
            else:
                self.was_down = True
            self.is_failing = False
        except Exception:
            if not self.is_failing:  # Once is enough for a database that is away.
                logger.exception("Could not keep the clocks of minutes. They stand still.")
            self.was_down = self.is_failing = True
        close_old_connections()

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
