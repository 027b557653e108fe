"""People who came without a friend: a game through Play someone, a wait, and a league for all."""

from datetime import datetime, timedelta
from random import Random

from django.urls import reverse

from games.models import Game
from leagues.models import League
from leagues.season.league_settings import set_listed
from leagues.setup import drafts, entering
from lobby.models import Remark
from lobby.open_play import pairing, remarks
from lobby.open_play.paces import Pace
from ops.demo.people import Person, sign_up
from ops.demo.playing import Board

DAY = timedelta(days=1)


def build(now: datetime) -> list[Person]:
    noor = sign_up("noor", "came without a friend, and uses Play someone", now - 9 * DAY)
    organiser = sign_up("sven", "is setting up a league that anyone may enter", now - 9 * DAY)
    sven = organiser.user

    pairing.seek(player=sven, pace=Pace.DAYS, now=now - 4 * DAY)
    game = pairing.seek(player=noor.user, pace=Pace.DAYS, now=now - 3 * DAY)
    assert isinstance(game, Game)
    board = Board(game.pk, now - 3 * DAY, timedelta(hours=1))
    board.lock_secrets("2748", "6103")
    remarks.say(game_id=game.pk, player=noor.user, phrase=Remark.Phrase.GOOD_LUCK, now=board.now)
    board.play_out(Random(3))
    remarks.say(game_id=game.pk, player=sven, phrase=Remark.Phrase.GOOD_GAME, now=board.now)
    pairing.seek(player=sven, pace=Pace.DAYS, now=now - DAY)

    league = drafts.create_league(name="Open ladder", kind=League.Kind.PLAYERS, by=sven, now=now)
    set_listed(league=league, on=True, by=sven, now=now)
    league.refresh_from_db()
    entering.enter_alone(league=league, player=sven)

    noor.pages = {"Who is waiting": reverse("lobby:play"), "Set phrases after a game": board.path}
    organiser.pages = {"His league": reverse("leagues:entries", args=[league.pk])}
    return [noor, organiser]
