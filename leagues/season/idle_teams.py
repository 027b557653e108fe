"""Teams that have not moved in their game, or have not for a while."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from games.models import Side
from games.rules.deadlines import DAY, deadline
from games.services import clocks, site_time
from leagues.models import Entry, Fixture, League
from leagues.pages import refresh_homes_about

SLOW_AFTER = 2 * DAY


@dataclass(frozen=True)
class Idle:
    entry: Entry
    fixture: Fixture
    waited: timedelta  # As its clock counts it.
    has_begun: bool

    @property
    def is_slow(self) -> bool:
        return self.waited >= SLOW_AFTER


def idle_teams(league: League, playing: Iterable[Fixture], now: datetime) -> list[Idle]:
    return idle_among(waits_in(league, playing, now))


def waits_in(league: League, playing: Iterable[Fixture], now: datetime) -> list[Idle]:
    """One for each side that owes a move, the longest first, in a fixed number of queries."""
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
            waited = clocks.time_run(side, league.timetable.calendar, until)
            found.append(Idle(entry, fixture, waited, has_begun=bool(side.last_acted_at)))
    return sorted(found, key=lambda each: (-each.waited, each.entry.pk))


def idle_among(waits: Iterable[Idle]) -> list[Idle]:
    """Each team once."""
    first: dict[Entry, Idle] = {}
    for each in waits:
        if each.is_slow or not each.has_begun:
            first.setdefault(each.entry, each)
    return list(first.values())


def next_slow_at(league: League, waits: Iterable[Idle], now: datetime) -> datetime | None:
    """When one more will be slow, unless it moves first."""
    longest = max((each.waited for each in waits if not each.is_slow), default=None)
    if longest is None:
        return None
    return deadline(now, SLOW_AFTER - longest, league.timetable.calendar)


def follow_move(side: Side, now: datetime) -> None:
    """Home pages hear of a move only if they may be calling its team slow."""
    if side.game.organisation_id and side.owed_since and now - side.owed_since >= SLOW_AFTER:
        for fixture in Fixture.objects.filter(match__entries__game=side.game):
            refresh_homes_about(fixture)
