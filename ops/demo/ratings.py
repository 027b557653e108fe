"""Three regulars of Play someone, with just enough games for the leaderboard."""

from datetime import datetime, timedelta
from itertools import combinations
from random import Random

from django.urls import reverse

from accounts.models import User
from games.models import Game, Venue
from games.rules import Options
from games.services.starting import Entrant, start_game
from lobby.models import OpenGame
from lobby.open_play.marking import mark
from ops.demo.people import Person, sign_up
from ops.demo.playing import Board

WEEK = timedelta(weeks=1)
ROUNDS = 5


def build(now: datetime) -> list[Person]:
    start = now - (3 * ROUNDS + 1) * WEEK
    people = [sign_up(name, "plays rated games", start) for name in ("rosa", "idris", "mei")]
    pairs = [*combinations([person.user for person in people], 2)] * ROUNDS
    for week, (first, second) in enumerate(pairs):
        game = rated_game(first, second, start + week * WEEK)
        Board(game.pk, game.started_at).play_out(Random(week))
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
        venue=Venue(presets_only=True),
        origin=OpenGame.ORIGIN,
    )
    mark(game)
    return game
