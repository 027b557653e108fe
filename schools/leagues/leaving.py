"""Taking a school out of a draft. Once there are fixtures, its teams are withdrawn instead."""

from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from leagues.models import League
from leagues.season.transactions import DRAFT, as_organiser, locked
from leagues.setup import entering
from schools.models import LeagueInvitation, LeagueSchool, School


def remove(*, league: League, school: School, by: User) -> None:
    with as_organiser(league.pk, by, DRAFT) as league:
        _take_out(league, school)
        league.invitations.filter(school=school).delete()


def leave(*, league: League, school: School, by: User, now: datetime) -> None:
    """The organisers see that it has declined, and can invite it again."""
    with locked(league.pk, DRAFT) as league:
        if not school.teachers.contains(by):
            raise PermissionDenied(_("Only a school's own teachers can take it out of a league."))
        _take_out(league, school)
        declined = {"state": LeagueInvitation.State.DECLINED, "name": school.name}
        if not league.invitations.filter(school=school).update(school=None, **declined):
            league.invitations.create(expires_at=now, **declined)


def _take_out(league: League, school: School) -> None:
    ours = school.organisation_id
    if not league.schools.filter(pk=ours).exists():
        raise Stale(_("%(school)s is no longer in this league.") % {"school": school})
    if ours == league.host_id:
        raise Refused(_("%(school)s hosts this league, so it must stay.") % {"school": school})
    elsewhere = league.schools.exclude(pk=ours)
    stranded = league.organisers().exclude(organisations__in=elsewhere)
    if league.host_id and (organiser := stranded.filter(organisations=ours).first()):
        message = _("%(name)s teaches there and organises this league. Remove the organiser first.")
        raise Refused(message % {"name": organiser})
    for entry in league.entries.filter(school=ours).with_players():
        entering.delete(entry)
    LeagueSchool.objects.filter(league=league, school=school).delete()
    league.log.filter(school=ours).delete()
    league.schools.remove(ours)
