"""Short ways to meet through Play someone."""

from lobby.open_play import pairing
from lobby.open_play.paces import Pace
from tests.games_played import MONDAY


def seek(player, pace=Pace.DAYS, now=MONDAY):
    return pairing.seek(player=player, pace=pace, now=now)


def meet(waiter, taker, pace=Pace.DAYS, now=MONDAY):
    seek(waiter, pace, now)
    return seek(taker, pace, now)
