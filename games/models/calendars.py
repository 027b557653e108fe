"""The days and the gaps during which clocks stand still."""

from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models

from games.rules import OpenDays


def every_weekday() -> list[int]:
    return list(range(7))


class Calendar(models.Model):
    """The playing days of a school or a league. Change it through `services.calendars`."""

    time_zone = models.CharField(max_length=64, default="UTC")
    weekdays = models.JSONField(default=every_weekday)  # Monday is 0.

    def __str__(self) -> str:
        return f"Calendar {self.pk}"

    def open_days(self) -> OpenDays:
        days_off = frozenset(day_off.day for day_off in self.days_off.all())
        return OpenDays(ZoneInfo(self.time_zone), frozenset(self.weekdays), days_off)


class DayOff(models.Model):
    calendar = models.ForeignKey(Calendar, models.CASCADE, related_name="days_off")
    day = models.DateField()
    reason = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["day"]
        constraints = [models.UniqueConstraint(fields=["calendar", "day"], name="one_day_off")]

    def __str__(self) -> str:
        return self.day.isoformat()


class AwayDay(models.Model):
    """A day on which a player's clocks stand still, in games that have no calendar."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="away_days")
    day = models.DateField()

    class Meta:
        ordering = ["day"]
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_away_day")]

    def __str__(self) -> str:
        return self.day.isoformat()


class Pulse(models.Model):
    """A single row: when the site was last known to be answering. See `services.pulse`."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    beat_at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="only_one_pulse")]

    def __str__(self) -> str:
        return self.beat_at.isoformat()


class Sweep(models.Model):
    """A single row: when a worker last looked at the deadlines. See `services.site_time`."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    ran_at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="only_one_sweep")]

    def __str__(self) -> str:
        return self.ran_at.isoformat()
