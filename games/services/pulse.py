"""Whether the site is answering, second by second, for clocks of minutes.

They cannot go by the worker's rounds, as clocks of days do: a worker may run while no page does.
While one of them is running, `serve` notes a beat whenever its web server answers. Whatever stops
the beats, be it the web server, the database or the machine, is an outage.
"""

from datetime import datetime, timedelta

from games.models import Pulse

INTERVAL = timedelta(seconds=1)
MISSED_AFTER = 2.5 * INTERVAL
# A beat that is further ahead than this was noted by a wrong clock.
MOST_SKEW = timedelta(minutes=1)


def last_beat() -> datetime | None:
    return max(Pulse.objects.values_list("beat_at", flat=True), default=None)


def note_beat(now: datetime) -> None:
    """Machines' clocks differ a little. Going back to the slower would look like an outage."""
    if not Pulse.objects.exclude(beat_at__range=(now, now + MOST_SKEW)).update(beat_at=now):
        Pulse.objects.bulk_create([Pulse(beat_at=now)], ignore_conflicts=True)


def start_of_a_clock(now: datetime) -> datetime:
    """A move that waited out an outage must not start the next clock before it."""
    last = last_beat() or now
    return last if now < last <= now + MOST_SKEW else now
