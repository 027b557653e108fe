from django.conf import settings
from django.db import models

from accounts.models import User


class BlockQuerySet(models.QuerySet["Block"]):
    def between(self, one: User, other: User | models.OuterRef) -> "BlockQuerySet":
        return self.filter(
            models.Q(blocker=one, blocked=other) | models.Q(blocker=other, blocked=one)
        )


class Block(models.Model):
    """Neither person can challenge the other. Games already begun go on."""

    blocker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
