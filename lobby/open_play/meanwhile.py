"""Playing the computer while waiting. Its board keeps the place, and leads to the real game."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.utils import timezone

from accounts.models import User
from games.hooks import Part
from games.models import Game, Side
from games.practice.services import WHILE_WAITING, practice_sides, start_practice
from games.rules import Options
from games.solver import Level
from lobby.models import Challenge
from lobby.open_play import presence, switch


def play_the_computer(*, player: User, now: datetime) -> Game:
    """The game that an earlier wait left unfinished, if there is one."""
    if side := practice_sides(player).live().filter(game__origin=WHILE_WAITING).first():
        return side.game
    return start_practice(
        player=player,
        options=Options(),
        level=Level.MEDIUM,
        moves_first=True,
        origin=WHILE_WAITING,
        now=now,
    )


def state_of_wait(challenge: Challenge, now: datetime) -> dict[str, Any]:
    """For `lobby/open_play/place.html`."""
    return {
        "token": challenge.token,
        "hold": presence.HOLD,
        "is_open": challenge.is_open(now),
        "can_resume": presence.can_resume(challenge, now),
        "minutes": presence.LEASE_OF_A_PRESS.seconds // 60,
    }


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    if side.game.origin != WHILE_WAITING or not switch.is_on():
        return
    if not (challenge := presence.waits_of(viewer).order_by("created_at").last()):
        return
    context = state_of_wait(challenge, timezone.now())
    if called := presence.side_called_from(challenge):
        context |= {"opponent": called.opponent.spokesperson, "is_awaited": called.is_awaited}
    if called or challenge.state in Challenge.UNANSWERED:
        yield Part("top", "lobby/open_play/meanwhile.html", context)
