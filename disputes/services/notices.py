"""Queueing mail about cases. `disputes.mail` writes each one when its time comes."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from accounts.models import User
from disputes.models import Case, Ruling
from disputes.referees import called_to_rule
from games.models import Game
from games.rules import deadline
from notifications import outbox

OPENED = "case_opened"
WAITING = "case_waiting"
UNHEARD = "case_unheard"
RULED = "case_ruled"

# A teacher settles most cases in the room, and needs mail only about those left over.
LESSON = timedelta(hours=1)


def tell_opened(case: Case, now: datetime) -> None:
    game = case.game
    others = [player for side in game.sides if side.seat != case.seat for player in side.players]
    _tell(OPENED, "case", case.pk, others, now)
    call_referees(case, now)


def call_referees(case: Case, now: datetime) -> None:
    referees = called_to_rule(case.game, case.organisation_id)
    _tell(WAITING, "case", case.pk, referees, now, _wait_for_referees(case.game, now))


def ask_for_a_referee(case: Case, now: datetime) -> None:
    _tell(UNHEARD, "case", case.pk, User.objects.filter(is_superuser=True), now)


def tell_ruled(ruling: Ruling, now: datetime) -> None:
    players = [player for side in ruling.case.game.sides for player in side.players]
    _tell(RULED, "ruling", ruling.pk, players, now)


def _wait_for_referees(game: Game, now: datetime) -> timedelta:
    """Nobody is called to rule on a closed day."""
    delay = LESSON if game.presets_only and not game.is_between_strangers else timedelta()
    if not game.calendar:
        return delay
    calendar = game.calendar.open_days()
    if calendar.is_open(calendar.day_of(now + delay)):
        return delay
    return deadline(now, delay, calendar) - now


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
