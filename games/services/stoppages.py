"""Stopping a game and its clocks, for a dispute or a paused league. Reasons can overlap."""

from datetime import datetime

from games.models import Game
from games.services import clocks, notices, readiness, site_time
from games.services.pages import refresh_pages


def stop(game: Game, reason: str, now: datetime) -> None:
    if game.is_over or reason in game.stopped_for:
        return
    game.stopped_for.append(reason)
    game.stopped_at = game.stopped_at or _believed(game, now)
    game.save(update_fields=["stopped_for", "stopped_at"])
    for side in game.sides:
        clocks.set_deadline(side)
        clocks.save(side)


def resume(game: Game, reason: str, now: datetime, *, tell: bool = True) -> None:
    """Pass `tell=False` when other mail already says that play goes on."""
    if reason not in game.stopped_for or not game.stopped_at:
        return
    stopped_at, now = game.stopped_at, _believed(game, now)
    game.stopped_for.remove(reason)
    if not game.stopped_for:
        game.stopped_at = None
    game.save(update_fields=["stopped_for", "stopped_at"])
    if game.stopped_at:
        return
    for side in game.sides:
        clocks.give_back(side, stopped_at, now, tell=False)
    refresh_pages(*game.sides)
    owing = [side for side in game.sides if side.owes and tell and game.is_running]
    for side in owing:
        side.deadline_moves += 1
        side.save(update_fields=["deadline_moves"])
    notices.tell_turn(owing, now)
    readiness.ask_again_after(game, now - stopped_at, now)


def _believed(game: Game, now: datetime) -> datetime:
    """Minutes go on passing on a server's clock that is in doubt."""
    return now if game.turn_minutes else site_time.believed(now)
