"""What a school or a league hands to each game that is played in it."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import models

from games.models.calendars import Calendar


class Organisation(models.Model):
    """A school or a league, as the apps below its own know it.

    Its staff are its teachers or its organisers, and they referee its games.
    """

    staff = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="organisations")

    def __str__(self) -> str:
        return f"Organisation {self.pk}"


@dataclass(frozen=True)
class Venue:
    calendar: Calendar | None = None  # With none, each player's own days count.
    organisation: Organisation | None = None  # With none, the site's adjudicators referee.
    blocked_words: frozenset[str] = frozenset()
    presets_only: bool = False  # Children write no free text that another child sees.

    def columns(self) -> dict[str, Any]:
        return vars(self) | {"blocked_words": sorted(self.blocked_words)}


OPEN_PLAY = Venue()


class PlayedAtVenue(models.Model):
    """A `Venue` as columns. Fill them with `Model(**venue.columns())`."""

    calendar = models.ForeignKey(Calendar, models.PROTECT, null=True, blank=True)
    organisation = models.ForeignKey(Organisation, models.PROTECT, null=True, blank=True)
    blocked_words = models.JSONField(default=list, blank=True)
    presets_only = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def venue(self) -> Venue:
        return Venue(
            self.calendar, self.organisation, frozenset(self.blocked_words), self.presets_only
        )
