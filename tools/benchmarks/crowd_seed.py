"""Signs in a benchmark's accounts and starts their games, then prints what their browsers hold.

`python -m tools.benchmarks.crowd_seed PLAYERS`: that many are paired off, and the rest sit at home.
"""

# ruff: noqa: E402 (Django must be set up before models are imported.)
import json
import sys
from datetime import datetime, timedelta
from random import Random

import django

django.setup()

from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts import idle
from accounts.models import User
from accounts.sessions import SessionStore
from accounts.topics import affairs_of
from core.live.watches import Ticket
from games import rules
from games.services.moves import record_turn
from games.services.starting import Entrant, start_game
from lobby.challenges.starting import ORIGIN
from notifications.models import OutgoingMail
from tools.benchmarks.workload import MISSES, SECRETS

MOST_TURNS_PLAYED = 10
_random = Random(0)


def sign_in(user: User, now: datetime) -> str:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    idle.begin(session, now - timedelta(seconds=_random.uniform(0, 60)))
    session.create()
    return str(session.session_key)


def home_ticket(user: User) -> str:
    request = HttpRequest()
    request.user = user
    return Ticket(affairs_of(user.pk)).signed_for(request)


def half_played_game(pair: list[User], now: datetime) -> str:
    first, second = (
        Entrant([player], secret=secret) for player, secret in zip(pair, SECRETS, strict=True)
    )
    game = start_game(options=rules.Options(), first=first, second=second, now=now, origin=ORIGIN)
    for index, code in enumerate(_random.sample(MISSES, _random.randint(0, MOST_TURNS_PLAYED))):
        side = game.sides[index % 2]
        record_turn(side, rules.take_turn(game.position(), side.place, code), None, now)
    return game.get_absolute_url()


@transaction.atomic
def seed(players: int) -> dict[str, list[str]]:
    users, now = list(User.objects.order_by("pk")), timezone.now()
    games = [half_played_game(users[n : n + 2], now) for n in range(0, players, 2)]
    OutgoingMail.objects.all().delete()  # It would all fall due at one moment.
    return {
        "games": games,
        "sessions": [sign_in(user, now) for user in users],
        "home_tickets": [home_ticket(user) for user in users[players:]],
    }


if __name__ == "__main__":
    json.dump(seed(int(sys.argv[1])), sys.stdout)
