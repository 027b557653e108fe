"""Stopping a game and its clocks, for a dispute or a paused league. Reasons can overlap."""

from datetime import datetime

from games import rules
from games.models import Game
from games.services import clocks, notices


def stop(game: Game, reason: str, now: datetime) -> None:
    if game.is_over or reason in game.stopped_for:
        return
    game.stopped_for.append(reason)
    game.stopped_at = game.stopped_at or now
    game.save(update_fields=["stopped_for", "stopped_at"])
    for side in game.sides:
        clocks.set_deadline(side)
        clocks.save(side)


def resume(game: Game, reason: str, now: datetime, *, tell: bool = True) -> None:
    """Pass `tell=False` when other mail already says that play goes on."""
    if reason not in game.stopped_for or not game.stopped_at:
        return
    stopped_at = game.stopped_at
    game.stopped_for.remove(reason)
    if not game.stopped_for:
        game.stopped_at = None
    game.save(update_fields=["stopped_for", "stopped_at"])
    for side in game.sides:
        if side.owed_since and not game.stopped_at:
            since = max(stopped_at, side.owed_since)
            standstill = rules.open_time(since, now, clocks.open_days_of(side))
            side.extra_time += standstill
            if game.calendar:
                side.kept_waiting -= standstill
        clocks.set_deadline(side)
        clocks.save(side)
    if tell and game.is_running:
        notices.tell_turn([side for side in game.sides if side.owes], now)
