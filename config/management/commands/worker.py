import signal
from threading import Event
from typing import Any

from django.core.management.base import BaseCommand

from config import startup
from notifications import worker


class Command(BaseCommand):
    help = "Send mail and enforce deadlines until stopped. Any number of workers may run."

    def handle(self, *args: Any, **options: Any) -> None:
        startup.check_database()
        stop = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stop.set())
        if options["verbosity"]:
            self.stdout.write("The worker is sending mail and watching the clocks.")
            self.stdout.flush()
        worker.run(stop)
