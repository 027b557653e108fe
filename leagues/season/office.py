"""The league as a whole: its name, organisers and links, and the end of the season."""

from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from core.errors import Refused, Stale
from disputes.models import Case
from games.rules.deadlines import DAY
from leagues.models import Act, Fixture, League
from leagues.models.teams import new_token
from leagues.season import dates, decisions, entries, opening
from leagues.season.organising import ANY_STATE, CLOSED, lock_fixtures, organising, record
from leagues.setup.entering import insist_welcome

MOST_ORGANISERS = 20
LINKS = {
    "join": gettext_lazy("Entry link"),
    "public": gettext_lazy("Public link"),
    "feed": gettext_lazy("Calendar feed"),
}


def rename(*, league: League, name: str, by: User, now: datetime) -> None:
    with organising(league.pk, by, *ANY_STATE) as league:
        if name != league.name and not league.is_draft:
            record(league, Act.RENAME, by, now, detail=name)
        league.name = name
        league.save(update_fields=["name"])


def set_opening(*, league: League, by_itself: bool, by: User, now: datetime) -> None:
    with organising(league.pk, by) as league:
        if by_itself != league.opens_by_itself:
            league.opens_by_itself = by_itself
            league.save(update_fields=["opens_by_itself"])
            record(league, Act.BY_ITSELF if by_itself else Act.BY_HAND, by, now)


def add_organiser(*, league: League, person: User, by: User, now: datetime) -> None:
    with organising(league.pk, by, *ANY_STATE) as league:
        insist_welcome(person, [by])
        if league.is_for_schools and not league.schools.filter(referees=person).exists():
            raise Refused(_("An organiser must be a teacher at one of this league's schools."))
        if league.is_organised_by(person):
            raise Stale(_("%(name)s is an organiser already.") % {"name": person})
        if league.organisers().count() >= MOST_ORGANISERS:
            raise Refused(_("A league can have %(n)s organisers.") % {"n": MOST_ORGANISERS})
        league.panel.referees.add(person)
        record(league, Act.ADD_ORGANISER, by, now, joining=person)


def drop_organiser(*, league: League, person: User, by: User, now: datetime) -> None:
    with organising(league.pk, by, *ANY_STATE) as league:
        if not league.organisers().filter(is_active=True).exclude(pk=person.pk).exists():
            raise Refused(_("A league needs an organiser. Add another first."))
        league.panel.referees.remove(person)
        record(league, Act.DROP_ORGANISER, by, now, leaving=person)


def set_link(*, league: League, link: str, on: bool, by: User, now: datetime) -> None:
    """A link that is turned off never works again. Turning it on makes a new one."""
    with organising(league.pk, by, *ANY_STATE) as league:
        if link == "join" and league.is_for_schools:
            raise Refused(_("Only teachers can enter teams in a school league."))
        field = f"{link}_token"
        if on != bool(getattr(league, field)):
            setattr(league, field, new_token() if on else None)
            league.save(update_fields=[field])
            record(league, Act.MAKE_LINK if on else Act.REVOKE_LINK, by, now, detail=LINKS[link])


def close_season(
    *, league: League, by: User, now: datetime, reason: str = "", void_the_rest: bool = False
) -> None:
    with organising(league.pk, by) as league:
        unsettled = league.fixtures.unsettled()
        if count := Case.objects.of_panel(league.panel).open().count():
            raise Refused(_("Open cases: %(n)s. Rule on them first.") % {"n": count})
        if count := unsettled.exclude(match=None).count():
            message = _("Fixtures still being played: %(n)s. Wait for them, or give each a result.")
            raise Refused(message % {"n": count})
        if unsettled and not void_the_rest:
            message = _("Fixtures not begun: %(n)s. Tick the box to void them.")
            raise Refused(message % {"n": len(unsettled)})
        for fixture in unsettled:
            decisions.give(fixture, Fixture.Award.VOID, now, by_closing_the_season=True)
        league.state, league.paused_at = CLOSED, None
        league.save(update_fields=["state", "paused_at"])
        record(league, Act.CLOSE, by, now, reason)


def reopen_season(*, league: League, by: User, reason: str, now: datetime) -> None:
    """What closing voided is to be played, but not today: they may only be correcting a result."""
    with organising(league.pk, by, CLOSED) as league:
        league.state = League.State.RUNNING
        league.save(update_fields=["state"])
        timetable = league.timetable
        soonest = timetable.opening(timetable.day_of(now) + DAY)
        for fixture in league.fixtures.filter(by_closing_the_season=True):
            entries.restore(fixture, now)
            if fixture.opens_at < soonest and (fixture.postponed or fixture.matchday.opened_at):
                opening.move(fixture, timetable, soonest, now)
        dates.replan_from(league, timetable.day_of(soonest))
        # Erasing a player leaves a closed season as it was.
        gone = (
            league.entries.active().exclude(division=None).filter(player__erased_at__isnull=False)
        )
        lock_fixtures(league.fixtures.filter(Q(first__in=gone) | Q(second__in=gone)))
        for entry in gone:
            if league.fixtures.of(entry).unsettled().exists():
                entries.take_out(league, entry, now)
        record(league, Act.REOPEN, by, now, reason)
