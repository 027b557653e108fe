"""A league's closed days. It has its own, and takes on any change to its school's."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime

from django.utils.translation import gettext as _

from accounts.models import User
from games.hooks import CalendarEdit
from games.models import Calendar, Game
from games.rules import OpenDays
from games.services.calendars import edit_calendar, holiday_days
from leagues.models import Act, Fixture, League
from leagues.models.league import LeagueQuerySet
from leagues.season import matchdays
from leagues.season.closing_dates import set_closing_date
from leagues.season.log_writing import day_in_words, record
from leagues.season.transactions import DRAFT, RUNNING, as_organiser, lock_fixture


def close_days(
    *, league: League, first_day: date, last_day: date, by: User, reason: str, now: datetime
) -> None:
    with as_organiser(league.pk, by, DRAFT, RUNNING) as league:
        days = holiday_days(first_day, last_day, league.timetable.day_of(now))
        with _following(league, now):
            edit_calendar(calendar=league.calendar, close=dict.fromkeys(days, ""), now=now)
        record(league, Act.CLOSE_DAYS, by, now, reason, detail=span_in_words(first_day, last_day))


def reopen_days(
    *, league: League, first_day: date, last_day: date, by: User, reason: str, now: datetime
) -> None:
    with as_organiser(league.pk, by, DRAFT, RUNNING) as league:
        days = holiday_days(first_day, last_day, league.timetable.day_of(now))
        with _following(league, now):
            edit_calendar(calendar=league.calendar, reopen=days, now=now)
        record(league, Act.REOPEN_DAYS, by, now, reason, detail=span_in_words(first_day, last_day))


def lock_hosted(calendar: Calendar) -> None:
    if leagues := _hosted_on(calendar).hold():
        ids = [calendar.pk, *(league.calendar_id for league in leagues)]
        list(Calendar.objects.filter(pk__in=ids).select_for_update(no_key=True).order_by("pk"))
        Game.objects.live().filter(calendar__in=ids).hold()


def follow_host(calendar: Calendar, edit: CalendarEdit, now: datetime) -> None:
    for league in _hosted_on(calendar).hold():
        # The league may have chosen to play on fewer days of the week than its school.
        weekdays = set(league.calendar.weekdays) - edit.weekdays_dropped | edit.weekdays_added
        with _following(league, now):
            edit_calendar(
                calendar=league.calendar,
                time_zone=edit.time_zone,
                weekdays=weekdays or calendar.weekdays,
                # A school's note on a day off is not for other schools.
                close=dict.fromkeys(edit.closed, ""),
                reopen=edit.reopened,
                now=now,
            )


def breaks(league: League, start: date, end: date = date.max) -> list[tuple[date, date]]:
    return holidays(league.timetable.calendar, start, end)


def holidays(calendar: OpenDays, start: date, end: date = date.max) -> list[tuple[date, date]]:
    """Each run of days off, as its first and last day. A weekend does not end a run."""
    runs: list[tuple[date, date]] = []
    for day in sorted(day for day in calendar.days_off if start <= day <= end):
        if runs and calendar.first_open(runs[-1][1]) > day:
            runs[-1] = (runs[-1][0], day)
        else:
            runs.append((day, day))
    return runs


def _hosted_on(calendar: Calendar) -> LeagueQuerySet:
    return League.objects.filter(host_calendar=calendar, state__in=[DRAFT, RUNNING])


@contextmanager
def _following(league: League, now: datetime) -> Iterator[None]:
    """Move the league's dates to suit the edit to its calendar that is made inside."""
    old = league.timetable
    yield
    del league.timetable
    new = league.timetable
    if not league.is_running or new == old:
        return
    matchdays.replan(league, old)
    dated = league.fixtures.unsettled().filter(matchday__stage__on_finals_day=False)
    for fixture in dated.exclude(postponed=False, match=None, matchday__opened_at=None):
        lock_fixture(fixture)
        if fixture.closes_at and fixture.closes_at > now:
            since = max(now, fixture.opens_at)
            closes_at = new.closing_moved_from(old, fixture.closes_at, since)
            set_closing_date(fixture, closes_at, new, now)
        if fixture.state == Fixture.State.SCHEDULED:
            fixture.opens_at = new.opening(old.day_of(fixture.opens_at))
        fixture.save(update_fields=["opens_at"])


def span_in_words(first_day: date, last_day: date) -> str:
    if first_day == last_day:
        return day_in_words(first_day)
    days = {"first": day_in_words(first_day), "last": day_in_words(last_day)}
    return _("%(first)s to %(last)s") % days
