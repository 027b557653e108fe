from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import AgreedOptions
from games.rules import Options


class Pace(models.TextChoices):
    """The only choice on offer. Each further one would halve the chance of finding someone."""

    DAYS = "days", _("Over days")
    NOW = "now", _("Right now")

    @classmethod
    def of(cls, terms: AgreedOptions) -> "Pace":
        return cls.NOW if terms.turn_minutes else cls.DAYS

    @property
    def options(self) -> Options:
        return Options(turn_minutes=2) if self == Pace.NOW else Options()
