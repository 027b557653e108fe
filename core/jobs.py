"""Work that falls due with time. Apps add theirs at start-up, and every worker runs it all."""

import logging
from collections.abc import Callable
from datetime import datetime

from core.hooks import OrderedHook

logger = logging.getLogger(__name__)

# Called with the time, every few seconds.
# A team's name is checked before a fixture shows it, and a digest tells of all that its round did.
every_round = OrderedHook[Callable[[datetime], None]](
    "schools", "leagues", "cases", "games", "mail", "upkeep"
)

# Asked with the time before each round, which is left out if any says no.
preconditions: list[Callable[[datetime], bool]] = []


def run_round(now: datetime) -> None:
    if not all(is_met(now) for is_met in preconditions):
        return
    for job in every_round:
        try:
            job(now)
        except Exception:
            logger.exception("The job %s.%s failed", job.__module__, job.__name__)
