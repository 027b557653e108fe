import os
import signal
from threading import Event
from typing import Any

from django.core.management.base import BaseCommand
from django.db import connection

from core import jobs
from ops import environment, served_address, startup, worker
from ops.backups import schema


class Command(BaseCommand):
    help = "Send mail and enforce deadlines until stopped. Any number of workers may run."

    def handle(self, *args: Any, **options: Any) -> None:
        startup.check_database()
        stop = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        if schema.pending():
            self.stderr.write("Waiting for `serve` or `migrate` to bring the database up to date.")
            while schema.pending():
                if stop.wait(1):
                    return
        if not environment.text("SITE_URL"):
            served_address.follow()
            # `serve` may start later, or move.
            jobs.every_round.add("upkeep", served_address.follow)
        if hasattr(os, "nice"):
            os.nice(10)  # On a busy machine, a player who is waiting for a page comes first.
        connection.close()  # The work is done in other threads.
        if options["verbosity"]:
            self.stdout.write("The worker is sending mail and watching the clocks.")
            self.stdout.flush()
        worker.run(stop)
