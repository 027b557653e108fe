"""Bringing schools into a league."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from games.services.pages import refresh_pages_of_staff
from leagues.models import Act, League
from leagues.season.log_writing import record
from leagues.season.transactions import ANY_STATE, CLOSED, DRAFT, RUNNING, as_organiser, locked
from schools.leagues import invitation_mail
from schools.leagues.invitation_mail import Sending
from schools.leagues.members import schools_of
from schools.leagues.school_list import MOST_SCHOOLS, Listed, about_line, too_many_schools
from schools.models import LeagueInvitation, School
from schools.models.school import new_token

State = LeagueInvitation.State

INVITATION_LASTS = timedelta(days=14)
# Only that school's teachers can use it, and the summer may come first.
RETURN_INVITATION_LASTS = timedelta(days=120)
KEPT_AFTER_EXPIRY = timedelta(days=366)


@dataclass
class Invited:
    new: list[LeagueInvitation] = field(default_factory=list)
    already: list[str] = field(default_factory=list)
    sending: Sending = field(default_factory=Sending)


def invite(*, league: League, by: User, now: datetime, name: str = "") -> LeagueInvitation:
    """A link for the organiser to pass on."""
    with as_organiser(league.pk, by, DRAFT, RUNNING) as league:
        _insist_on_room(league, 1)
        return league.invitations.create(name=name, expires_at=now + INVITATION_LASTS)


def invite_listed(*, league: League, listed: Sequence[Listed], by: User, now: datetime) -> Invited:
    """Those who are invited already are passed over, unless this mends their address."""
    with as_organiser(league.pk, by, DRAFT, RUNNING) as league:
        known = league.invitations.all().hold()
        bounced = invitation_mail.bounced(known)
        addresses = {each.email for each in known if each.email}
        names = {name.casefold(): each for each in known for name in (each.label, each.name)}
        entered = {school.name.casefold() for school in schools_of(league)}
        invited, fresh = Invited(), []
        for each in listed:
            name = each.name.casefold()
            namesake = names.get(name) if name else None
            if each.email in addresses or (name in entered and not namesake):
                invited.already.append(each.name or each.email)
            elif not namesake:
                fresh.append(each)
            elif namesake.school_id or not each.email:
                invited.already.append(each.name)
            elif namesake in bounced:
                _delete(namesake, now)
                fresh.append(each)
            elif not namesake.email:  # Its link may have been passed on, so it must go on working.
                namesake.email = each.email
                _renew(namesake, now)
                invited.new.append(namesake)
            else:
                problem = _(
                    "It was invited at %(email)s. Withdraw that invitation first, "
                    "or add the town if this is another school."
                )
                raise Refused(about_line(each.line, each.name, problem % {"email": namesake.email}))
        _insist_on_room(league, len(fresh))
        expires_at = now + INVITATION_LASTS
        invited.new += [
            league.invitations.create(name=each.name, email=each.email, expires_at=expires_at)
            for each in fresh
        ]
        invited.sending = invitation_mail.send(invited.new, by, now)
        return invited


def invite_back(old: League, new: League, by: User, now: datetime) -> None:
    """Last season's schools, but for any that has closed or is in the new draft already."""
    returning = schools_of(old).filter(teachers__is_active=True).distinct()
    invitations = [
        new.invitations.create(school=school, expires_at=now + RETURN_INVITATION_LASTS)
        for school in returning.exclude(organisation__in=new.schools.all())
    ]
    invitation_mail.send(invitations, by, now)


def send_again(*, league: League, ids: Collection[int], by: User, now: datetime) -> Sending:
    """Each gets its full time again, and a new link if the old one had stopped working."""
    with as_organiser(league.pk, by, DRAFT, RUNNING) as league:
        unanswered = league.invitations.filter(pk__in=ids).exclude(state=State.ACCEPTED)
        if not (invitations := unanswered.hold()):
            raise Stale(_("That invitation has been accepted or withdrawn."))
        for invitation in invitations:
            _renew(invitation, now)
        return invitation_mail.send(invitations, by, now)


def withdraw(*, league: League, invitation_id: int, by: User, now: datetime) -> None:
    with as_organiser(league.pk, by, *ANY_STATE) as league:
        for invitation in league.invitations.filter(pk=invitation_id):
            if invitation.state == State.ACCEPTED:
                raise Stale(_("%(school)s has accepted already.") % {"school": invitation.label})
            _delete(invitation, now)


