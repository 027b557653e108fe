"""Ratings in "download my data" and "delete my account"."""

from datetime import datetime
from typing import Any

from accounts.models import User
from lobby.models import Rating
from lobby.ratings import standings


def export(user: User) -> dict[str, Any]:
    return {
        "ratings": [
            {"game": each.game_id, "rating": each.mean, "doubt": each.doubt, "games": each.games}
            for each in Rating.objects.filter(player=user)
        ],
        "stays_off_the_leaderboard": standings.is_staying_out(user),
    }


def erase(user: User, now: datetime) -> None:
    """Their games still count, under the nameless row: leaving takes back nobody's win or loss."""
    standings.stay_out(user, out=False)
