"""Guessing and giving up."""

from datetime import date, datetime
from random import SystemRandom
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_variables

from accounts.models import User
from core import limits
from core.errors import Refused, Stale
from core.limits import DAY, Limit, TooManyTries
from games.practice.trial import SPACE, read_guess
from puzzles.daily.days import day_in
from puzzles.daily.players import VISITORS_HISTORY, VISITORS_KEPT_FOR, Player, Visitor, games_of
from puzzles.daily.standing import Standing, standing_of
from puzzles.models import DailyGame, DailySecret

# Only a first guess makes a row, so only that is counted. A whole school may share an address.
FROM_A_NETWORK = Limit("visitors' daily games from a network", 2000, DAY)
# Each network has a share of its own, so that a flood from a few cannot shut out the rest.
OWN_SHARE = Limit("a network's own daily games", 100, DAY)
ON_THE_SITE = Limit("visitors' daily games", 50_000, DAY)


@transaction.atomic
@sensitive_variables()
def make_guess(
    *, player: Player, zone: ZoneInfo, step: str, text: str, confirmed: str = "", now: datetime
) -> DailyGame:
    standing = _take_step(player, zone, step, now)
    if standing.next_at:
        raise Refused(_("You have played today's puzzle. The next one is not out yet."))
    if not (game := standing.game):
        return _begin(player, zone, read_guess(text, [], confirmed), now)
    game.guesses.append(read_guess(text, game.guesses, confirmed))
    game.save(update_fields=["guesses"])
    return game


@transaction.atomic
def give_up(*, player: Player, zone: ZoneInfo, step: str, now: datetime) -> DailyGame:
    standing = _take_step(player, zone, step, now)
    if standing.next_at or not (game := standing.game):
        raise Refused(_("There is no puzzle to give up just now."))
    game.gave_up = True
    game.save(update_fields=["gave_up"])
    return game


def hold(player: Player) -> None:
    """Take a player's lock, in the caller's transaction. A visitor's is their rows."""
    if isinstance(player, Visitor):
        list(games_of(player).select_for_update(of=["self"]).values_list("pk"))
    elif not User.objects.select_for_update(no_key=True).filter(pk=player.pk, erased_at=None):
        raise Stale(_("This account has been deleted."))


def _take_step(player: Player, zone: ZoneInfo, step: str, now: datetime) -> Standing:
    hold(player)
    standing = standing_of(list(games_of(player)), zone, now)
    if step != standing.step:
        raise Stale(_("That page was out of date. Here is the puzzle as it is now."))
    return standing


def _begin(player: Player, zone: ZoneInfo, guess: str, now: datetime) -> DailyGame:
    day = day_in(zone, now)
    game = DailyGame(time_zone=zone.key, guesses=[guess])
    if isinstance(player, Visitor):
        _admit(player, day, now)
        game.visitor, game.kept_until = player.key, now + VISITORS_KEPT_FOR
    else:
        game.user = player
    # If two processes draw at once, the second reads what the first stored.
    drawn = {"code": SPACE.pick(SystemRandom())}
    game.secret = DailySecret.objects.get_or_create(day=day, defaults=drawn)[0]
    game.save()
    return game


def _admit(visitor: Visitor, day: date, now: datetime) -> None:
    network = FROM_A_NETWORK.on(visitor.network)
    try:
        if not limits.try_to_spend(network, OWN_SHARE.on(visitor.network), now=now):
            limits.spend(network, ON_THE_SITE.on(), now=now)
    except TooManyTries as refusal:
        text = _("Too many visitors have played today. You can still play if you sign in. %s")
        raise Refused(text % refusal.advice) from None
    games_of(visitor).filter(secret__lt=day - VISITORS_HISTORY).delete()
    games_of(visitor).update(kept_until=now + VISITORS_KEPT_FOR)
