"""Teams leaving and joining a season that has begun."""

from datetime import datetime

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from games.rules.deadlines import DAY
from leagues.matches.counting import announcing
from leagues.models import Act, Division, Entry, Fixture, League, Matchday
from leagues.models.teams import FEWEST_MEMBERS
from leagues.rules.closing import drops_out
from leagues.rules.pairings import fit_in
from leagues.season import dates, decisions
from leagues.season.decisions import Award
from leagues.season.log_writing import record
from leagues.season.transactions import as_organiser, lock_fixtures
from leagues.setup.entering import insist_on_room_at


def withdraw(*, entry: Entry, by: User, reason: str, now: datetime) -> None:
    with as_organiser(entry.league_id, by) as league:
        entry.refresh_from_db()
        if entry.withdrawn_at or not entry.division_id:
            raise Stale(_("That team is not playing in this league."))
        for fixture in league.fixtures.of(entry).unsettled().exclude(match=None):
            decisions.insist_on_impartiality(league, fixture, by)
        take_out(league, entry, now)
        record(league, Act.WITHDRAW, by, now, reason, entry=entry)


def take_out(league: League, entry: Entry, now: datetime) -> None:
    """The caller holds the league's lock."""
    fixtures = lock_fixtures(league.fixtures.of(entry))
    with announcing(*(fixture.match_id for fixture in fixtures), now=now):
        entry.withdrawn_at, entry.dropped_out = now, would_drop_out(entry, now)
        entry.save(update_fields=["withdrawn_at", "dropped_out"])
        for fixture in fixtures:
            if not fixture.is_settled:
                decisions.give(fixture, _walkover_against(entry, fixture), now, withdrawal=entry)


def would_drop_out(entry: Entry, now: datetime) -> bool:
    counted = (
        Fixture.objects.of(entry)
        .exclude(decision=Award.VOID)
        .filter(first__dropped_out=False, second__dropped_out=False)
    )
    # Another team's withdrawal settles a fixture early, but it is not played until its day.
    played = counted.filter(Q(withdrawal=None) | Q(opens_at__lte=now), state=Fixture.State.SETTLED)
    return drops_out(played=played.count(), fixtures=counted.count())


def reinstate(*, entry: Entry, by: User, reason: str, now: datetime) -> None:
    with as_organiser(entry.league_id, by) as league:
        entry.refresh_from_db()
        if not entry.withdrawn_at:
            raise Stale(_("That team has not withdrawn."))
        insist_on_room_at(league, entry.school_id, 1)
        _insist_on_players(entry)
        fixtures = lock_fixtures(league.fixtures.of(entry))
        with announcing(*(fixture.match_id for fixture in fixtures), now=now):
            entry.withdrawn_at, entry.dropped_out = None, False
            entry.save(update_fields=["withdrawn_at", "dropped_out"])
            for fixture in fixtures:
                if fixture.withdrawal_id == entry.pk:
                    restore(fixture, now)
        if entry.division:
            _add_missing_fixtures(league, entry, entry.division, now)
        record(league, Act.REINSTATE, by, now, reason, entry=entry)


def restore(fixture: Fixture, now: datetime) -> None:
    """Take back a decision whose cause has gone. A team that is still withdrawn loses it."""
    if absent := next(
        (each for each in (fixture.first, fixture.second) if each.withdrawn_at), None
    ):
        decisions.give(fixture, _walkover_against(absent, fixture), now, withdrawal=absent)
    else:
        decisions.take_back(fixture, now)


def admit(*, entry: Entry, division: Division, by: User, reason: str, now: datetime) -> None:
    with as_organiser(entry.league_id, by) as league:
        if not league.entries.filter(pk=entry.pk, division=None).exists():
            raise Stale(_("That team is no longer waiting for a place."))
        _insist_on_players(entry)
        entry.division = league.divisions.get(pk=division.pk)
        entry.save(update_fields=["division"])
        _add_missing_fixtures(league, entry, division, now)
        record(league, Act.ADMIT, by, now, reason, entry=entry, detail=str(division))


def _add_missing_fixtures(league: League, entry: Entry, division: Division, now: datetime) -> None:
    met = {pk for pair in league.fixtures.of(entry).values_list("first", "second") for pk in pair}
    rivals = division.entries.active().exclude(pk__in=[entry.pk, *met])
    if not rivals:
        return
    matchdays = {matchday.pk: matchday for matchday in _matchdays_to_come(league, now)}
    busy: dict[int, set[int]] = {pk: set() for pk in matchdays}
    to_play = league.fixtures.unsettled().filter(matchday__in=matchdays)
    for matchday_id, first, second in to_play.values_list("matchday", "first", "second"):
        busy[matchday_id] |= {first, second}
    lessons = {each.pk: each.lesson for each in (entry, *rivals)}
    Fixture.objects.bulk_create(
        Fixture(
            league=league,
            matchday_id=matchday_id,
            first_id=first,
            second_id=second,
            # The division's pace was chosen before this team came.
            own_pace=lessons[first] != lessons[second],
            **dates.dates_of(league, matchdays[matchday_id]),
        )
        for matchday_id, (first, second) in fit_in(
            entry.pk, [rival.pk for rival in rivals], busy, league.cycles
        )
    )


def _matchdays_to_come(league: League, now: datetime) -> list[Matchday]:
    today = league.timetable.day_of(now)
    if to_come := list(league.matchdays.filter(opened_at=None, last_day__gte=today)):
        return to_come
    last = league.matchdays.aggregate(number=Max("number"), day=Max("last_day"))
    first_day, last_day = next(league.timetable.windows(max(today, last["day"]) + DAY))
    extra = league.matchdays.create(
        number=last["number"] + 1, planned_day=first_day, first_day=first_day, last_day=last_day
    )
    return [extra]


def _walkover_against(entry: Entry, fixture: Fixture) -> str:
    return Award.SECOND if fixture.first_id == entry.pk else Award.FIRST


def _insist_on_players(entry: Entry) -> None:
    if entry.player and entry.player.erased_at:
        raise Refused(_("That player has deleted their account."))
    if entry.team and len(entry.players) < FEWEST_MEMBERS:
        raise Refused(_("%(team)s needs at least two players first.") % {"team": entry})
