"""Reading ratings: people's present ones, and the leaderboard."""

from collections.abc import Collection

from django.db.models import QuerySet, Window
from django.db.models.functions import Rank, Round

from accounts.models import User
from lobby.models import LeaderboardOptOut, Rating
from lobby.models.ratings import SETTLED_AFTER
from lobby.players import findable_players
from lobby.ratings.formula import NEWCOMER


def present_ratings(player_ids: Collection[int]) -> dict[int, float]:
    """Someone with no rated game has a newcomer's."""
    current = Rating.objects.filter(is_current=True, player__in=player_ids)
    return dict.fromkeys(player_ids, NEWCOMER.mean) | dict(current.values_list("player", "mean"))


def on_the_leaderboard() -> QuerySet[Rating]:
    settled = Rating.objects.filter(is_current=True, games__gte=SETTLED_AFTER)
    listed = findable_players().exclude(pk__in=LeaderboardOptOut.objects.values("player"))
    return settled.filter(player__in=listed)


def leaderboard() -> QuerySet[Rating]:
    """Best first. Those who are shown with the same points share a `place`."""
    placed = on_the_leaderboard().annotate(place=Window(Rank(), order_by=Round("mean").desc()))
    return placed.select_related("player").order_by("-mean", "player")


def place_of(player: User) -> int | None:
    if not (own := on_the_leaderboard().filter(player=player).first()):
        return None
    return on_the_leaderboard().filter(mean__gt=own.points + 0.5).count() + 1


def is_staying_out(player: User) -> bool:
    return LeaderboardOptOut.objects.filter(player=player).exists()


def stay_out(player: User, *, out: bool) -> None:
    if out:
        LeaderboardOptOut.objects.get_or_create(player=player)
    else:
        LeaderboardOptOut.objects.filter(player=player).delete()
