"""Queueing mail about cases. `disputes.mail` writes each one when its time comes."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from accounts.models import User
from disputes.models import Case, Ruling
from disputes.referees import called_to_rule
from notifications import outbox

OPENED = "case_opened"
WAITING = "case_waiting"
RULED = "case_ruled"

# A teacher settles most cases in the room, and needs mail only about those left over.
LESSON = timedelta(hours=1)


def tell_opened(case: Case, now: datetime) -> None:
    game = case.game
    others = [player for side in game.sides if side.seat != case.seat for player in side.players]
    _tell(OPENED, "case", case.pk, others, now)
    delay = LESSON if game.presets_only else timedelta()
    _tell(WAITING, "case", case.pk, called_to_rule(game, case.panel_id), now, delay)


def tell_ruled(ruling: Ruling, now: datetime) -> None:
    players = [player for side in ruling.case.game.sides for player in side.players]
    _tell(RULED, "ruling", ruling.pk, players, now)


def _tell(
    kind: str,
    subject: str,
    pk: int,
    readers: Iterable[User],
    now: datetime,
    delay: timedelta = timedelta(),
) -> None:
    outbox.enqueue(
        (
            outbox.Notice(kind, f"{kind}:{pk}:{reader.pk}", reader, {subject: pk}, delay)
            for reader in readers
        ),
        now=now,
    )
