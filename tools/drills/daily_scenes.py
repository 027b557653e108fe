"""The daily puzzle's pages that no link leads to."""

from datetime import datetime, timedelta
from random import Random

from ops.demo.daily import crack
from ops.demo.people import sign_up
from puzzles.daily.players import games_of
from tools.drills.crawl import Visitor


def late_finisher(now: datetime) -> Visitor:
    player = sign_up("dara", "", now).user
    crack(player, Random(1), now - timedelta(days=1))
    return Visitor("late-finisher", player, [games_of(player).get().get_absolute_url()])
