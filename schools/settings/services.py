from collections.abc import Collection
from datetime import date, datetime

from django.db import transaction

from accounts.models import User
from core.live.changes import announce
from games.services.calendars import edit_calendar, holiday_days
from games.services.pages import refresh_pages_of_staff
from leagues.models import League
from leagues.topics import table_of
from schools.access import pupil_of
from schools.models import School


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
    school.lock()
    moving = User.objects.filter(pupil__school=school).exclude(time_zone=time_zone)
    in_order = moving.select_for_update(no_key=True, of=["self"]).order_by("pk")
    list(in_order.values_list("pk"))
    moving.update(time_zone=time_zone)
    edit_calendar(calendar=school.calendar, time_zone=time_zone, weekdays=weekdays, now=now)
    school.blocked_words = sorted(blocked_words)
    school.save(update_fields=["blocked_words"])
    set_name(school, name)


def set_name(school: School, name: str) -> None:
    """The caller holds the school's lock."""
    school.name = name
    school.save(update_fields=["name"])
    leagues = League.objects.filter(schools=school.organisation_id)
    announce(*map(table_of, leagues.values_list("pk", flat=True)))  # Their projectors name it.
    refresh_pages_of_staff([school.organisation_id])


def close_days(
    *, school: School, first_day: date, last_day: date, reason: str, now: datetime
) -> None:
    close = dict.fromkeys(holiday_days(first_day, last_day, school.today(now)), reason)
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


def words_blocked_by(teacher: User) -> list[str]:
    """At any of their schools: what a teacher prints or projects is for pupils."""
    return [word for school in teacher.schools.all() for word in school.blocked_words]
