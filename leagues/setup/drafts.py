"""A league before it is published. Each step is saved, so a draft can be left and resumed."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, time, timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import gate
from accounts.models import User
from core.errors import Refused
from games.models import Calendar, DayOff, Organisation
from games.rules import Options
from games.services.calendars import edit_calendar
from leagues import hooks
from leagues.models import League, Team
from leagues.models.naming import if_unconfirmed
from leagues.models.teams import new_token
from leagues.pages import refresh_homes
from leagues.season import listing
from leagues.season.dates import check_day
from leagues.season.transactions import DRAFT, as_organiser
from leagues.setup import planning
from leagues.setup.plan import plan_of

MOST_DRAFTS = 20
LONGEST_SEASON = timedelta(days=366)
SCHOOL_OPTIONS = Options(turn_days=None)
SCHOOL_WEEK = [0, 1, 2, 3, 4]
CLUB_CLOSING_TIME = time(22)


@dataclass(frozen=True)
class Dates:
    first_day: date
    last_day: date
    rhythm: str = "weekly"
    opening_time: time = time(8)
    closing_time: time = time(16)
    has_closing_dates: bool = True
    opens_by_itself: bool = True
    finals_day: date | None = None
    finals_turn_minutes: int = 2
    expected_teams: int | None = None


@transaction.atomic
def create_league(
    *, name: str, kind: str, by: User, now: datetime, school: hooks.School | None = None
) -> League:
    User.objects.select_for_update(no_key=True).get(pk=by.pk)
    if school and not by.organisations.filter(pk=school.organisation_id).exists():
        raise PermissionDenied(_("Only a school's teachers can start a league for it."))
    if school:
        gate.require_open(by, school.organisation_id)
    return new_draft(name, kind, school, by, now)


def new_draft(name: str, kind: str, school: hooks.School | None, by: User, now: datetime) -> League:
    """The caller holds the lock on `by`."""
    if League.objects.filter(organisation__staff=by, state=DRAFT).count() >= MOST_DRAFTS:
        raise Refused(_("You have %(n)s drafts. Delete one first.") % {"n": MOST_DRAFTS})
    league = League(
        name=name, kind=kind, created_at=now, organisation=Organisation.objects.create()
    )
    league.unconfirmed_namer = if_unconfirmed(by)
    if school:
        league.host_id, league.host_calendar_id = school.organisation_id, school.calendar_id
        league.calendar = _copy(Calendar.objects.get(pk=school.calendar_id))
    elif league.is_for_schools:
        league.calendar = Calendar.objects.create(time_zone=by.time_zone, weekdays=SCHOOL_WEEK)
    else:
        league.calendar = Calendar.objects.create(time_zone=by.time_zone)
        league.join_token, league.closing_time = new_token(), CLUB_CLOSING_TIME
    if league.is_for_schools:
        set_options(league, SCHOOL_OPTIONS)
    league.save()
    league.organisation.staff.add(by)
    if school:
        league.schools.add(school.organisation_id)
    refresh_homes(league)
    return league


def set_rules(*, league: League, options: Options, game_count: int, cycles: int, by: User) -> None:
    with as_organiser(league.pk, by, DRAFT) as league:
        if league.has_strangers:
            listing.insist_on_wordless_codes(options.variant)
        set_options(league, replace(options, own_pace=False))
        league.game_count, league.cycles = game_count, cycles
        league.save()


def set_dates(
    *,
    league: League,
    dates: Dates,
    by: User,
    now: datetime,
    weekdays: Collection[int] | None = None,
    time_zone: str | None = None,
    divide: bool = True,
) -> None:
    """With `divide`, teams that have no divisions yet are given the proposed ones."""
    with as_organiser(league.pk, by, DRAFT) as league:
        check_day(league, dates.first_day, now, must_be_open=False)
        if dates.last_day < dates.first_day:
            raise Refused(_("The last day is before the first day. Swap them round."))
        if dates.last_day - dates.first_day > LONGEST_SEASON:
            raise Refused(_("A season can last a year. Choose an earlier last day."))
        if dates.finals_day and dates.finals_day < dates.first_day:
            raise Refused(_("The finals day is before the first day. Choose a later one."))
        if dates.finals_day:
            check_day(league, dates.finals_day, now, must_be_open=False)
        if dates.closing_time <= dates.opening_time:
            raise Refused(_("The closing time must be later in the day than the opening time."))
        edit_calendar(calendar=league.calendar, weekdays=weekdays, time_zone=time_zone, now=now)
        League.objects.filter(pk=league.pk).update(**asdict(dates))
        league = League.objects.get(pk=league.pk)
        is_undivided = divide and not league.divisions.exists()
        if is_undivided and (proposal := plan_of(league, now).proposed_divisions()):
            planning.divide(league, proposal)


def start_from_last_rules(*, league: League, by: User) -> None:
    """Those of their latest league for the same kind of people, children or adults."""
    theirs = League.objects.filter(organisation__staff=by).exclude(pk=league.pk)
    for_schools = {"kind": League.Kind.SCHOOL}
    alike = theirs.filter(**for_schools) if league.is_for_schools else theirs.exclude(**for_schools)
    if last := alike.order_by("created_at").last():
        set_rules(
            league=league,
            options=last.options,
            game_count=last.game_count,
            cycles=last.cycles,
            by=by,
        )


def delete_draft(*, league: League, by: User) -> None:
    with as_organiser(league.pk, by, DRAFT) as league:
        discard(league)


def discard(league: League) -> None:
    """The caller holds the draft's lock."""
    Team.objects.filter(entry__league=league).hold()
    Team.objects.filter(entry__league=league).delete()
    league.delete()
    league.organisation.delete()
    league.calendar.delete()


def set_options(league: League, options: Options) -> None:
    for name, value in asdict(options).items():
        setattr(league, name, value)


def _copy(calendar: Calendar) -> Calendar:
    copy = Calendar.objects.create(time_zone=calendar.time_zone, weekdays=calendar.weekdays)
    DayOff.objects.bulk_create(
        DayOff(calendar=copy, day=off.day) for off in calendar.days_off.all()
    )
    return copy
