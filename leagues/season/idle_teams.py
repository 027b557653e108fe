"""Teams that have not moved in their game, or have not for a while."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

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
        .exclude(game__match_entry=None)
        .select_related("game__match_entry")
    )
    until, found = site_time.believed(now), []
    for side in sides:
        in_match = side.game.match_entry
        if fixture := fixtures.get(in_match.match_id):
            entry = (fixture.first, fixture.second)[in_match.party_in(side.seat)]
            idle = Idle(entry, fixture, clocks.time_run(side, league.timetable.calendar, until))
            if idle.is_slow or not side.last_acted_at:
                found.append(idle)
    longest: dict[Entry, Idle] = {}
    for idle in sorted(found, key=lambda each: (-each.waited, each.entry.pk)):
        longest.setdefault(idle.entry, idle)
    return list(longest.values())
