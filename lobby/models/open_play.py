from django.db import models

from games.models import Game


class OpenGame(models.Model):
    """A game that was made through Play someone, or the replay of one."""

    ORIGIN = "open_play"  # Of every such game, so that a hook can skip others without a query.

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="open_game")
    # Settled as it starts, so that a later change of address does not rewrite anyone's rating.
    is_rated = models.BooleanField()

    def __str__(self) -> str:
        return f"Open game {self.game_id}"
