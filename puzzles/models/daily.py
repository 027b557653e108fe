from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse

from games.rules import score
from games.rules.options import OPEN_ENDED_ROUNDS
from games.solver.history import History
from puzzles.daily.days import end_of


class DailySecret(models.Model):
    """Drawn at random with the first guess of its date, so nothing else can reveal or change it."""

    day = models.DateField(primary_key=True)
    code = models.CharField(max_length=4)

    def __str__(self) -> str:
        return self.day.isoformat()


class DailyGame(models.Model):
    """One person's try at one date's secret. It begins with their first guess."""

    secret = models.ForeignKey(DailySecret, models.PROTECT, related_name="+", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
    )
    time_zone = models.CharField(max_length=64)  # The one in which it was begun.
    guesses = models.JSONField()
    gave_up = models.BooleanField(default=False)

    # These three are only a visitor's. The first is a digest of their cookie.
    visitor = models.CharField(max_length=64, blank=True)
    kept_until = models.DateTimeField(null=True, blank=True, db_index=True)
    # Somebody has signed in on that browser since, so the next to sign up may be someone else.
    on_shared_device = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "secret"], name="one_daily_game_an_account"),
            models.UniqueConstraint(
                fields=["visitor", "secret"],
                condition=models.Q(user=None),
                name="one_daily_game_a_visitor",
            ),
            models.CheckConstraint(
                condition=models.Q(user__isnull=False, visitor="", kept_until=None)
                | (models.Q(user=None, kept_until__isnull=False) & ~models.Q(visitor="")),
                name="an_account_or_a_visitor_who_expires",
            ),
        ]

    def __str__(self) -> str:
        return f"Daily game of {self.secret_id}"

    def get_absolute_url(self) -> str:
        return reverse("puzzles:daily_result", args=[self.secret_id.isoformat()])

    @property
    def history(self) -> History:
        return [(guess, score(self.secret.code, guess)) for guess in self.guesses]

    @property
    def cracked_in(self) -> int | None:
        return len(self.guesses) if self.secret.code in self.guesses else None

    @property
    def day_ends_at(self) -> datetime:
        return end_of(self.secret_id, ZoneInfo(self.time_zone))

    def is_over(self, now: datetime) -> bool:
        """A game that midnight interrupts has all of the next day to be finished in."""
        if self.cracked_in or self.gave_up or len(self.guesses) >= OPEN_ENDED_ROUNDS:
            return True
        return now >= end_of(self.secret_id + timedelta(days=1), ZoneInfo(self.time_zone))
