"""All that a template learns of the puzzle: the secret only once the game is over."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from puzzles.daily import ending
from puzzles.daily.days import day_in
from puzzles.daily.figures import figures_of
from puzzles.daily.standing import standing_of
from puzzles.models import DailyGame


def page_context(
    games: Sequence[DailyGame], zone: ZoneInfo, now: datetime, *, chosen: DailyGame | None = None
) -> dict[str, Any]:
    """The puzzle that is before them, unless they have `chosen` a finished one."""
    standing, today = standing_of(games, zone, now), day_in(zone, now)
    unfinished = [game.secret_id for game in games if not game.is_over(now)]
    figures = figures_of(
        {game.secret_id: game.cracked_in for game in games if game.is_over(now)},
        still_open=min([today, *unfinished]),
    )
    context: dict[str, Any] = {"step": standing.step, "figures": figures, "history": []}
    if not (game := chosen or standing.game):
        return context
    context |= {"day": game.secret_id, "history": game.history, "is_late": game.secret_id < today}
    if not game.is_over(now):
        return context
    streak = figures.streak if game == games[-1] else 0
    return context | {
        "revealed": game.secret.code,
        "cracked_in": game.cracked_in,
        "next_at": standing.next_at,
        "review": ending.review_of(game),
        "perfect": ending.perfect_game(game.secret.code),
        "to_share": ending.words_to_share(game.secret_id, game.cracked_in, streak),
    }
