"""The worker's job. With nothing due, it is one query on three indexes."""

import logging
from datetime import datetime

from django.db import transaction

from games.services import deadlines
from leagues.models import League
from leagues.season import closing, digest, opening

logger = logging.getLogger(__name__)


def run(now: datetime) -> None:
    playing = {"league__state": League.State.RUNNING, "league__paused_at": None}
    to_open = opening.due_to_open(now).filter(**playing).values_list("league_id", flat=True)
    to_close = closing.due_to_close(now).filter(**playing).values_list("league_id", flat=True)
    to_tell = League.objects.in_play().filter(next_digest_at__lte=now).values_list("pk", flat=True)
    due = sorted(to_tell.union(to_open.order_by(), to_close.order_by()))
    if due:
        deadlines.give_back_downtime(now)
    for league_id in due:
        try:
            _advance(league_id, now)
        except Exception:
            logger.exception("Could not advance league %s", league_id)


@transaction.atomic
def _advance(league_id: str, now: datetime) -> None:
    league = League.objects.lock(league_id)
    if league.is_running and not league.paused_at:
        closing.close_due_fixtures(league, now)
        opening.open_due_fixtures(league, now)
        digest.queue_if_due(league, now)
