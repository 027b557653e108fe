"""A challenge for right now lasts only while a page that shows it is open.

Its `expires_at` is a lease, which that page's line to the site renews (`accounts.hooks.held_open`).
So a closed tab, a sleeping phone and a killed server all end it alike, with nothing left to do.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.models import Side
from lobby.challenges import services as challenges
from lobby.models import Challenge, OpenGame
from lobby.models.challenges import ChallengeQuerySet
from lobby.open_play import switch

HOLD = "waiting"
# What a press gives. It is all that a page without JavaScript has; any other soon shortens it.
LEASE_OF_A_PRESS = timedelta(minutes=3)
# Then they must ask again. A stream can outlive a phone that has left the Wi-Fi, and a screen can
# outlast its reader.
LONGEST_WAIT = timedelta(minutes=15)


def waits_of(player: User) -> ChallengeQuerySet:
    return Challenge.objects.listed().filter(challenger=player, turn_minutes__isnull=False)


def hold_open(player: User, until: datetime, now: datetime) -> bool:
    """Never one that has run out: someone may have come meanwhile, whom `resume` would find."""
    waiting = waits_of(player).open(now).filter(created_at__gt=now - LONGEST_WAIT)
    return bool(waiting.update(expires_at=until))


def can_resume(challenge: Challenge, now: datetime) -> bool:
    is_unanswered = challenge.state in Challenge.UNANSWERED
    return (
        bool(challenge.turn_minutes) and is_unanswered and now - challenge.created_at < LONGEST_WAIT
    )


def sides_playing_now(player: User) -> list[Side]:
    """Theirs in the unfinished games for right now, the latest first."""
    sides = Side.objects.played_by(player).live().select_related("game")
    right_now = sides.filter(game__origin=OpenGame.ORIGIN, game__turn_minutes__isnull=False)
    return list(right_now.order_by("-game__started_at"))


def side_called_from(challenge: Challenge) -> Side | None:
    """The waiter's, in an unfinished game that this wait has led to, whoever took whose offer."""
    sides = sides_playing_now(challenge.challenger)
    return next((side for side in sides if side.game.started_at >= challenge.created_at), None)


def close_lapsed(now: datetime) -> None:
    """Nobody can take these any more. This tells the pages that show them."""
    gone = Q(expires_at__lte=now) if switch.is_on() else Q()
    lapsed = Challenge.objects.listed().filter(gone, state=Challenge.State.OPEN)
    if not lapsed.exists():  # Even a transaction that finds nothing takes SQLite's write lock.
        return
    with transaction.atomic():
        for challenge in lapsed.select_for_update().order_by("pk"):
            challenges.close(challenge, Challenge.State.LAPSED, now)
