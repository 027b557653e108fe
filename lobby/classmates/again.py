"""Asking for another game, under the result of the last."""

from collections.abc import Iterator

from django.utils import timezone

from accounts.models import User
from games.hooks import Part
from games.models import Side
from lobby.classmates import services
from schools.access import pupil_of


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    if not (side.game.origin == services.ORIGIN and side.game.is_over):
        return
    pupil, rival, now = pupil_of(viewer), side.opponent.players[0].pk, timezone.now()
    if not (pupil and services.classmates_of(pupil).filter(pk=rival).exists()):
        return
    context = {
        "rival": rival,
        "variant": side.game.variant,
        "offer": services.offers_of(pupil).open(now).filter(challenger=rival).first(),
        "may_ask": rival not in services.not_to_be_asked(pupil, now),
    }
    yield Part("ending", "lobby/classmates/again.html", context)
