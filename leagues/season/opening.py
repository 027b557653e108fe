"""Opening fixtures, when their time comes or an organiser says so."""

from dataclasses import replace
from datetime import datetime, time

from django.db.models import Q, prefetch_related_objects
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from games.rules.deadlines import DAY
from games.services import stoppages
from leagues.matches.finding import live_games
from leagues.matches.starting import start_match
from leagues.models import Act, Fixture, League, Matchday
from leagues.models.fixtures import FixtureQuerySet
from leagues.results import LEAGUE
from leagues.rules.knockout import EXTRA_GAMES
from leagues.rules.timetable import SHORTEST_NOTICE, Timetable
from leagues.season import draws, matchdays
from leagues.season.closing_dates import set_closing_date
from leagues.season.fixture_sync import POSTPONED
from leagues.season.log_writing import record
from leagues.season.schools import venue_of
from leagues.season.transactions import as_organiser, lock_fixtures, one_at_a_time


def due_to_open(now: datetime) -> FixtureQuerySet:
    allowed = (
        Q(league__opens_by_itself=True) | Q(matchday__opened_at__isnull=False) | Q(postponed=True)
    )
    return _scheduled().filter(allowed, opens_at__lte=now, matchday__stage__on_finals_day=False)


def ready_to_start(matchday: Matchday, now: datetime) -> FixtureQuerySet:
    """On a finals day nothing opens by itself, since its clocks would run with nobody there."""
    today = matchday.league.timetable.day_of(now)
    tomorrow = datetime.combine(today + DAY, time(), matchday.league.zone)
    return _scheduled().filter(Q(postponed=False) | Q(opens_at__lt=tomorrow), matchday=matchday)


def open_fixture(league: League, fixture: Fixture, now: datetime) -> None:
    """One that is due. The caller holds the league's lock, and the match's if it has one."""
    prefetch_related_objects([league.calendar], "days_off")  # Every new clock reads them.
    timetable = league.timetable
    if not (timetable.is_open_at(now) or fixture.matchday.stage.on_finals_day):
        move(fixture, timetable, timetable.opening_after(now), now)
        return
    if fixture.opens_at < now:
        move(fixture, timetable, now, now)
    if fixture.match:
        for game in live_games(fixture.match):
            stoppages.resume(game, POSTPONED, now)
    else:
        _start(league, fixture, now)
    fixture.state, fixture.opens_at = Fixture.State.OPEN, now
    fixture.save(update_fields=["match", "state", "opens_at"])
    if not (fixture.postponed or fixture.matchday.opened_at):
        _mark_open(fixture.matchday, timetable, now)


def open_matchday(*, matchday: Matchday, by: User, now: datetime, reason: str = "") -> None:
    """On a finals day this starts whichever of its fixtures are waiting, as often as any are."""
    with as_organiser(matchday.league_id, by) as league:
        draws.catch_up(league, now)
    with as_organiser(matchday.league_id, by) as league:
        if not league.matchdays.filter(pk=matchday.pk, fixtures__isnull=False).exists():
            raise Refused(_("That matchday is not drawn yet. It waits for the results before it."))
        matchday.refresh_from_db()
        is_finals = matchday.stage.on_finals_day
        if matchday.opened_at and not (is_finals and ready_to_start(matchday, now).exists()):
            raise Stale(_("That matchday is open already."))
        if league.paused_at:
            raise Refused(_("The league is paused. Resume it first."))
        if not (is_finals or league.timetable.is_open_at(now)):
            raise Refused(_("Today is a closed day, so nothing can open. Try on a playing day."))
        early = matchday.fixtures.scheduled().filter(postponed=False, opens_at__gt=now)
        lock_fixtures(early)
        early.update(opens_at=now)
        _mark_open(matchday, league.timetable, now)
        if is_finals and league.finals_day != matchday.first_day:
            matchdays.move_finals_day(league, matchday.first_day)
        record(league, Act.OPEN, by, now, reason, matchday=matchday)
    # If we are cut off, the worker finishes this, or on a finals day a second press does.
    due = ready_to_start(matchday, now) if is_finals else due_to_open(now).filter(matchday=matchday)
    one_at_a_time(due, open_fixture, now)


def move(fixture: Fixture, timetable: Timetable, opens_at: datetime, now: datetime) -> None:
    """Give it another opening, and as many open days to play in as it had."""
    if fixture.closes_at:
        days = timetable.count_open(*map(timetable.day_of, (fixture.opens_at, fixture.closes_at)))
        closes_at = timetable.closing(timetable.nth_open(timetable.day_of(opens_at), days))
        closes_at = max(closes_at, timetable.closing_from(opens_at + SHORTEST_NOTICE))
        if closes_at != fixture.closes_at:
            set_closing_date(fixture, closes_at, timetable, now)
    fixture.opens_at = opens_at
    fixture.save(update_fields=["opens_at"])


def _scheduled() -> FixtureQuerySet:
    related = ("first__team", "second__team", "first__division", "matchday__stage")
    return Fixture.objects.scheduled().select_related(*related)


def _mark_open(matchday: Matchday, timetable: Timetable, now: datetime) -> None:
    """Its days become those of its fixtures, which may have opened early or late."""
    today = timetable.day_of(now)
    days = timetable.count_open(matchday.first_day, matchday.last_day)
    matchday.last_day = max(matchday.last_day, timetable.nth_open(today, days))
    if matchday.stage.on_finals_day:
        matchday.last_day = today
    matchday.first_day, matchday.opened_at = today, now
    matchday.save(update_fields=["first_day", "last_day", "opened_at"])


def _start(league: League, fixture: Fixture, now: datetime) -> None:
    options = league.options
    is_finals = fixture.matchday.stage.on_finals_day
    if is_finals:
        options = replace(options, own_pace=False, turn_minutes=league.finals_turn_minutes)
    elif fixture.own_pace or (fixture.first.division and fixture.first.division.own_pace):
        options = replace(options, own_pace=True, by_hand=False, casual=False, replay_draws=False)
    fixture.match = start_match(
        options=options,
        first=fixture.first.party,
        second=fixture.second.party,
        game_count=league.game_count,
        extra_games=EXTRA_GAMES if fixture.is_knockout and not options.own_pace else 0,
        now=now,
        origin=LEAGUE,
        venue=venue_of(league),
        abortable=False,
        starts_at_once=is_finals,
        closes_at=fixture.closes_at,
    )
