from django.db import models

from games.models.sides import Side


class Review(models.Model):
    """The analysis of one side's play in a finished game. It can always be computed again.

    A row with no analysis is waiting for the worker.
    """

    side = models.OneToOneField(Side, models.CASCADE, primary_key=True)
    analysis = models.JSONField(null=True, blank=True)

    # Copied out of the analysis and the turns, so that a whole class takes one query.
    accuracy = models.FloatField(null=True, blank=True)
    guesses_made = models.PositiveSmallIntegerField(default=0)
    clues_ignored = models.PositiveSmallIntegerField(default=0)
    counts_made = models.PositiveSmallIntegerField(default=0)
    miscounts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["side"], condition=models.Q(analysis__isnull=True), name="reviews_to_make"
            )
        ]

    def __str__(self) -> str:
        return str(self.side)
