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
