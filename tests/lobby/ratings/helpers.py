from datetime import timedelta

from lobby.models import Rating, RatingCheck
from lobby.ratings import ledger
from ops.demo.ratings import rated_game
from tests.disputes.helpers import resign
from tests.games_played import MONDAY

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def win(winner, loser, now=MONDAY):
    return resign(rated_game(winner, loser, now), loser, now)


def settle():
    while RatingCheck.objects.exists():
        ledger.catch_up(MONDAY)


def rating_of(player):
    settle()
    return Rating.objects.filter(player=player, is_current=True).first()


def give_rating(player, mean, games, game):
    """For pages and pairing, which read only the present one."""
    fields = {"game": game, "finished_at": game.started_at, "doubt": 50, "is_current": True}
    Rating.objects.create(player=player, mean=mean, games=games, **fields)
