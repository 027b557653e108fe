from collections.abc import Collection
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import Refused
from games.services.calendars import edit_calendar
from schools.access import pupil_of
from schools.models import School

LONGEST_HOLIDAY = 120
HORIZON = timedelta(days=2 * 366)


@transaction.atomic
def change_settings(
    *,
    school: School,
    name: str,
    time_zone: str,
    weekdays: Collection[int],
    blocked_words: Collection[str],
    now: datetime,
) -> None:
    edit_calendar(calendar=school.calendar, time_zone=time_zone, weekdays=weekdays, now=now)
    school.name, school.blocked_words = name, sorted(blocked_words)
    school.save(update_fields=["name", "blocked_words"])
    pupils = User.objects.filter(pupil__school=school)
    pupils.exclude(time_zone=time_zone).update(time_zone=time_zone)


def close_days(
    *, school: School, first_day: date, last_day: date, reason: str, now: datetime
) -> None:
    today = school.today(now)
    length = (last_day - first_day).days + 1
    if length < 1:
        raise Refused(_("The last day is before the first day. Swap them round."))
    if last_day < today:
        raise Refused(_("That day has passed. Choose today or a later day."))
    if last_day > today + HORIZON:
        raise Refused(_("You can plan up to two years ahead. Check the year."))
    if length > LONGEST_HOLIDAY:
        raise Refused(_("A holiday can last %(n)s days. Check the dates.") % {"n": LONGEST_HOLIDAY})
    days = (first_day + timedelta(days) for days in range(length))
    close = {day: reason for day in days if day >= today}
    edit_calendar(calendar=school.calendar, close=close, now=now)


def reopen_days(*, school: School, first_day: date, last_day: date, now: datetime) -> None:
    """Days that have passed stay closed, because clocks stood still on them."""
    closed = school.calendar.days_off.filter(
        day__range=(max(first_day, school.today(now)), last_day)
    )
    edit_calendar(calendar=school.calendar, reopen=[each.day for each in closed], now=now)


def words_blocked_for(player: User) -> list[str]:
    pupil = pupil_of(player)
    return list(pupil.school.blocked_words) if pupil else []
