"""How long workers take to write and send 10,000 turn mails to a local SMTP server."""

import sys
import time
from contextlib import ExitStack

from benchmarks.mail_sink import mail_sink
from benchmarks.report import within
from benchmarks.site import new_site

MAILS = 10_000
WORKERS = 2
TARGET_SECONDS = 60
GIVE_UP_SECONDS = 400


def main() -> bool:
    with ExitStack() as stack:
        email_url, received = stack.enter_context(mail_sink())
        site = stack.enter_context(new_site(players=2000, EMAIL_URL=email_url, TURN_MAIL_DELAY="0"))
        site.seed("turn_mail", MAILS)
        start = time.monotonic()
        workers = [stack.enter_context(site.running("worker")) for _ in range(WORKERS)]
        while received() < MAILS and time.monotonic() - start < GIVE_UP_SECONDS:
            time.sleep(0.1)
        seconds = time.monotonic() - start
        cpu = sum(sum(worker.cpu_times()[:2]) for worker in workers)
        note = f"{received():,} arrived; {cpu:.1f} s of CPU in {WORKERS} workers"
    return within(f"{MAILS:,} turn mails", seconds, TARGET_SECONDS, " s", note)


if __name__ == "__main__":
    sys.exit(not main())
