"""Enforcing deadlines, and the worker's sweep that does so when nobody visits."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from core.bulk import letting_others_in
from games import rules
from games.models import Game, Side
from games.services import clocks, endings, notices, outages, site_time
from games.services.pages import refresh_pages

logger = logging.getLogger(__name__)

# A move sent just in time may still be on its way to the lock. The sweep lets it get there.
MOVE_IN_FLIGHT = timedelta(seconds=30)


def end_if_overdue(game: Game, now: datetime) -> bool:
    """Apply a time-out if one is due and none of the delay is ours."""
    if not (_overdue(game, now) and site_time.is_watched(now)):
        return False
    for side in _overdue(game, now):
        clocks.give_back_mail_delay(side, now)
    late = _overdue(game, now)
    if late:
        can_abort = game.can_abort or any(side.may_not_know_of_game for side in late)
        outcome = rules.time_out([side.place for side in late], can_abort=can_abort)
        endings.conclude(game, outcome, now)
    return bool(late)


def sweep(now: datetime) -> None:
    """Make up for downtime, end overdue games and queue reminders. Workers may overlap."""
    if not outages.catch_up(now):
        return
    due = (
        Q(runs_out_at__lte=now - MOVE_IN_FLIGHT)
        | Q(remind_at__lte=now, reminded=False)
        | Q(owed_since__gt=now + site_time.DOWNTIME)
    )
    game_ids = set(Side.objects.filter(due).values_list("game_id", flat=True))
    for game_id in letting_others_in(game_ids):
        try:
            _sweep_game(game_id, now)
        except Exception:
            logger.exception("Could not sweep game %s", game_id)


@transaction.atomic
def _sweep_game(game_id: str, now: datetime) -> None:
    game = Game.objects.lock(game_id)
    if _overdue(game, now - MOVE_IN_FLIGHT) and end_if_overdue(game, now):
        return
    for side in game.sides:
        if side.owed_since and side.owed_since > now + site_time.DOWNTIME:
            clocks.forget_the_future(side, now)
        if _needs_reminder(side, now):
            clocks.give_back_mail_delay(side, now)
        if _needs_reminder(side, now):
            side.reminded = True
            side.save(update_fields=["reminded"])
            notices.remind(side, now)
            # Teammates may take over from now on, so their page changes.
            refresh_pages(side)


def _overdue(game: Game, now: datetime) -> list[Side]:
    return [side for side in game.sides if side.runs_out_at and side.runs_out_at <= now]


def _needs_reminder(side: Side, now: datetime) -> bool:
    return not side.reminded and side.remind_at is not None and side.remind_at <= now
