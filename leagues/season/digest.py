"""One mail a playing day for organisers and teachers, however many leagues they look after.

Someone who has chosen the site's daily email gets the same lines in that instead.
"""

from datetime import datetime

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import gate
from accounts.models import User
from disputes.models import Case
from games.mail import reader_of
from leagues.models import League
from leagues.season.needs import needs_of
from leagues.season.to_do import to_do_list_for
from notifications import letters, outbox
from notifications.hooks import DigestItem
from notifications.models import OutgoingMail

KIND = "league_digest"


def queue_if_due(league: League, now: datetime) -> None:
    """The caller holds the league's lock."""
    if not league.next_digest_at or league.next_digest_at > now:
        return
    league.next_digest_at = league.timetable.opening_after(now)
    league.save(update_fields=["next_digest_at"])
    if league.is_playing_at(now):
        day = league.timetable.day_of(now)
        readers = User.objects.filter(
            Q(organisations=league.organisation_id) | Q(organisations__in=league.schools.all())
        )
        notices = [outbox.Notice(KIND, f"{KIND}:{user.pk}:{day}", user) for user in set(readers)]
        outbox.enqueue(notices, now=now)


def compose(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    items = items_for(reader_of(mail), now)
    if not items:
        return None
    subject = _("Your Bulls and Cows leagues today")
    return letters.write("notifications/mail/digest", {"items": items}, subject=subject)


def items_for(user: User, now: datetime) -> list[DigestItem]:
    items = []
    theirs = League.objects.in_play().looked_after_by(user)
    for league in theirs.exclude(organisation__in=gate.shut_to(user)).order_by("name"):
        if not league.is_playing_at(now):
            continue
        organisations = set(user.organisations.values_list("pk", flat=True))
        organises = league.organisation_id in organisations
        found = to_do_list_for(league, user, now, organises=organises, schools=organisations)
        path = reverse("leagues:dashboard", args=[league.pk])
        items += [
            DigestItem(f"{league}: {need.title}", need.detail, path, need.due)
            for need in needs_of(league, found, now, organises=organises)
        ]
    return items


def tells_of(case: Case) -> bool:
    """A teacher hears of a league's cases here and nowhere else, so long as it is in play."""
    return (
        League.objects.in_play()
        .filter(kind=League.Kind.SCHOOL, organisation=case.organisation_id)
        .exists()
    )
