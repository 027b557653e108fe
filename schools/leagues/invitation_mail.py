"""Mailing a league's invitations: to an address, or to the teachers of last season's school."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from django.utils.translation import gettext as _

from accounts.models import User
from core import limits
from games.mail import reader_of
from games.services.pages import refresh_pages_of_staff
from notifications import bounces, letters, outbox
from notifications.availability import sends_mail
from notifications.models import OutgoingMail
from schools.invitees import refresh_pages_at
from schools.leagues.members import teachers_with_mail
from schools.leagues.school_list import MOST_SCHOOLS
from schools.models import LeagueInvitation
from schools.staff.mail import MAIL_TO_AN_ADDRESS

INVITED = "league_invitation"
INVITED_BACK = "league_invitation_back"
MAIL_FROM_AN_ORGANISER = limits.Limit("invitations from an organiser", MOST_SCHOOLS, limits.DAY)
SHORTEST_GAP = limits.HOUR


@dataclass
class Sending:
    sent: list[str] = field(default_factory=list)
    # The schools that were not mailed, by the reason.
    unsent: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def send(invitations: Collection[LeagueInvitation], by: User, now: datetime) -> Sending:
    """The caller holds the league's lock. One that cannot be mailed keeps its link."""
    sending = Sending()
    refresh_pages_of_invited(invitations)
    if not sends_mail():
        return sending
    teachers = teachers_with_mail(each.school for each in invitations if each.school)
    # In one order, since each address has a row to lock.
    for invitation in sorted(invitations, key=_recipient):
        readers = teachers[invitation.school] if invitation.school else []
        if not (invitation.email or invitation.school):
            continue
        if reason := _why_not(invitation, readers, by, now) or _spend(invitation, by, now):
            sending.unsent[reason].append(invitation.label)
            continue
        withdraw([invitation], now)
        invitation.times_sent += 1
        invitation.sent_at, invitation.sent_by = now, by
        invitation.save()
        key, about = _key_of(invitation), {"invitation": invitation.pk, "n": invitation.times_sent}
        outbox.enqueue(
            [outbox.Notice(INVITED_BACK, f"{key}:{each.pk}", each, about) for each in readers],
            now=now,
        )
        if invitation.email:
            write = partial(_letter, invitation, by)
            outbox.enqueue_letter(kind=INVITED, key=key, to=invitation.email, write=write, now=now)
        sending.sent.append(invitation.label)
    return sending


def compose_for_a_teacher(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    usable = LeagueInvitation.objects.usable(now).filter(school__teachers=reader_of(mail))
    invitation = usable.filter(pk=mail.payload["invitation"], times_sent=mail.payload["n"]).first()
    return _letter(invitation, invitation.sent_by) if invitation and invitation.sent_by else None


def withdraw(invitations: Iterable[LeagueInvitation], now: datetime) -> None:
    outbox.withdraw(map(_key_of, invitations), now=now)


def refresh_pages_of_invited(invitations: Collection[LeagueInvitation]) -> None:
    refresh_pages_at(each.email for each in invitations)
    refresh_pages_of_staff([each.school.organisation_id for each in invitations if each.school])


def bounced(invitations: Iterable[LeagueInvitation]) -> set[LeagueInvitation]:
    by_key = {_key_of(each): each for each in invitations if each.email and each.times_sent}
    lost = bounces.undelivered({key: each.email for key, each in by_key.items()})
    return {by_key[key] for key in lost}


def _why_not(invitation: LeagueInvitation, readers: list[User], by: User, now: datetime) -> str:
    if not by.email_verified:
        return _("Confirm your own email address first")
    if invitation.school and not readers:
        return _("No teacher there has a confirmed address")
    if invitation.sent_at and now - invitation.sent_at < SHORTEST_GAP:
        return _("It was sent in the last hour")
    return ""


def _spend(invitation: LeagueInvitation, by: User, now: datetime) -> str:
    own = MAIL_FROM_AN_ORGANISER.on(by.pk)
    if not limits.try_to_spend(own, now=now):
        return _("You have sent enough invitations for one day")
    if not limits.try_to_spend(MAIL_TO_AN_ADDRESS.on(_recipient(invitation)), now=now):
        limits.refund(own)
        return _("That address has had enough invitations for one day")
    return ""


def _recipient(invitation: LeagueInvitation) -> str:
    return invitation.email or f"school {invitation.school_id}"


def _key_of(invitation: LeagueInvitation) -> str:
    return f"{INVITED}:{invitation.pk}:{invitation.times_sent}"


def _letter(invitation: LeagueInvitation, by: User) -> letters.Letter:
    league = invitation.league
    names = {
        "organiser": _unlinked(by.display_name),
        "title": _unlinked(str(league)),
        "school": _unlinked(invitation.school.name if invitation.school else invitation.name),
    }
    context = {
        "league": league,
        "is_back": bool(invitation.school),
        "reply_to": by.email,
        "last_day": invitation.expires_at.astimezone(league.zone).date(),
        "url": letters.absolute_url(invitation.get_absolute_url()),
    }
    subject = _("Your school is invited to %(title)s") % names
    return letters.write("schools/mail/league_invitation", names | context, subject=subject)


def _unlinked(typed: str) -> str:
    """A stranger's mail program must find no link in it: "win.example" becomes "win. example"."""
    return re.sub(r"([.:@\u3002\uff0e])(?=\S)", r"\1 ", typed)
