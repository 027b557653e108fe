from django.db import models
from django.urls import reverse

from leagues.models import League
from schools.models.school import new_token


class LeagueInvitation(models.Model):
    """A link that brings one more school into a league. Deleting the row is what uses it up."""

    league = models.ForeignKey(League, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"League invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("schools:join_league", args=[self.token])
