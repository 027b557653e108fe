"""Opens a league's first matchday, with five minutes a turn, and prints what its browsers hold.

`python -m tools.benchmarks.watching_seed`: every account plays in it.
"""

# ruff: noqa: E402 (Django must be set up before models are imported.)
import json
import sys
from datetime import timedelta

import django

django.setup()

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models import Game
from games.rules import Options
from games.services import moves
from leagues.models import League
from leagues.rules.formats import Format, Kind
from leagues.season import league_settings, opening
from leagues.setup import drafts, entering, planning
from tools.benchmarks.crowd_seed import sign_in
from tools.benchmarks.workload import SECRETS


@transaction.atomic
def seed() -> list[dict[str, object]]:
    users, now = list(User.objects.order_by("pk")), timezone.now()
    by, first_day = users[0], now.date() + timedelta(days=1)
    league = drafts.create_league(name="Finals", kind=League.Kind.PLAYERS, by=by, now=now)
    drafts.set_rules(league=league, options=Options(turn_minutes=5), game_count=3, cycles=1, by=by)
    for user in users:
        entering.enter_alone(league=league, player=user)
    dates = drafts.Dates(first_day, first_day + timedelta(weeks=10))
    drafts.set_dates(league=league, dates=dates, weekdays=range(7), by=by, now=now)
    planning.choose_format(league=league, chosen=Format(Kind.KNOCKOUT), by=by, now=now)
    planning.publish(league=league, by=by, now=now)
    league_settings.set_link(league=league, link="public", on=True, by=by, now=now)
    league.refresh_from_db()
    opening.open_matchday(matchday=league.matchdays.earliest("number"), by=by, now=now)

    games: list[dict[str, object]] = []
    for fixture in league.fixtures.open():
        game = Game.objects.get(match_entry__match__fixture=fixture)
        players = [side.players[0] for side in game.sides]
        for player in players:
            moves.say_ready(game_id=game.pk, player=player, now=now)
        for player, secret in zip(players, SECRETS, strict=True):
            moves.lock_secret(game_id=game.pk, player=player, text=secret, now=now)
        games.append(
            {
                "board": game.get_absolute_url(),
                "sessions": [sign_in(player, now) for player in players],
                "for_members": reverse("leagues:watch", args=[league.pk, fixture.pk]),
                "for_anyone": reverse(
                    "leagues:public_watch", args=[league.public_token, fixture.pk]
                ),
            }
        )
    return games


if __name__ == "__main__":
    json.dump(seed(), sys.stdout)
