import secrets
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from accounts.models import User
from games.models import Calendar, Organisation, Venue

NAME_LIMIT = 80


class School(models.Model):
    name = models.CharField(max_length=NAME_LIMIT)
    # Leads included. Change these through `staff.services`, which keeps the organisation in step.
    teachers: "models.ManyToManyField[User, Post]" = models.ManyToManyField(
        User, through="Post", related_name="schools"
    )
    calendar = models.OneToOneField(Calendar, models.PROTECT, related_name="+")
    organisation = models.OneToOneField(Organisation, models.PROTECT, related_name="+")
    blocked_words = models.JSONField(default=list, blank=True)
    needs_two_factor = models.BooleanField(default=False)
    # Its teams' names have not been checked against its pupils' since those changed.
    team_names_are_due = models.BooleanField(default=True, editable=False)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("schools:school", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.calendar.time_zone)

    @property
    def venue(self) -> Venue:
        blocked = frozenset(self.blocked_words)
        return Venue(self.calendar, self.organisation, blocked, presets_only=True)

    def today(self, now: datetime) -> date:
        return now.astimezone(self.zone).date()

    def midnight_after(self, now: datetime) -> datetime:
        return datetime.combine(self.today(now) + timedelta(days=1), time(), self.zone)

    def leads(self) -> models.QuerySet[User]:
        """Those who can act: a suspended lead is left out."""
        return User.objects.filter(posts__school=self, posts__is_lead=True, is_active=True)

    def is_led_by(self, user: User) -> bool:
        return self.leads().contains(user)

    def lock(self) -> None:
        """Changes to a school's teachers, classes and pupils take turns."""
        School.objects.select_for_update(no_key=True).get(pk=self.pk)


class Post(models.Model):
    """One adult's place at one school. A lead is a teacher who also runs the school itself."""

    school = models.ForeignKey(School, models.CASCADE, related_name="posts")
    user = models.ForeignKey(User, models.CASCADE, related_name="posts")
    is_lead = models.BooleanField(default=False)

    class Meta:
        # As Django made the table, before it had a model.
        db_table = "schools_school_teachers"
        unique_together = [("school", "user")]

    def __str__(self) -> str:
        return f"Post {self.pk}"


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Invitation(models.Model):
    """A link that makes one more teacher. Deleting the row is what uses it up."""

    school = models.ForeignKey(School, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("schools:join", args=[self.token])
