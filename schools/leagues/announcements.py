"""An organiser's word to the teachers of all the league's schools. No pupil is shown it."""

from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from core import limits
from core.errors import Refused, Stale
from games.mail import reader_of
from leagues.models import League
from leagues.season.transactions import ANY_STATE, as_organiser
from notifications import letters, outbox
from notifications.availability import sends_mail
from notifications.models import OutgoingMail
from schools.leagues.members import schools_of, teachers_with_mail
from schools.models import Announcement, School

KIND = "league_announcement"
IN_A_LEAGUE = limits.Limit("announcements in a league", 5, limits.DAY)


def announce(*, league: League, text: str, by: User, now: datetime) -> list[School]:
    """Returns the schools that no mail will reach."""
    with as_organiser(league.pk, by, *ANY_STATE) as league:
        if sends_mail() and not by.email_verified:
            raise Refused(_("Confirm your own email address first, so that teachers can answer."))
        latest = league.announcements.first()
        if latest and latest.text == text and now - latest.at < limits.DAY:
            raise Stale(_("That has been announced already."))
        if not limits.try_to_spend(IN_A_LEAGUE.on(league.pk), now=now):
            raise Refused(_("A league can send %(n)s a day.") % {"n": IN_A_LEAGUE.most})
        pk = league.announcements.create(by=by, at=now, text=text).pk
        teachers = teachers_with_mail(schools_of(league))
        readers = {teacher for staff in teachers.values() for teacher in staff} - {by}
        about = {"announcement": pk}
        outbox.enqueue(
            [outbox.Notice(KIND, f"{KIND}:{pk}:{each.pk}", each, about) for each in readers],
            now=now,
        )
        return [school for school, staff in teachers.items() if not staff]


def take_down(*, league: League, announcement_id: int, by: User) -> None:
    with as_organiser(league.pk, by, *ANY_STATE) as league:
        league.announcements.filter(pk=announcement_id).delete()


def compose(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    theirs = Announcement.objects.filter(league__in=League.objects.looked_after_by(reader_of(mail)))
    if not (announcement := theirs.filter(pk=mail.payload["announcement"]).first()):
        return None
    league = announcement.league
    url = letters.absolute_url(reverse("schools:announcements", args=[league.pk]))
    subject = _("%(league)s: a message from the organiser") % {"league": league}
    context = {"announcement": announcement, "league": league, "url": url}
    return letters.write("schools/mail/announcement", context, subject=subject)
