"""Moving fixtures and matchdays: postponing, extending and pausing."""

from datetime import date, datetime

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from games.services import site_time, stoppages
from games.services.calendars import HORIZON
from leagues.matches.ending import reopen_match
from leagues.models import Act, Fixture, League, Matchday
from leagues.season import matchdays, opening
from leagues.season.closing_dates import set_closing_date
from leagues.season.decisions import has_withdrawn_team, insist_on_impartiality
from leagues.season.fixture_sync import PAUSED, POSTPONED
from leagues.season.log_writing import day_in_words, record
from leagues.season.transactions import as_organiser, lock_fixture, lock_fixtures


def postpone(*, fixture: Fixture, day: date, by: User, reason: str, now: datetime) -> None:
    """A game that has begun stands still until then. An earlier day brings the fixture forward."""
    with as_organiser(fixture.league_id, by) as league:
        games = lock_fixture(fixture)
        if fixture.is_settled:
            raise Stale(_("This fixture has a result already."))
        is_finals = fixture.matchday.stage.on_finals_day
        check_day(league, day, now, must_be_open=not is_finals)
        for game in games:
            stoppages.stop(game, POSTPONED, now)
        opens_at = league.timetable.opening(day)
        if is_finals:  # Any day will do, and on it the fixture waits for an organiser.
            opens_at = datetime.combine(day, league.opening_time, league.zone)
        opening.move(fixture, league.timetable, max(now, opens_at), now)
        fixture.state, fixture.postponed = Fixture.State.SCHEDULED, True
        fixture.save()
        record(league, Act.POSTPONE, by, now, reason, fixture=fixture, detail=day_in_words(day))


def postpone_matchday(
    *, matchday: Matchday, day: date, by: User, reason: str, now: datetime
) -> None:
    """Later matchdays are pushed back as far as they must be. A finals day moves as a whole."""
    with as_organiser(matchday.league_id, by) as league:
        check_day(league, day, now, must_be_open=not matchday.stage.on_finals_day)
        if not league.matchdays.filter(pk=matchday.pk, opened_at=None).update(planned_day=day):
            raise Stale(_("That matchday is open already. Move its closing date instead."))
        if matchday.stage.on_finals_day:
            matchdays.move_finals_day(league, day)
        matchdays.replan(league)
        record(league, Act.POSTPONE, by, now, reason, matchday=matchday, detail=day_in_words(day))


def extend(*, fixture: Fixture, day: date, by: User, reason: str, now: datetime) -> None:
    """If the closing date has decided the fixture, the game that it cut short starts again."""
    with as_organiser(fixture.league_id, by) as league:
        closes_at = _closing_on(league, day, now)
        lock_fixture(fixture)
        if closes_at <= fixture.opens_at:
            raise Refused(_("The fixture will not have opened by then. Choose a later day."))
        if fixture.is_settled:
            if not (fixture.match_id and was_cut_short(fixture)) or has_withdrawn_team(fixture):
                raise Stale(_("This fixture has a result already."))
            insist_on_impartiality(league, fixture, by)
        set_closing_date(fixture, closes_at, league.timetable, now)
        if fixture.is_settled and fixture.match_id:
            # Opened here, or the match would take it for a ruling and give three days of its own.
            league.fixtures.filter(pk=fixture.pk).update(state=Fixture.State.OPEN)
            reopen_match(match_id=fixture.match_id, now=now)
        record(league, Act.EXTEND, by, now, reason, fixture=fixture, detail=day_in_words(day))


def extend_matchday(*, matchday: Matchday, day: date, by: User, reason: str, now: datetime) -> None:
    """For each of its fixtures that is still being played, and would close sooner."""
    with as_organiser(matchday.league_id, by) as league:
        closes_at = _closing_on(league, day, now)
        sooner = lock_fixtures(matchday.fixtures.open().filter(closes_at__lt=closes_at))
        if not sooner:
            raise Refused(_("No open fixture of this matchday closes before that day."))
        for fixture in sooner:
            set_closing_date(fixture, closes_at, league.timetable, now)
        record(league, Act.EXTEND, by, now, reason, matchday=matchday, detail=day_in_words(day))


def move_last_day(*, league: League, day: date, by: User, reason: str, now: datetime) -> None:
    """Nothing else moves. It is the day after which `date_warnings` speaks up."""
    with as_organiser(league.pk, by) as league:
        check_day(league, day, now, must_be_open=False)
        if league.first_day and day < league.first_day:
            raise Refused(_("The season will not have started by then. Choose a later day."))
        league.last_day = day
        league.save(update_fields=["last_day"])
        record(league, Act.LAST_DAY, by, now, reason, detail=day_in_words(day))


def pause(*, league: League, by: User, reason: str, now: datetime) -> None:
    with as_organiser(league.pk, by) as league:
        if league.paused_at:
            raise Stale(_("The league is paused already."))
        league.paused_at = site_time.believed(now)
        league.save(update_fields=["paused_at"])
        for fixture in lock_fixtures(league.fixtures.unsettled().exclude(match=None)):
            for game in lock_fixture(fixture):
                stoppages.stop(game, PAUSED, now)
        record(league, Act.PAUSE, by, now, reason)


def resume(*, league: League, by: User, now: datetime, reason: str = "") -> None:
    with as_organiser(league.pk, by) as league:
        since, league.paused_at = league.paused_at, None
        if not since:
            raise Stale(_("The league is not paused."))
        league.save(update_fields=["paused_at"])
        timetable, until = league.timetable, site_time.believed(now)
        for fixture in lock_fixtures(league.fixtures.unsettled().exclude(match=None)):
            if fixture.closes_at and fixture.state == Fixture.State.OPEN:
                later = timetable.closing_after_pause(fixture.closes_at, since, until)
                set_closing_date(fixture, later, timetable, now)
                league.fixtures.filter(pk=fixture.pk).update(made_up_to=until)
            for game in lock_fixture(fixture):
                stoppages.resume(game, PAUSED, now)
        matchdays.replan_from(league, timetable.day_of(until))
        record(league, Act.RESUME, by, now, reason)


def was_cut_short(fixture: Fixture) -> bool:
    """Whether the closing date gave this fixture its result."""
    return bool(fixture.match and fixture.match.closed_at and not fixture.decision)


def check_day(league: League, day: date, now: datetime, *, must_be_open: bool = True) -> None:
    today = league.timetable.day_of(now)
    if day < today:
        raise Refused(_("That day has passed. Choose today or a later day."))
    if day > today + HORIZON:
        raise Refused(_("You can plan up to two years ahead. Check the year."))
    calendar = league.timetable.calendar
    if must_be_open and not calendar.is_open(day):
        days = {"day": day_in_words(day), "next": day_in_words(calendar.first_open(day))}
        raise Refused(_("%(day)s is a closed day. The next playing day is %(next)s.") % days)


def _closing_on(league: League, day: date, now: datetime) -> datetime:
    check_day(league, day, now)
    closes_at = league.timetable.closing(day)
    if closes_at <= now:
        raise Refused(_("Today's closing time has passed. Choose a later day."))
    return closes_at
