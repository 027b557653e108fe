"""Three regulars of Play someone, with just enough games for the leaderboard."""

from datetime import datetime, timedelta
from itertools import combinations

from django.urls import reverse

from accounts.models import User
from games.models import Game
from games.rules import Options
from games.services import moves
from games.services.starting import Entrant, start_game
from lobby.models import OpenGame
from lobby.open_play.marking import mark
from ops.demo.people import Person, sign_up

WEEK = timedelta(weeks=1)
FIRST_WON = "yyy nyy yyn ynn yyy".replace(" ", "")


def build(now: datetime) -> list[Person]:
    start = now - (len(FIRST_WON) + 1) * WEEK
    people = [sign_up(name, "plays rated games", start) for name in ("rosa", "idris", "mei")]
    pairs = [*combinations([person.user for person in people], 2)] * 5
    for week, ((first, second), won) in enumerate(zip(pairs, FIRST_WON, strict=True)):
        game = rated_game(first, second, start + week * WEEK)
        moves.resign(game_id=game.pk, player=second if won == "y" else first, now=game.started_at)
    rosa = people[0]
    rosa.pages = {
        "Her rating, with its chart": reverse("lobby:record"),
        "The leaderboard": reverse("lobby:leaderboard"),
    }
    return [rosa]


def rated_game(first: User, second: User, now: datetime) -> Game:
    game = start_game(
        options=Options(),
        first=Entrant([first], secret="4271"),
        second=Entrant([second], secret="9053"),
        now=now,
        origin=OpenGame.ORIGIN,
    )
    mark(game)
    return game
