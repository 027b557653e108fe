"""The worker's job. With nothing due, it is one query on three indexes."""

from datetime import datetime

from django.db import transaction

from games.services import outages
from leagues.models import League
from leagues.season import closing, digest, opening
from leagues.season.transactions import one_at_a_time


def run(now: datetime) -> None:
    playing = {"league__state": League.State.RUNNING, "league__paused_at": None}
    to_open = opening.due_to_open(now).filter(**playing)
    to_close = closing.due_to_close(now).filter(**playing)
    to_tell = League.objects.in_play().filter(next_digest_at__lte=now)
    due = (each.order_by().values_list("league") for each in (to_open, to_close))
    if not (to_tell.values_list("pk").union(*due) and outages.catch_up(now)):
        return
    one_at_a_time(to_close, closing.close_fixture, now)
    one_at_a_time(to_open, opening.open_fixture, now)
    for league_id in to_tell.values_list("pk", flat=True):
        with transaction.atomic():
            digest.queue_if_due(League.objects.lock(league_id), now)
