"""A player's own rating, for their record."""

from itertools import pairwise
from typing import Any

from accounts.models import User
from lobby.models import Rating
from lobby.models.ratings import SETTLED_AFTER
from lobby.open_play import switch
from lobby.ratings import chart, standings
from lobby.ratings.formula import NEWCOMER

CHARTED, LISTED = 50, 10


def rating_card(player: User) -> dict[str, Any] | None:
    if player.is_pupil or not switch.is_on():
        return None
    card: dict[str, Any] = {"settled_after": SETTLED_AFTER}
    latest = list(Rating.objects.filter(player=player).reverse()[: CHARTED + 1])[::-1]
    if not latest:
        return card
    points = [rating.points for rating in latest]
    if len(latest) <= CHARTED:
        points.insert(0, round(NEWCOMER.mean))
    changes = [f"{new - old:+}".replace("-", "\N{MINUS SIGN}") for old, new in pairwise(points)]
    return card | {
        "current": latest[-1],
        "place": standings.place_of(player),
        "chart": chart.plot(points),
        "charted": {
            "games": len(changes),
            "first": points[0],
            "low": min(points),
            "high": max(points),
        },
        "recent": list(zip(latest[::-1], changes[::-1], strict=False))[:LISTED],
    }
