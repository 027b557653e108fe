"""Teams that have not moved in their game, or have not for a while."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F

from games.models import Side
from games.rules.deadlines import DAY
from games.services import clocks, site_time
from leagues.models import Entry, Fixture, League

SLOW_AFTER = 2 * DAY


@dataclass(frozen=True)
class Idle:
    entry: Entry
    fixture: Fixture
    waited: timedelta  # As its clock counts it.

    @property
    def is_slow(self) -> bool:
        return self.waited >= SLOW_AFTER


def idle_teams(league: League, playing: Iterable[Fixture], now: datetime) -> list[Idle]:
    """Each once, with the longest wait first, in a fixed number of queries."""
    fixtures = {each.match_id: each for each in playing}
    sides = (
        Side.objects.to_move()
        .filter(game__organisation=league.organisation_id, owed_since__isnull=False)
        .only("seat", "owed_since", "standstills", "last_acted_at")
        .annotate(match_id=F("game__match_entry__match"), swapped=F("game__match_entry__swapped"))
    )
    until, found = site_time.believed(now), []
    for side in sides:
        if fixture := fixtures.get(side.match_id):
            entry = fixture.first if bool(side.seat) == side.swapped else fixture.second
            idle = Idle(entry, fixture, clocks.time_run(side, league.timetable.calendar, until))
            if idle.is_slow or not side.last_acted_at:
                found.append(idle)
    longest: dict[Entry, Idle] = {}
    for idle in sorted(found, key=lambda each: (-each.waited, each.entry.pk)):
        longest.setdefault(idle.entry, idle)
    return list(longest.values())
