"""A clock of minutes runs only for people who are at the board, so it waits for them to come.

A side that is awaited owes `Action.READY`, on an ordinary clock of days.
"""

from datetime import datetime, timedelta

from games.models import Game, Side
from games.services.progress import carry_on

# How long people can be taken to stay at a board on which nothing happens.
PATIENCE = timedelta(minutes=2)
# Where an organiser has started the game, they stay in the hall.
SITTING = timedelta(hours=2)


def arrive(side: Side, now: datetime) -> None:
    """Start the clock, or ask the other side again if it may have gone while it waited."""
    other = side.opponent
    _await(side, False)
    if not side.game.own_pace and now - (other.last_acted_at or now) > PATIENCE:
        _await(other, True)
    carry_on(side.game, now, actor=side)


def ask_again_after(game: Game, standstill: timedelta, now: datetime) -> None:
    """After a long standstill, nobody should lose for having gone away."""
    if game.turn_minutes and standstill > (SITTING if game.starts_at_once else PATIENCE):
        for side in game.sides:
            _await(side, True)
        if game.is_running:
            carry_on(game, now)


def goes_straight_on(earlier: Game, now: datetime) -> bool:
    """Whether the game after this one starts at once. A replay may be ordered days later."""
    acted = (side.last_acted_at or earlier.started_at for side in earlier.sides)
    return earlier.starts_at_once and now - max(acted) <= SITTING


def _await(side: Side, is_awaited: bool) -> None:
    side.is_awaited = is_awaited
    side.save(update_fields=["is_awaited"])
