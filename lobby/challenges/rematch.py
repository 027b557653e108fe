"""Offering a finished game's players another."""

from collections.abc import Iterator
from typing import Any

from django.utils import timezone

from accounts.models import User
from games.hooks import Part
from games.models import Game, Side
from lobby.challenges.services import ORIGIN
from lobby.models import Challenge, FirstMove


def side_for_rematch(game_id: str, player: User) -> Side | None:
    game = Game.objects.filter(pk=game_id).first() if game_id.isalpha() else None
    side = game.side_of(player) if game else None
    return side if side and _can_rematch(side) else None


def rematch_terms(side: Side) -> dict[str, Any]:
    """The same opponent, with the first move swapped."""
    return {
        "opponent": side.opponent.players[0].username,
        "first_move": FirstMove.YOU if side.seat == 0 else FirstMove.ME,
    }


def standing_offer(game: Game) -> Challenge | None:
    """A rematch that is waiting for an answer or has begun."""
    offers = Challenge.objects.filter(rematch_of=game)
    return (offers.open(timezone.now()) | offers.exclude(game=None)).order_by("pk").last()


def page_parts(side: Side, viewer: User) -> Iterator[Part]:
    if not _can_rematch(side):
        return
    offer = standing_offer(side.game)
    context = {
        "offer_url": offer and offer.get_absolute_url(),
        "is_mine": offer and offer.challenger_id == viewer.pk,
        "has_begun": offer and offer.game_id,
        "opponent": side.opponent.players[0].username,
    }
    yield Part("ending", "lobby/rematch.html", context)


def _can_rematch(side: Side) -> bool:
    game = side.game
    return (
        game.is_over
        and game.origin == ORIGIN
        and all(member.user.is_active for member in game.members)
    )
