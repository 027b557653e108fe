"""Keeping every rating equal to a replay of the final results, in the order that games finished.

A move or a ruling only leaves a `RatingCheck`. The worker rates that one game from its players'
ratings just before it and, if that changed anything, leaves a check on the next game of each.
So a correction spreads as far as it matters, and a result that commits late finds its place.
"""

from datetime import datetime

from django.db import transaction
from django.db.models import F, Q

from core.bulk import letting_others_in
from games.models import Game
from lobby.models import OpenGame, Rating, RatingCheck
from lobby.ratings import formula
from lobby.ratings.formula import Skill
from notifications.models import Pulse

LOCK = "ratings"
# About a second of work, since the worker's jobs share a thread with the deadline sweep.
MOST_A_ROUND = 100


def note_result(game: Game, now: datetime) -> None:
    """With its replays and whatever it replays, since one result can set another aside."""
    if game.origin != OpenGame.ORIGIN:
        return
    series = Game.objects.filter(Q(pk=game.series_id) | Q(first_game=game.series_id))
    rated = series.filter(open_game__is_rated=True, finished_at__isnull=False)
    RatingCheck.objects.bulk_create(
        RatingCheck(**each) for each in rated.values("finished_at", game_id=F("pk"))
    )


def catch_up(now: datetime) -> None:
    """The worker's job. It commits game by game, so no move waits for more than one."""
    for _ in letting_others_in(range(MOST_A_ROUND)):
        if not RatingCheck.objects.exists():  # Without taking SQLite's write lock.
            return
        check_earliest(now)


@transaction.atomic
def check_earliest(now: datetime) -> None:
    Pulse.objects.update_or_create(name=LOCK, defaults={"at": now})  # Workers take turns.
    if not (earliest := RatingCheck.objects.order_by("finished_at", "game").first()):
        return
    # Before the game is read, so that a ruling which commits meanwhile keeps its own check.
    RatingCheck.objects.filter(game=earliest.game_id).delete()
    _rate(Game.objects.select_related("result").get(pk=earliest.game_id), earliest.finished_at)


def _rate(game: Game, finished_at: datetime) -> None:
    players = [side.spokesperson_id for side in game.sides if side.spokesperson_id]
    is_earlier = Q(finished_at__lt=finished_at) | Q(game__lt=game.pk)
    is_later = Q(finished_at__gt=finished_at) | Q(game__gt=game.pk)
    earlier = Rating.objects.filter(is_earlier, finished_at__lte=finished_at)
    later = Rating.objects.filter(is_later, finished_at__gte=finished_at)
    before = [earlier.filter(player=player).last() for player in players]

    due = []
    if game.outcome and game.outcome.verdict in formula.RANKS:
        lately = earlier.filter(finished_at__gt=finished_at - formula.REPEATS_WITHIN)
        repeats = lately.filter(player=players[0], game__ratings__player=players[1]).count()
        first, second = (Skill(old.mean, old.doubt) if old else formula.NEWCOMER for old in before)
        after = formula.after_game(first, second, game.outcome.verdict, repeats=repeats)
        due = [
            (player, *skill, old.games + 1 if old else 1)
            for player, old, skill in zip(players, before, after, strict=True)
        ]
    if set(due) == set(game.ratings.values_list("player", "mean", "doubt", "games")):
        return

    game.ratings.all().delete()
    following = {player: later.filter(player=player).first() for player in players}
    for old in before:
        if old and not following[old.player_id]:
            Rating.objects.filter(pk=old.pk).update(is_current=not due)
    Rating.objects.bulk_create(
        Rating(
            player_id=player,
            game=game,
            finished_at=finished_at,
            mean=mean,
            doubt=doubt,
            games=games,
            is_current=not following[player],
        )
        for player, mean, doubt, games in due
    )
    RatingCheck.objects.bulk_create(
        RatingCheck(game_id=each.game_id, finished_at=each.finished_at)
        for each in following.values()
        if each
    )
