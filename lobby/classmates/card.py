"""The card on a pupil's home page."""

from datetime import datetime

from accounts.home_cards import Card
from accounts.models import User
from lobby.classmates import services
from lobby.models import Challenge
from schools.models import Pupil
from schools.names import labels_of


def card(user: User, now: datetime) -> Card | None:
    pupil = Pupil.objects.filter(pk=user.pk, school_class__pupils_may_challenge=True).first()
    if not pupil:
        return None
    offers = services.offers_of(pupil).filter(expires_at__gt=now)
    declined = offers.filter(state=Challenge.State.DECLINED, challenger=user)
    shown = list((offers.open(now) | declined).order_by("pk"))
    names = labels_of(list(services.classmates_of(pupil))) if shown else {}
    received = [(each, names[each.challenger_id]) for each in shown if each.challenger_id in names]
    sent = [(each, names[each.invitee_id]) for each in shown if each.invitee_id in names]
    return Card(
        "lobby/classmates/card.html",
        {"received": received, "sent": sent},
        is_waiting=bool(received),
        until=min((each.expires_at for each in shown), default=None),
    )
