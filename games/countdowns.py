"""A clock of minutes as a page shows it, with `parts/countdown.html`."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil

from games.models import Side
from games.services import clocks


@dataclass(frozen=True)
class Countdown:
    """Seconds, and not a moment, because the reader's device may have the wrong time."""

    seconds: float
    is_running: bool

    def __str__(self) -> str:
        minutes, seconds = divmod(ceil(self.seconds), 60)
        return f"{minutes}:{seconds:02}"

    @property
    def milliseconds(self) -> str:
        return str(round(self.seconds * 1000))


def countdown_of(side: Side, now: datetime) -> Countdown | None:
    if not side.game.turn_minutes or side.game.is_over:
        return None
    is_running = side.counts_minutes and side.deadline is not None
    return Countdown(clocks.minutes_left(side, now).total_seconds(), is_running)
