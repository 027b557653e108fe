"""Streaks in the daily puzzle: one player has today's still to do, and another has done it."""

from datetime import datetime, timedelta
from random import Random

from django.urls import reverse

from accounts.models import User
from games.practice.trial import SPACE
from games.solver import Level
from ops.demo.people import Person
from puzzles.daily.players import games_of
from puzzles.daily.services import make_guess
from puzzles.daily.standing import standing_of


def add_to(people: list[Person], now: datetime) -> None:
    maya, theo, *_ = people
    random = Random(3)
    for person, days_ago in ((maya, (3, 2, 1)), (theo, (1, 0))):
        for days in days_ago:
            crack(person.user, random, now - timedelta(days=days))
    maya.pages["Today's puzzle, with her streak"] = reverse("puzzles:daily")
    theo.pages["Today's puzzle, cracked"] = reverse("puzzles:daily")


def crack(player: User, random: Random, now: datetime) -> None:
    from games.solver.players import choose_guess  # Loads numpy.

    while not (standing := standing_of(list(games_of(player)), player.zone, now)).next_at:
        history = standing.game.history if standing.game else []
        text = choose_guess(SPACE, Level.MEDIUM, history, random)
        make_guess(
            player=player, zone=player.zone, step=standing.step, text=text, confirmed=text, now=now
        )
