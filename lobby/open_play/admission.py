"""Who may meet strangers, and whom they may meet."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from accounts import contact_details
from accounts.models import User
from core.errors import Refused
from lobby.models import Block, Challenge
from lobby.models.challenges import ChallengeQuerySet
from lobby.open_play import switch
from lobby.open_play.abandoning import kept_out_until
from notifications.times import moment_in_words


def obstacle_for(player: User, now: datetime) -> str | None:
    if not switch.is_on():
        return _("This site does not pair up strangers. Challenge a friend instead.")
    if player.is_pupil:
        return _("School accounts play the games that their teacher starts.")
    if not player.email_verified:
        return _("To play someone new, first confirm your email address.")
    if contact_details.in_username(player.username):  # Chosen before such names were refused.
        return _(
            "Your username looks like a way to get in touch, so strangers may not see it. "
            "Ask the site's administrator to change it."
        )
    if until := kept_out_until([player.pk], now).get(player.pk):
        message = _(
            "In several recent games here you ran out of time, did not turn up or called the game "
            "off. That spoils it for the other player, so you can play here again from %(moment)s. "
            "You can still play friends and the computer."
        )
        return message % {"moment": moment_in_words(until)}
    return None


def insist_admitted(player: User, now: datetime) -> None:
    if obstacle := obstacle_for(player, now):
        raise Refused(obstacle)


def on_offer_to(player: User, now: datetime) -> ChallengeQuerySet:
    """Other people's listed challenges. Pass them through `without_the_kept_out`."""
    return (
        Challenge.objects.listed()
        .open(now)
        .filter(challenger__is_active=True, challenger__email_verified=True)
        .filter(~Exists(Block.objects.between(player, OuterRef("challenger"))))
        .exclude(challenger=player)
    )


def without_the_kept_out(challenges: Iterable[Challenge], now: datetime) -> list[Challenge]:
    challenges = list(challenges)
    kept_out = kept_out_until([each.challenger_id for each in challenges], now)
    return [each for each in challenges if each.challenger_id not in kept_out]
