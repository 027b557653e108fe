"""How long one courier takes to write and send 10,000 notices to a local SMTP server.

Run it with `python -m benchmarks.mail_queue`. It uses a throwaway SQLite database.
"""

import os
import socket
import sys
import tempfile
import time
from datetime import datetime
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection
from typing import Any

import django
from aiosmtpd.controller import Controller

MAILS = 10_000
READERS = 1_000
TARGET_SECONDS = 60


class Counter:
    received = 0

    async def handle_DATA(self, *args: Any) -> str:
        self.received += 1
        return "250 OK"


def send_all() -> tuple[float, float]:
    """Seconds on the clock and on the processor. Django must be set up first."""
    from django.core.management import call_command
    from django.utils import timezone

    from accounts.models import User
    from notifications import hooks, letters, outbox
    from notifications.delivery.courier import Courier

    def compose(mail: Any, now: datetime) -> letters.Letter:
        items = [hooks.DigestItem("Game with ben", "It is your turn.", "/game/g1/", due=now)]
        return letters.write("notifications/mail/digest", {"items": items}, subject="Your turn")

    call_command("migrate", verbosity=0)
    hooks.kinds["benchmark"] = hooks.Kind(compose, hooks.Reach.EVERY_TURN)
    readers = User.objects.bulk_create(
        User(username=f"p{n}", email=f"p{n}@example.org", email_verified=True)
        for n in range(READERS)
    )
    notices = (outbox.Notice("benchmark", str(n), readers[n % READERS]) for n in range(MAILS))
    outbox.enqueue(notices, now=timezone.now())
    clock, processor = time.perf_counter(), time.process_time()
    Courier().drain()
    return time.perf_counter() - clock, time.process_time() - processor


def serve(pipe: Connection) -> None:
    """The mail server, in a process of its own. It tells its port, and at the end its count."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    counter = Counter()
    Controller(counter, hostname="127.0.0.1", port=port).start()
    pipe.send(port)
    pipe.recv()
    pipe.send(counter.received)


def main() -> int:
    server, far_end = Pipe()
    Process(target=serve, args=[far_end], daemon=True).start()
    port = server.recv()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            DATA_DIR=folder,
            EMAIL_URL=f"smtp://127.0.0.1:{port}",
        )
        django.setup()
        seconds, processor = send_all()
    server.send("done")
    received = server.recv()
    print(
        f"{received:,} of {MAILS:,} mails in {seconds:.1f} s "
        f"({processor:.1f} s of processor time; target {TARGET_SECONDS} s)"
    )
    return 0 if received == MAILS and seconds <= TARGET_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
