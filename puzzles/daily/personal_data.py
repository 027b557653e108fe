"""Daily puzzles in "download my data" and "delete my account", and the end of a visitor's."""

from datetime import datetime
from typing import Any

from django.db import transaction

from accounts.models import User
from puzzles.daily.players import games_of
from puzzles.models import DailyGame

MOST_AT_ONCE = 2000


def export(user: User) -> dict[str, Any]:
    return {
        "daily_puzzles": [
            {
                "day": game.secret_id.isoformat(),
                "time_zone": game.time_zone,
                "guesses": game.guesses,
                "cracked_in": game.cracked_in,
                "gave_up": game.gave_up,
            }
            for game in games_of(user)
        ]
    }


def erase(user: User, now: datetime) -> None:
    games_of(user).delete()


def forget_visitors(now: datetime) -> None:
    expired = DailyGame.objects.filter(kept_until__lt=now)
    if not expired.exists():  # Even a delete that finds nothing would take SQLite's write lock.
        return
    with transaction.atomic():
        # A row that is locked is about to be kept for longer.
        free = expired.select_for_update(skip_locked=True).values_list("pk", flat=True)
        DailyGame.objects.filter(pk__in=list(free[:MOST_AT_ONCE])).delete()
