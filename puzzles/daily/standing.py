"""Which puzzle a player has before them.

A date can be played while it is today in the player's zone, and so never before it is today
somewhere. It also waits for their last date to end in the zone where they began that one, so a
change of zone brings no puzzle sooner. Nothing can stop someone with a fresh browser from trying
a puzzle first, or from claiming the zone where a date starts earliest.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from puzzles.daily.days import end_of
from puzzles.models import DailyGame


@dataclass(frozen=True)
class Standing:
    game: DailyGame | None  # To go on with, or to look back at until the next. None can begin one.
    step: str  # Names the next guess in a form, so that an old tab changes nothing.
    next_at: datetime | None = None  # Set once there is nothing left to play.


def standing_of(games: Sequence[DailyGame], zone: ZoneInfo, now: datetime) -> Standing:
    """`games` are the player's own, oldest first."""
    if not games:
        return Standing(None, "first")
    if unfinished := next((game for game in games if not game.is_over(now)), None):
        return Standing(unfinished, f"{unfinished.secret_id} guess {len(unfinished.guesses) + 1}")
    latest = games[-1]
    next_at = max(latest.day_ends_at, end_of(latest.secret_id, zone))
    step = f"after {latest.secret_id}"
    return Standing(latest, step, next_at) if now < next_at else Standing(None, step)
