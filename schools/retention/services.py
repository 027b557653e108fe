from datetime import datetime

from django.db import transaction

from accounts.models import User
from games.services.pages import refresh_pages_of_staff
from schools.access import require_lead
from schools.models import Retention, School
from schools.retention.schedule import About


@transaction.atomic
def set_periods(
    *, school: School, leavers_days: int, unused_days: int, by: User, now: datetime
) -> None:
    """Whatever a new period makes due gets a whole warning of its own."""
    school.lock()
    require_lead(school, by)
    retention = Retention.of(school, now)
    if leavers_days != retention.leavers_days:
        retention.warnings.filter(about=About.LEAVERS).delete()
    retention.leavers_days, retention.unused_days = leavers_days, unused_days
    retention.used_at = retention.next_check_at = now
    retention.save()
    refresh_pages_of_staff([school.organisation_id])
