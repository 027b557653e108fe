"""Queueing game mail. `games.mail` writes each one when its time comes."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings

from games.models import Game, Side
from notifications import outbox

TURN = "turn"
REMINDER = "reminder"
RESULT = "result"


def tell_turn(sides: Iterable[Side], now: datetime) -> None:
    delay = timedelta(seconds=settings.TURN_MAIL_DELAY)
    # The version is in the key because a clock that resumes after a pause is announced again.
    _tell(TURN, {f"{side.mail_key}{side.version}": side for side in sides}, now, delay)


def remind(side: Side, now: datetime) -> None:
    _tell(REMINDER, {f"{side.mail_key}reminder": side}, now)


def tell_result(game: Game, now: datetime) -> None:
    _tell(RESULT, {f"result:{side.pk}": side for side in game.sides}, now)


def _tell(kind: str, sides: dict[str, Side], now: datetime, delay: timedelta = timedelta()) -> None:
    notices = [
        outbox.Notice(
            kind=kind,
            key=f"{key}:{player.pk}",
            user=player,
            payload={"game": side.game_id, "clock": side.clock_number},
            delay=delay,
        )
        for key, side in sides.items()
        if not side.game.is_practice
        for player in side.players
    ]
    outbox.enqueue(notices, now=now)
