"""The worker's job. With nothing due, it is one query on four indexes."""

import logging
from datetime import datetime

from django.db import transaction

from games.services import outages
from leagues.models import DrawCheck, League
from leagues.season import closing, digest, draws, opening
from leagues.season.transactions import ANY_STATE, locked, one_at_a_time

logger = logging.getLogger(__name__)


def run(now: datetime) -> None:
    playing = {"league__state": League.State.RUNNING, "league__paused_at": None}
    to_open = opening.due_to_open(now).filter(**playing)
    to_close = closing.due_to_close(now).filter(**playing)
    to_tell = League.objects.in_play().filter(next_digest_at__lte=now)
    due = (each.order_by().values_list("league") for each in (to_open, to_close))
    to_draw = DrawCheck.objects.values_list("league")
    if not (to_tell.values_list("pk").union(to_draw, *due) and outages.catch_up(now)):
        return
    one_at_a_time(to_close, closing.close_fixture, now)
    for (league_id,) in set(to_draw):
        _draw(league_id, now)
    one_at_a_time(to_open, opening.open_fixture, now)
    for league_id in to_tell.values_list("pk", flat=True):
        with transaction.atomic():
            digest.queue_if_due(League.objects.lock(league_id), now)


def _draw(league_id: str, now: datetime) -> None:
    try:
        with locked(league_id, *ANY_STATE) as league:
            draws.catch_up(league, now)
    except Exception:
        logger.exception("Could not draw league %s", league_id)
