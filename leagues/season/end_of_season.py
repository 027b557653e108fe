"""Closing a season, which makes its table final, and reopening it."""

from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from disputes.models import Case
from games.rules.deadlines import DAY
from leagues.models import Act, Fixture, League
from leagues.season import awards, draws, entries, matchdays, opening
from leagues.season.log_writing import record
from leagues.season.transactions import CLOSED, as_organiser, lock_fixtures


def close_season(
    *, league: League, by: User, now: datetime, reason: str = "", void_the_rest: bool = False
) -> None:
    with as_organiser(league.pk, by) as league:
        draws.catch_up(league, now)
        unsettled = league.fixtures.unsettled()
        if count := Case.objects.of_organisation(league.organisation).open().count():
            raise Refused(_("Open cases: %(n)s. Rule on them first.") % {"n": count})
        if count := unsettled.exclude(match=None).count():
            message = _("Fixtures still being played: %(n)s. Wait for them, or give each a result.")
            raise Refused(message % {"n": count})
        if unsettled and not void_the_rest:
            message = _("Fixtures not begun: %(n)s. Tick the box to void them.")
            raise Refused(message % {"n": len(unsettled)})
        if not void_the_rest and (count := league.matchdays.filter(is_drawn=False).count()):
            message = _("Matchdays not drawn yet: %(n)s. Tick the box to do without them.")
            raise Refused(message % {"n": count})
        for fixture in unsettled:
            awards.give(fixture, Fixture.Award.VOID, now, by_closing_the_season=True)
        league.state, league.paused_at = CLOSED, None
        league.save(update_fields=["state", "paused_at"])
        record(league, Act.CLOSE, by, now, reason)


def reopen_season(*, league: League, by: User, reason: str, now: datetime) -> None:
    """What closing voided is to be played, but not today: they may only be correcting a result."""
    with as_organiser(league.pk, by, CLOSED) as league:
        league.state = League.State.RUNNING
        league.save(update_fields=["state"])
        timetable = league.timetable
        soonest = timetable.opening(timetable.day_of(now) + DAY)
        for fixture in league.fixtures.filter(by_closing_the_season=True):
            awards.restore(fixture, now)
            if fixture.opens_at < soonest and (fixture.postponed or fixture.matchday.opened_at):
                opening.move(fixture, timetable, soonest, now)
        matchdays.replan_from(league, timetable.day_of(soonest))
        # Erasing a player leaves a closed season as it was.
        gone = (
            league.entries.active().exclude(division=None).filter(player__erased_at__isnull=False)
        )
        lock_fixtures(league.fixtures.filter(Q(first__in=gone) | Q(second__in=gone)))
        is_to_be_drawn = league.matchdays.filter(is_drawn=False).exists()
        for entry in gone:
            if is_to_be_drawn or league.fixtures.of(entry).unsettled().exists():
                entries.take_out(league, entry, now)
        record(league, Act.REOPEN, by, now, reason)
        draws.reconcile(league, now)
