"""Who is playing: an account, or a visitor known only by a random cookie."""

import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from puzzles.models import DailyGame

VISITORS_KEPT_FOR = timedelta(days=60)  # After they last began a puzzle.
VISITORS_HISTORY = timedelta(days=400)


def cookie_name() -> str:
    """Follows the session's, so that two sites on one host do not disturb each other."""
    return f"{settings.SESSION_COOKIE_NAME}_daily"


@dataclass(frozen=True)
class Visitor:
    token: str = field(repr=False)
    network: str = ""

    @classmethod
    def at(cls, request: HttpRequest, network: str = "") -> "Visitor":
        """A cookie that leads to no games is not used again: it may have been someone else's."""
        known = cls(request.COOKIES.get(cookie_name(), ""), network)
        if known.token and games_of(known).exists():
            return known
        return cls(secrets.token_urlsafe(), network)

    @property
    def key(self) -> str:
        return sha256(self.token.encode()).hexdigest()

    def remember(self, response: HttpResponse) -> None:
        response.set_cookie(
            cookie_name(),
            self.token,
            max_age=VISITORS_KEPT_FOR,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


Player = User | Visitor


def games_of(player: Player) -> QuerySet[DailyGame]:
    """Oldest first."""
    games = DailyGame.objects.select_related("secret").order_by("secret")
    if isinstance(player, Visitor):
        return games.filter(user=None, visitor=player.key)
    return games.filter(user=player)
