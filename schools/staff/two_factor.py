"""A lead's rule that the school's teachers sign in with a second factor. The gate enforces it."""

from datetime import datetime

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.topics import sign_ins_of
from accounts.two_factor.factors import has_second_factor
from core.errors import Refused
from core.live.changes import announce
from games.mail import reader_of
from games.services.pages import refresh_pages_of_staff
from notifications import letters, outbox
from notifications.models import OutgoingMail
from schools.access import require_lead
from schools.models import Act, School
from schools.records import log

KIND = "two_factor_required"


@transaction.atomic
def require(*, school: School, on: bool, by: User, now: datetime) -> None:
    school.lock()
    require_lead(school, by)
    if on and not has_second_factor(by):
        raise Refused(_("Turn on two-factor sign-in for yourself first, or you would be shut out."))
    if not School.objects.filter(pk=school.pk, needs_two_factor=not on).update(needs_two_factor=on):
        return
    line = log.record(school, Act.TWO_FACTOR_ON if on else Act.TWO_FACTOR_OFF, by, now)
    refresh_pages_of_staff([school.organisation_id])
    if on:
        without = [each for each in school.teachers.all() if not has_second_factor(each)]
        announce(*(sign_ins_of(each.pk) for each in without))  # Their open pages meet the gate.
        payload = {"school": school.pk}
        notices = [outbox.Notice(KIND, f"{KIND}:{line.pk}:{u.pk}", u, payload) for u in without]
        outbox.enqueue(notices, now=now)


def compose(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    teacher = reader_of(mail)
    school = teacher.schools.filter(pk=mail.payload["school"], needs_two_factor=True).first()
    if not school or has_second_factor(teacher):
        return None
    context = {"school": school, "url": letters.absolute_url(reverse("mfa_index"))}
    subject = _("%(school)s now needs two-factor sign-in") % {"school": school}
    return letters.write("schools/mail/two_factor", context, subject=subject)
