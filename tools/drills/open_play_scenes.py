"""Play someone: waiting, with the computer meanwhile; a board that awaits the other; shut out."""

from datetime import datetime, timedelta

from django.urls import reverse

from games.services import moves
from lobby.models import Challenge
from lobby.open_play import meanwhile, pairing
from lobby.open_play.paces import Pace
from ops.demo.people import sign_up
from tools.drills.crawl import Visitor


def strangers(now: datetime) -> list[Visitor]:
    early, late, waiter, unconfirmed = (
        sign_up(name, "", now).user for name in ("edda", "lars", "wanda", "ulf")
    )
    unconfirmed.email_verified = False
    unconfirmed.save(update_fields=["email_verified"])

    pairing.seek(player=late, pace=Pace.NOW, now=now)
    game = pairing.seek(player=early, pace=Pace.NOW, now=now)
    moves.say_ready(game_id=str(game.pk), player=early, now=now)

    wait = pairing.seek(player=waiter, pace=Pace.NOW, now=now)
    # The crawl holds no stream open, and takes longer than a press lasts.
    Challenge.objects.filter(pk=wait.pk).update(expires_at=now + timedelta(days=1))
    practice = meanwhile.play_the_computer(player=waiter, now=now)
    return [
        Visitor("waiter", waiter, [wait.get_absolute_url(), practice.get_absolute_url()]),
        Visitor("stood-up", early, [game.get_absolute_url(), reverse("lobby:play")]),
        Visitor("unconfirmed", unconfirmed, [reverse("lobby:play")]),
    ]
