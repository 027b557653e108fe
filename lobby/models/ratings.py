from django.conf import settings
from django.db import models

from games.models import Game

SETTLED_AFTER = 10  # Games.


class Rating(models.Model):
    """A player's rating after one game. Only `lobby.ratings.ledger` writes these."""

    # With no constraint, so that the worker never waits for a person's row, or holds one up.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="+",
        db_index=False,
        db_constraint=False,
    )
    game = models.ForeignKey(Game, models.CASCADE, related_name="ratings", db_index=False)
    finished_at = models.DateTimeField()  # A copy of the game's, which no ruling changes.
    mean = models.FloatField()
    doubt = models.FloatField()
    games = models.PositiveIntegerField()
    is_current = models.BooleanField()

    class Meta:
        ordering = ["finished_at", "game_id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "player"], name="one_rating_a_game"),
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(is_current=True), name="one_current_rating"
            ),
        ]
        indexes = [models.Index(fields=["player", "finished_at", "game"], name="ratings_in_order")]

    def __str__(self) -> str:
        return str(self.points)

    @property
    def points(self) -> int:
        return round(self.mean)

    @property
    def is_provisional(self) -> bool:
        return self.games < SETTLED_AFTER


class RatingCheck(models.Model):
    """A game that the worker must rate, or rate again. One game may have several."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    finished_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.game_id


class LeaderboardOptOut(models.Model):
    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )

    def __str__(self) -> str:
        return str(self.player)
