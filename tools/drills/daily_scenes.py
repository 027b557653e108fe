"""The daily puzzle's pages that no link leads to."""

from datetime import datetime, timedelta
from random import Random

from ops.demo.daily import crack
from ops.demo.people import sign_up
from puzzles.daily.players import games_of
from puzzles.daily.services import make_guess
from puzzles.daily.standing import standing_of
from puzzles.models import DailySecret
from tools.drills.crawl import Visitor


def late_finisher(now: datetime) -> Visitor:
    """They cracked yesterday's, and have begun today's."""
    player = sign_up("dara", "", now).user
    crack(player, Random(1), now - timedelta(days=1))
    yesterdays = games_of(player).get()
    step = standing_of([yesterdays], player.zone, now).step
    miss = "5678" if DailySecret.objects.latest("day").code == "1234" else "1234"
    make_guess(player=player, zone=player.zone, step=step, text=miss, confirmed="", now=now)
    return Visitor("late-finisher", player, [yesterdays.get_absolute_url()])
