"""Bringing another school into a league."""

from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from leagues.models import Act, League
from leagues.season.log_writing import record
from leagues.season.transactions import ANY_STATE, DRAFT, RUNNING, as_organiser, locked
from schools.models import LeagueInvitation, School

INVITATION_LASTS = timedelta(days=14)
MOST_INVITATIONS = 20


def invite(*, league: League, by: User, now: datetime) -> LeagueInvitation:
    with as_organiser(league.pk, by, DRAFT, RUNNING) as league:
        if not league.is_for_schools:
            raise Refused(_("Only a school league can invite a school."))
        league.invitations.filter(expires_at__lte=now).delete()
        if league.invitations.count() >= MOST_INVITATIONS:
            message = _("There are %(n)s unused links. Cancel one first.")
            raise Refused(message % {"n": MOST_INVITATIONS})
        return league.invitations.create(expires_at=now + INVITATION_LASTS)


def cancel(*, league: League, token: str, by: User) -> None:
    with as_organiser(league.pk, by, *ANY_STATE) as league:
        league.invitations.filter(token=token).delete()


def accept(*, invitation: LeagueInvitation, school: School, by: User, now: datetime) -> None:
    with locked(invitation.league_id, DRAFT, RUNNING) as league:
        if not school.teachers.contains(by):
            raise PermissionDenied(_("Only a school's own teachers can enter it in a league."))
        if league.schools.contains(school.organisation):
            return
        used, _kinds = league.invitations.filter(pk=invitation.pk, expires_at__gt=now).delete()
        if not used:
            raise Refused(_("That link has been used or is too old. Ask for a new one."))
        league.schools.add(school.organisation)
        record(
            league, Act.ADD_SCHOOL, by, now, school_id=school.organisation_id, detail=school.name
        )
