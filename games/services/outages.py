"""Making up for the time when the site was down, and for a server clock that was wrong."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from core.bulk import letting_others_in
from games import hooks
from games.models import Game, Side
from games.services import clocks, pulse, readiness, site_time
from games.services.pages import refresh_pages

logger = logging.getLogger(__name__)

# A shorter outage may be a crowd's own doing, and fetching all their pages would cause the next.
WORTH_TELLING_SPECTATORS = timedelta(seconds=15)


def catch_up(now: datetime) -> bool:
    """Call this before enforcing any date, and enforce none unless it gives True.

    The round is noted last, so nothing is enforced meanwhile, and any worker can finish the job.
    """
    if site_time.last_round_if_in_doubt(now):
        return False
    _give_back(site_time.last_round() or now, now)
    return True


def confirm_the_time(now: datetime) -> None:
    """The operator's word that the server's clock is right."""
    last = site_time.last_round_if_in_doubt(now)
    if last and last < now:
        _give_back(last, now)
    elif last:
        site_time.set_last_round(now)
        _for_each_clock(lambda side: clocks.forget_the_future(side, now))


def missed_beats(side: Side, last_beat: datetime, now: datetime) -> timedelta:
    """For how long this clock of minutes has run with nothing to say that the site was up."""
    return now - max(last_beat, clocks.running_since(side))


def give_back_minutes(game: Game, now: datetime, *, was_down: bool = False) -> None:
    """Call this before enforcing a clock of minutes. `was_down` makes the shortest gap count."""
    last = pulse.last_beat() or now
    longest = timedelta()
    for side in game.sides:
        if not (side.counts_minutes and side.runs_out_at):
            continue
        if missed_beats(side, last, now) > (timedelta() if was_down else pulse.MISSED_AFTER):
            clocks.give_back_unannounced(side, last, now)
            start, end = side.stood_still[-1]
            longest = max(longest, end - start)
    if longest:
        refresh_pages(*game.sides, in_private=now - last < WORTH_TELLING_SPECTATORS)
        readiness.ask_again_after(game, longest, now)


def _give_back(since: datetime, now: datetime) -> None:
    if now - since > site_time.DOWNTIME:
        logger.warning("No worker ran for %s. Giving that back to every clock.", now - since)
        _for_each_clock(lambda side: clocks.give_back(side, since, now))
        for listener in hooks.site_was_down:
            listener(since, now)
    site_time.note_round(now)


def _for_each_clock(change: Callable[[Side], None]) -> None:
    """Of days. A clock of minutes owes nothing to the worker."""
    timed = Q(game__turn_days__isnull=False) | Q(game__closes_at__isnull=False) | Q(is_awaited=True)
    # A game on a calendar has its waits measured, even with no deadline.
    measured = timed | Q(game__calendar__isnull=False)
    owing = Side.objects.filter(measured, owed_since__isnull=False)
    for game_id in letting_others_in(set(owing.values_list("game_id", flat=True))):
        with transaction.atomic():
            for side in Game.objects.lock(game_id).sides:
                if not side.counts_minutes:
                    change(side)
