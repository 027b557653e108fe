"""Giving, withdrawing and repeating a school's warnings."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F

from games.services.pages import refresh_pages_of_staff
from schools.leagues.members import teachers_with_mail
from schools.models import ErasureWarning, School
from schools.retention import mail
from schools.retention.schedule import WARNING_LASTS, About, Schedule

CHECK_EVERY = timedelta(hours=1)
# Gaps between checks. A short one is added to a warning, and after a long one it is given afresh.
SHORT_OUTAGE = timedelta(days=1)
LONG_OUTAGE = timedelta(days=7)
TRY_AGAIN_AFTER = timedelta(days=7)


@transaction.atomic
def review(*, school: School, now: datetime) -> None:
    """One warning of each kind runs at a time, so leavers who fall due meanwhile get the next."""
    school.lock()
    schedule = Schedule(school, now)
    retention = schedule.retention
    _allow_for_outage(school, now - retention.checked_at)
    # Kept here, because erasing a pupil forgets when they signed in.
    retention.used_at = schedule.last_used_at
    retention.checked_at, retention.next_check_at = now, now + CHECK_EVERY
    is_warned = [_keep_warned(schedule, about) for about in About]
    retention.cannot_warn = not all(is_warned)
    retention.save()


def withdraw_all() -> None:
    """After a backup is restored, which may have lost the answer to any of them."""
    ErasureWarning.objects.all().delete()


def _allow_for_outage(school: School, gap: timedelta) -> None:
    running = ErasureWarning.objects.filter(retention=school.pk)
    if gap > LONG_OUTAGE:
        running.delete()
    elif gap > SHORT_OUTAGE:
        running.update(time_lost=F("time_lost") + gap)


def _keep_warned(schedule: Schedule, about: str) -> bool:
    """False if a warning is needed and cannot be given."""
    school, now = schedule.school, schedule.now
    if standing := schedule.standing(about):
        warning = standing.warning
        if about == About.LEAVERS:
            warning.pupils.set(schedule.leavers_in(warning))
        if not standing.has_failed or now < warning.issued_at + TRY_AGAIN_AFTER:
            return not standing.has_failed
    ErasureWarning.objects.filter(retention=school.pk, about=about).delete()
    if not schedule.needs_warning(about):
        return True
    if not (teachers := teachers_with_mail([school])[school]):
        return False
    warning = ErasureWarning.objects.create(retention_id=school.pk, about=about, issued_at=now)
    if about == About.LEAVERS:
        warning.pupils.set(schedule.leavers_due_by(now + WARNING_LASTS))
    mail.send(warning, teachers, now)
    refresh_pages_of_staff([school.organisation_id])
    return True
