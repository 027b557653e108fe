"""Enforcing deadlines, and the worker's sweep that does so when nobody visits."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from games import hooks, rules
from games.models import Game, Side, Sweep
from games.services import clocks, endings, notices
from games.services.pages import refresh_pages

logger = logging.getLogger(__name__)

DOWNTIME = timedelta(minutes=30)
# A move sent just in time may still be on its way to the lock. The sweep lets it get there.
MOVE_IN_FLIGHT = timedelta(seconds=30)


def end_if_overdue(game: Game, now: datetime) -> bool:
    """Apply a time-out if one is due and none of the delay is ours."""
    if not _overdue(game, now):
        return False
    if Sweep.objects.filter(ran_at__lt=now - DOWNTIME).exists():
        return False
    for side in _overdue(game, now):
        clocks.give_back_mail_delay(side, now)
    late = [side.place for side in _overdue(game, now)]
    if late:
        endings.conclude(game, rules.time_out(late, can_abort=game.can_abort), now)
    return bool(late)


def sweep(now: datetime) -> None:
    """Make up for downtime, end overdue games and queue reminders. Workers may overlap."""
    give_back_downtime(now)
    due = Q(deadline__lte=now - MOVE_IN_FLIGHT) | Q(remind_at__lte=now, reminded=False)
    for game_id in set(Side.objects.filter(due).values_list("game_id", flat=True)):
        try:
            _sweep_game(game_id, now)
        except Exception:
            logger.exception("Could not sweep game %s", game_id)


@transaction.atomic
def give_back_downtime(now: datetime) -> None:
    """Call this before enforcing any date. It does its work once, however often it is called."""
    last, _ = Sweep.objects.select_for_update().get_or_create(pk=1, defaults={"ran_at": now})
    gap = now - last.ran_at
    if gap > DOWNTIME:
        logger.warning("No worker ran for %s. Adding that to every running deadline.", gap)
        for game in Game.objects.filter(side__deadline__isnull=False).lock_all():
            for side in game.sides:
                if side.deadline:
                    clocks.extend(side, gap)
        for listener in hooks.site_was_down:
            listener(gap, now)
    last.ran_at = max(last.ran_at, now)
    last.save()


@transaction.atomic
def _sweep_game(game_id: str, now: datetime) -> None:
    game = Game.objects.lock(game_id)
    if _overdue(game, now - MOVE_IN_FLIGHT) and end_if_overdue(game, now):
        return
    for side in game.sides:
        if _needs_reminder(side, now):
            clocks.give_back_mail_delay(side, now)
        if _needs_reminder(side, now):
            side.reminded = True
            side.save(update_fields=["reminded"])
            notices.remind(side, now)
            # Teammates may take over from now on, so their page changes.
            refresh_pages(side)


def _overdue(game: Game, now: datetime) -> list[Side]:
    return [side for side in game.sides if side.deadline and side.deadline <= now]


def _needs_reminder(side: Side, now: datetime) -> bool:
    return not side.reminded and side.remind_at is not None and side.remind_at <= now
