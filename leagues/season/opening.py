"""Opening fixtures, when their time comes or an organiser says so."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from django.db.models import Q, prefetch_related_objects
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import Refused, Stale
from games.services import stoppages
from leagues.matches.starting import start_match
from leagues.models import Act, Fixture, League, Matchday
from leagues.models.fixtures import FixtureQuerySet
from leagues.rules.timetable import SHORTEST_NOTICE, Timetable
from leagues.season.following import ORIGIN, POSTPONED
from leagues.season.organising import lock_fixture, organising, record
from leagues.season.schools import schools_in


def due_to_open(now: datetime) -> FixtureQuerySet:
    allowed = (
        Q(league__opens_by_itself=True) | Q(matchday__opened_at__isnull=False) | Q(postponed=True)
    )
    return Fixture.objects.scheduled().filter(allowed, opens_at__lte=now)


def open_due_fixtures(league: League, now: datetime) -> None:
    """The caller holds the league's lock, so a second worker finds nothing left to open."""
    due = due_to_open(now).filter(league=league)
    if league.timetable.is_open_at(now):
        _open(league, due, now)
        return
    for fixture in due:
        lock_fixture(fixture)
        move(fixture, league.timetable, league.timetable.opening_after(now))
        fixture.save(update_fields=["opens_at", "closes_at"])


def open_matchday(*, matchday: Matchday, by: User, now: datetime, reason: str = "") -> None:
    with organising(matchday.league_id, by) as league:
        matchday.refresh_from_db()
        if matchday.opened_at:
            raise Stale(_("That matchday is open already."))
        if league.paused_at:
            raise Refused(_("The league is paused. Resume it first."))
        if not league.timetable.is_open_at(now):
            raise Refused(_("Today is a closed day, so nothing can open. Try on a playing day."))
        _open(league, matchday.fixtures.scheduled().filter(postponed=False), now)
        league.matchdays.filter(pk=matchday.pk).update(opened_at=now)
        record(league, Act.OPEN, by, now, reason, matchday=matchday)


def move(fixture: Fixture, timetable: Timetable, opens_at: datetime) -> None:
    """Give it another opening, and as many open days to play in as it had. The caller saves."""
    if fixture.closes_at:
        days = timetable.count_open(*map(timetable.day_of, (fixture.opens_at, fixture.closes_at)))
        closes_at = timetable.closing(timetable.nth_open(timetable.day_of(opens_at), days))
        fixture.closes_at = max(closes_at, timetable.closing_from(opens_at + SHORTEST_NOTICE))
    fixture.opens_at = opens_at


def _open(league: League, fixtures: FixtureQuerySet, now: datetime) -> None:
    blocked = {word for school in schools_in(league).values() for word in school.blocked_words}
    opening = list(fixtures.named().select_related("first__division"))
    prefetch_related_objects([league.calendar], "days_off")  # Every new clock reads them.
    for fixture in opening:
        if not fixture.match_id:
            _start(league, fixture, blocked, now)
        elif game := lock_fixture(fixture):
            stoppages.resume(game, POSTPONED, now)
        else:
            continue  # A ruling has just ended it.
        if fixture.opens_at < now:
            move(fixture, league.timetable, now)
        fixture.state, fixture.opens_at = Fixture.State.OPEN, now
        fixture.save(update_fields=["match", "state", "opens_at", "closes_at"])
    begun = {fixture.matchday_id for fixture in opening if not fixture.postponed}
    for matchday in league.matchdays.filter(pk__in=begun, opened_at=None):
        _mark_open(matchday, league.timetable, now)


def _mark_open(matchday: Matchday, timetable: Timetable, now: datetime) -> None:
    """Its days become those of its fixtures, which may have opened early or late."""
    today = timetable.day_of(now)
    days = timetable.count_open(matchday.first_day, matchday.last_day)
    matchday.last_day = max(matchday.last_day, timetable.nth_open(today, days))
    matchday.first_day, matchday.opened_at = today, now
    matchday.save(update_fields=["first_day", "last_day", "opened_at"])


def _start(league: League, fixture: Fixture, blocked_words: Iterable[str], now: datetime) -> None:
    options = league.options
    if fixture.first.division and fixture.first.division.own_pace:
        options = replace(options, own_pace=True, by_hand=False, casual=False)
    fixture.match = start_match(
        options=options,
        first=fixture.first.party,
        second=fixture.second.party,
        game_count=league.game_count,
        now=now,
        origin=ORIGIN,
        blocked_words=set(blocked_words),
        calendar=league.calendar,
        panel=league.panel,
        presets_only=league.is_for_schools,
        abortable=False,
    )
