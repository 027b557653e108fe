"""What an organiser or a teacher should look at, in a fixed number of queries."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, time

from django.db.models import Count

from accounts.models import User
from disputes.models import Case
from games.rules.deadlines import DAY
from leagues.models import Entry, Fixture, League, Matchday
from leagues.models.teams import FEWEST_MEMBERS
from leagues.season import date_warnings
from leagues.season.idle_teams import Idle, idle_among, next_slow_at, waits_in


@dataclass(frozen=True)
class Dispute:
    case: Case
    fixture: Fixture
    may_rule: bool


@dataclass(frozen=True)
class ToDoList:
    closing: list[Fixture]
    idle: list[Idle]
    disputes: list[Dispute]
    waiting: list[Entry]
    short_of_players: list[Entry]
    next_matchday: Matchday | None
    matchday_is_due: bool
    is_played_out: bool
    dates: date_warnings.DateWarnings
    until: datetime  # When time alone may next change it.


def to_do_list_for(
    league: League, user: User, now: datetime, *, organises: bool, schools: Collection[int]
) -> ToDoList:
    """An organiser is shown the whole league, and any other teacher their own school's teams."""
    timetable = league.timetable
    today = timetable.day_of(now)
    active = league.entries.active().named()
    if not organises:
        active = active.filter(school__in=schools)
    entries = {entry.pk: entry for entry in active}
    teams = active.exclude(team=None).alias(size=Count("team__memberships")).order_by("pk")
    playing = [
        fixture
        for fixture in league.fixtures.open().named().select_related("matchday")
        if fixture.first_id in entries or fixture.second_id in entries
    ]
    waits = [each for each in waits_in(league, playing, now) if each.entry.pk in entries]
    midnight = datetime.combine(today + DAY, time.min, timetable.calendar.zone)
    soon = timetable.closing(today + DAY)
    unopened = league.matchdays.filter(
        opened_at=None, stage__on_finals_day=False, fixtures__state=Fixture.State.SCHEDULED
    )
    next_matchday = unopened.first()
    is_due = bool(next_matchday and next_matchday.first_day <= today)
    dates = date_warnings.of_season(league, now)
    if not organises:
        theirs = [clash for clash in dates.clashes if clash.school.organisation_id in schools]
        dates = replace(dates, clashes=theirs)
    return ToDoList(
        closing=[each for each in playing if each.closes_at and each.closes_at <= soon],
        idle=idle_among(waits),
        disputes=_disputes(league, user) if organises else [],
        waiting=[entry for entry in entries.values() if not entry.division_id],
        short_of_players=list(teams.filter(size__lt=FEWEST_MEMBERS)),
        next_matchday=next_matchday,
        matchday_is_due=organises and is_due and not league.opens_by_itself,
        is_played_out=organises
        and league.is_running
        and not league.fixtures.unsettled().exists()
        and not league.matchdays.filter(is_drawn=False).exists(),
        dates=dates,
        until=min(midnight, next_slow_at(league, waits, now) or midnight),
    )


def _disputes(league: League, user: User) -> list[Dispute]:
    cases = Case.objects.open().filter(game__organisation=league.organisation_id)
    heard = set(cases.heard_by(user).values_list("pk", flat=True))
    disputed = league.fixtures.named().filter(match__in=cases.values("game__match_entry__match"))
    fixtures = {fixture.match_id: fixture for fixture in disputed}
    return [
        Dispute(case, fixture, case.pk in heard)
        for case in cases.select_related("game__match_entry")
        if (fixture := fixtures.get(case.game.match_entry.match_id))
    ]