def stop_links(league: League) -> None:
    """An organiser who has gone could read them, so any of them would be a way back in."""
    readable = league.invitations.filter(state=State.OPEN, school=None)
    invitation_mail.refresh_pages_of_invited(list(readable))
    readable.update(state=State.STOPPED)


def accept(*, invitation: LeagueInvitation, school: School, by: User, now: datetime) -> None:
    with locked(invitation.league_id, DRAFT, RUNNING) as league:
        if not school.teachers.contains(by):
            raise PermissionDenied(_("Only a school's own teachers can enter it in a league."))
        if league.schools.contains(school.organisation):
            return
        invitation = _still_open(invitation, now)
        if invitation.school_id not in (None, school.pk):
            raise PermissionDenied(_("This invitation is for another school."))
        for spare in league.invitations.filter(school=school).exclude(pk=invitation.pk):
            _delete(spare, now)
        invitation_mail.withdraw([invitation], now)
        invitation_mail.refresh_pages_of_invited([invitation])
        league.invitations.filter(pk=invitation.pk).update(state=State.ACCEPTED, school=school)
        league.schools.add(school.organisation)
        refresh_pages_of_staff([school.organisation_id])
        record(
            league, Act.ADD_SCHOOL, by, now, school_id=school.organisation_id, detail=school.name
        )


def decline(*, invitation: LeagueInvitation, by: User, now: datetime) -> None:
    with locked(invitation.league_id, DRAFT, RUNNING) as league:
        invitation = _still_open(invitation, now)
        if invitation.school and not invitation.school.teachers.contains(by):
            raise PermissionDenied(_("This invitation is for another school."))
        invitation_mail.withdraw([invitation], now)
        invitation_mail.refresh_pages_of_invited([invitation])
        league.invitations.filter(pk=invitation.pk).update(state=State.DECLINED)


def set_limit(*, league: League, most: int | None, by: User) -> None:
    """No school is ever over the limit, so it cannot go below what one has entered."""
    with as_organiser(league.pk, by, DRAFT, RUNNING) as league:
        counts = league.entries.active().order_by().values("school").annotate(teams=Count("pk"))
        if most and (over := counts.filter(teams__gt=most).values("school")):
            names = "; ".join(map(str, schools_of(league).filter(organisation__in=over)))
            message = _("These have entered more, and must take some teams out first: %(schools)s.")
            raise Refused(message % {"schools": names})
        league.teams_per_school = most
        league.save(update_fields=["teams_per_school"])


def waiting_for(user: User, now: datetime) -> list[LeagueInvitation]:
    """Those sent to their address or to their school, for someone who came without the link."""
    if user.is_pupil:
        return []
    usable = LeagueInvitation.objects.usable(now)
    theirs = usable.addressed_to(user) | usable.filter(school__in=user.schools.all())
    return list(theirs.select_related("league", "school"))


def forget_old(now: datetime) -> None:
    """The worker's job. An address is kept only while its season may need it."""
    old = LeagueInvitation.objects.filter(
        Q(league__state=CLOSED) | Q(expires_at__lt=now - KEPT_AFTER_EXPIRY)
    )
    if invitations := list(old):  # Even a delete that finds nothing takes SQLite's write lock.
        invitation_mail.withdraw(invitations, now)
        old.delete()


def _still_open(invitation: LeagueInvitation, now: datetime) -> LeagueInvitation:
    if current := LeagueInvitation.objects.usable(now).filter(token=invitation.token).first():
        return current
    raise Refused(_("That link has been used or is too old. Ask for a new one."))


def _renew(invitation: LeagueInvitation, now: datetime) -> None:
    if not invitation.is_open(now):
        invitation_mail.withdraw([invitation], now)
        invitation_mail.refresh_pages_of_invited([invitation])
        invitation.token, invitation.state, invitation.sent_at = new_token(), State.OPEN, None
    lasts = RETURN_INVITATION_LASTS if invitation.school_id else INVITATION_LASTS
    invitation.expires_at = now + lasts
    invitation.save()


def _delete(invitation: LeagueInvitation, now: datetime) -> None:
    invitation_mail.withdraw([invitation], now)
    invitation_mail.refresh_pages_of_invited([invitation])
    LeagueInvitation.objects.filter(pk=invitation.pk).delete()


def _insist_on_room(league: League, more: int) -> None:
    if not league.is_for_schools:
        raise Refused(_("Only a school league can invite a school."))
    unanswered = league.invitations.exclude(state=State.ACCEPTED).count()
    if league.schools.count() + unanswered + more > MOST_SCHOOLS:
        raise Refused(too_many_schools())
