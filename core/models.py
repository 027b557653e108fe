from django.db import models


class Change(models.Model):
    """Word that something has changed, for the pages that show it. See `core.live.changes`."""

    topic = models.CharField(max_length=80)
    token = models.PositiveIntegerField()
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["topic", "token"], name="changes_by_topic")]

    def __str__(self) -> str:
        return self.topic


class Tally(models.Model):
    """The tries counted against a limit. See `core.limits`."""

    key = models.CharField(primary_key=True, max_length=64)
    tries = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.tries} until {self.ends_at}"
