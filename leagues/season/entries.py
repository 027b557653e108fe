"""Teams leaving and joining a season that has begun."""

from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from leagues.matches.counting import announcing
from leagues.models import Act, Division, Entry, Fixture, League, Matchday, Stage
from leagues.models.teams import FEWEST_MEMBERS
from leagues.rules.closing import drops_out
from leagues.rules.formats import Kind
from leagues.rules.pairings import fit_in
from leagues.season import awards, decisions, draws, knockouts, matchdays
from leagues.season.decisions import Award
from leagues.season.log_writing import record
from leagues.season.transactions import as_organiser, lock_fixtures
from leagues.setup.entering import insist_on_room_at
from leagues.tables.results import Results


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
                awards.give(fixture, _walkover_against(entry, fixture), now, withdrawal=entry)
    draws.reconcile(league, now)


def would_drop_out(entry: Entry, now: datetime) -> bool:
    """Only from a round robin, where every rival loses a result alike, and not once it is over."""
    stages = Stage.objects.filter(league=entry.league_id)
    if stages.exclude(kind=Kind.ROUND_ROBIN).exclude(number=2, confirmed_at=None).exists():
        return False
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
                    awards.restore(fixture, now)
        if entry.division:
            _add_missing_fixtures(league, entry, entry.division, now)
        record(league, Act.REINSTATE, by, now, reason, entry=entry)
        draws.reconcile(league, now)


def admit(*, entry: Entry, division: Division, by: User, reason: str, now: datetime) -> None:
    with as_organiser(entry.league_id, by) as league:
        if not league.entries.filter(pk=entry.pk, division=None).exists():
            raise Stale(_("That team is no longer waiting for a place."))
        _insist_on_players(entry)
        _insist_on_matchdays_left(league)
        entry.division = league.divisions.get(pk=division.pk)
        entry.save(update_fields=["division"])
        _add_missing_fixtures(league, entry, division, now)
        record(league, Act.ADMIT, by, now, reason, entry=entry, detail=str(division))
        draws.reconcile(league, now)


def _add_missing_fixtures(league: League, entry: Entry, division: Division, now: datetime) -> None:
    """In a round robin that is not over. Any other stage takes the team into its next draw."""
    stage = league.stages.get(number=1)
    if not stage.is_round_robin or league.stages.exclude(confirmed_at=None).exists():
        return
    met = {pk for pair in league.fixtures.of(entry).values_list("first", "second") for pk in pair}
    rivals = division.entries.active().exclude(pk__in=[entry.pk, *met])
    if not rivals:
        return
    to_come = {matchday.pk: matchday for matchday in _matchdays_to_come(league, stage, now)}
    busy: dict[int, set[int]] = {pk: set() for pk in to_come}
    to_play = league.fixtures.unsettled().filter(matchday__in=to_come)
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
            **matchdays.dates_of(league, to_come[matchday_id]),
        )
        for matchday_id, (first, second) in fit_in(
            entry.pk, [rival.pk for rival in rivals], busy, league.cycles
        )
    )
    matchdays.replan(league)  # A knockout may have to make way for an extra matchday.


def _matchdays_to_come(league: League, stage: Stage, now: datetime) -> list[Matchday]:
    to_come = stage.matchdays.filter(opened_at=None, last_day__gte=league.timetable.day_of(now))
    return list(to_come) or [matchdays.add_matchday(league, stage, now)]


def _insist_on_matchdays_left(league: League) -> None:
    results = Results(league, name_schools=False)
    stage, knockout = results.table_stage, results.knockout_stage
    knockouts.insist_knockout_is_to_come(league)
    if knockout and knockout.confirmed_at:
        raise Refused(_("The qualifiers are confirmed, so it is too late to add a team."))
    if stage and stage.is_swiss and all(map(results.has_begun, results.matchdays_of(stage))):
        raise Refused(_("The last Swiss matchday has begun, so it is too late to add a team."))


def _walkover_against(entry: Entry, fixture: Fixture) -> str:
    return Award.SECOND if fixture.first_id == entry.pk else Award.FIRST


def _insist_on_players(entry: Entry) -> None:
    if entry.player and entry.player.erased_at:
        raise Refused(_("That player has deleted their account."))
    if entry.team and len(entry.players) < FEWEST_MEMBERS:
        raise Refused(_("%(team)s needs at least two players first.") % {"team": entry})
