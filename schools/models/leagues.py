from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import User
from leagues.models import League
from schools.models.school import NAME_LIMIT, School, new_token

LONGEST_ANNOUNCEMENT = 2000


class LeagueInvitationQuerySet(models.QuerySet["LeagueInvitation"]):
    def usable(self, now: datetime) -> "LeagueInvitationQuerySet":
        still_open = self.filter(state=LeagueInvitation.State.OPEN, expires_at__gt=now)
        return still_open.exclude(league__state=League.State.CLOSED)

    def hold(self) -> list["LeagueInvitation"]:
        """Before saving them, since an erasure may delete one without the league's lock."""
        return list(self.select_related("school").select_for_update(of=["self"]))

    def addressed_to(self, user: User) -> "LeagueInvitationQuerySet":
        """Only an address that they have confirmed is theirs."""
        is_theirs = user.email and user.email_verified
        return self.filter(email=user.email.lower()) if is_theirs else self.none()


class LeagueInvitation(models.Model):
    """A link that brings one more school into a league. Change it under the league's lock."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        STOPPED = "stopped"  # Someone who could read the link has left.

    league = models.ForeignKey(League, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    expires_at = models.DateTimeField()
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    # As the organiser gave them. A link made by 1.0 has neither.
    name = models.CharField(max_length=NAME_LIMIT, blank=True)
    email = models.CharField(max_length=254, blank=True, db_index=True)  # In lower case.
    # The school that accepted, or one from last season, which alone can accept.
    school = models.ForeignKey(School, models.CASCADE, null=True, blank=True, related_name="+")

    times_sent = models.PositiveIntegerField(default=0)
    sent_at = models.DateTimeField(null=True, blank=True)
    sent_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    objects = LeagueInvitationQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["league", "email"], condition=~Q(email=""), name="one_invitation_an_address"
            )
        ]

    def __str__(self) -> str:
        return f"League invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("schools:join_league", args=[self.token])

    @property
    def label(self) -> str:
        if self.school:
            return self.school.name
        return self.name or self.email or gettext("Link with no name")

    def is_open(self, now: datetime) -> bool:
        return self.state == self.State.OPEN and now < self.expires_at


class LeagueSchool(models.Model):
    """What has passed between a league and one of its schools. No row means nothing yet."""

    league = models.ForeignKey(League, models.CASCADE, related_name="+", db_index=False)
    school = models.ForeignKey(School, models.CASCADE, related_name="+")
    said_ready = models.BooleanField(default=False)
    reminded_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "school"], name="one_row_a_league_school")
        ]

    def __str__(self) -> str:
        return f"School {self.school_id} in {self.league_id}"


class Announcement(models.Model):
    """From an organiser to the teachers of all the league's schools."""

    league = models.ForeignKey(League, models.CASCADE, related_name="announcements")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    text = models.TextField(max_length=LONGEST_ANNOUNCEMENT)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Announcement {self.pk}"
