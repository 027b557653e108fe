"""What an organiser decides about a knockout, and about a draw that stands."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from leagues.models import Act, Entry, League, Matchday, Stage
from leagues.rules.formats import Kind
from leagues.rules.knockout import rounds_needed
from leagues.season import draws, matchdays
from leagues.season.decisions import insist_on_impartiality
from leagues.season.log_writing import record
from leagues.season.transactions import as_organiser, lock_fixtures
from leagues.tables.results import Results


def confirm_qualifiers(*, league: League, teams: Sequence[int], by: User, now: datetime) -> None:
    """`teams` are those that the organiser was shown, by id, in seed order."""
    with as_organiser(league.pk, by) as league:
        results = Results(league, name_schools=False)
        stage = _awaiting_qualifiers(results)
        if stage.confirmed_at:
            raise Stale(_("The qualifiers are confirmed already."))
        if not results.table_is_settled:
            raise Refused(_("The table is not final yet. Every fixture needs a result first."))
        if list(teams) != results.qualifiers:
            raise Stale(_("The qualifiers have changed. Look at them again, then confirm."))
        league.stages.filter(pk=stage.pk).update(confirmed_at=now)
        record(league, Act.CONFIRM, by, now)
        draws.reconcile(league, now)


def set_attendance(*, entry: Entry, can_come: bool, by: User, now: datetime) -> None:
    """The next in line takes the place of a team that cannot come to the knockout."""
    with as_organiser(entry.league_id, by) as league:
        _awaiting_qualifiers(Results(league, name_schools=False))
        if league.entries.filter(pk=entry.pk, cannot_come=can_come).update(
            cannot_come=not can_come
        ):
            if not can_come and len(Results(league, name_schools=False).qualifiers) < 2:
                raise Refused(
                    _("That leaves too few for a knockout. Drop it, or give a walkover in it.")
                )
            record(league, Act.CAN_COME if can_come else Act.CANNOT_COME, by, now, entry=entry)
            draws.reconcile(league, now)


def set_knockout(
    *, league: League, third_place: bool, by: User, now: datetime, places: int = 0
) -> None:
    """Add, change or, with no `places`, drop the knockout that follows a table.

    A league that is all knockout has only its third-place match to choose.
    """
    with as_organiser(league.pk, by) as league:
        results = Results(league, name_schools=False)
        insist_knockout_is_to_come(league)
        if not results.table_stage:
            league.stages.update(third_place=third_place)
        else:
            check_places(places, len(set(results.by_lot) - results.gone))
            _set_places(league, results.knockout_stage, places, now)
            league.stages.filter(kind=Kind.KNOCKOUT).update(third_place=third_place)
        record(league, Act.KNOCKOUT, by, now)
        draws.reconcile(league, now)


def redraw(*, matchday: Matchday, by: User, reason: str, now: datetime) -> None:
    """Put the draw that is due in the place of one that stands, and of all that follows from it."""
    with as_organiser(matchday.league_id, by) as league:
        affected = lock_fixtures(league.fixtures.filter(matchday__number__gte=matchday.number))
        draws.catch_up(league, now)
        if not league.matchdays.filter(pk=matchday.pk, draw_stands=True).exists():
            raise Stale(_("That draw agrees with the results, so there is nothing to redraw."))
        if not may_redraw(Results(league, name_schools=False), matchday):
            raise Refused(_("A later matchday has begun, so it is too late to redraw this one."))
        if own := league.entries.of(by).first():
            for fixture in affected:
                if own.pk in (fixture.first_id, fixture.second_id):
                    insist_on_impartiality(league, fixture, by)
        record(league, Act.REDRAW, by, now, reason, matchday=matchday)
        draws.reconcile(league, now, after=matchday.number - 1, overrule=True)


def may_redraw(results: Results, matchday: Matchday) -> bool:
    """Redrawing an old Swiss matchday would throw away every result since."""
    later = (each for each in results.matchdays if each.number > matchday.number)
    return matchday.stage.is_knockout or not any(map(results.has_begun, later))


def check_places(places: int, teams: int) -> None:
    if places == 1 or places > teams:
        message = _("From 2 to %(teams)s can go through to a knockout. For none, put 0.")
        raise Refused(message % {"teams": teams})


def insist_knockout_is_to_come(league: League) -> None:
    fixtures = league.fixtures.filter(matchday__stage__kind=Kind.KNOCKOUT)
    if fixtures.exclude(match=None, decision="").exists():
        raise Stale(_("The knockout has begun, so that cannot be done now."))


def _awaiting_qualifiers(results: Results) -> Stage:
    if not (results.table_stage and results.knockout_stage):
        raise Stale(_("No teams go through to a knockout in this league."))
    if results.knockout_has_begun:
        raise Stale(_("The knockout has begun. A team that cannot play can be withdrawn."))
    return results.knockout_stage


def _set_places(league: League, stage: Stage | None, places: int, now: datetime) -> None:
    if stage and stage.places == places:
        return
    if stage:  # Other qualifiers need confirming afresh, and until then nothing is drawn.
        league.stages.filter(pk=stage.pk).update(confirmed_at=None)
        draws.reconcile(league, now)
    if not places:
        league.stages.filter(number=2).delete()
        return
    stage, _is_new = league.stages.update_or_create(
        number=2,
        kind=Kind.KNOCKOUT,
        defaults={"places": places, "on_finals_day": bool(league.finals_day)},
    )
    matchdays.fit_knockout(league, stage, rounds_needed(places), now)
