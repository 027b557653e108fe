"""Changing who is on a side while its game is live."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from games.models import Member, Side
from games.services.pages import refresh_pages, refresh_pages_of


def add_player(side: Side, player: User) -> None:
    member = next((member for member in side.game.members if member.user_id == player.pk), None)
    if member and member.side_id != side.pk:
        raise Refused(_("Nobody can play on both sides of a game."))
    if member:
        member.left_at = None
        member.save(update_fields=["left_at"])
    else:
        side.game.members.append(Member.objects.create(game=side.game, side=side, user=player))
        # The other team's match page lists this one, except between children.
        if not side.game.presets_only:
            refresh_pages(side.opponent)
    _fill_spokesperson(side)


def remove_player(side: Side, player: User, now: datetime) -> None:
    for member in side.game.members:
        if (member.side_id, member.user_id) == (side.pk, player.pk) and not member.left_at:
            member.left_at = now
            member.save(update_fields=["left_at"])
            refresh_pages_of(member)
    _fill_spokesperson(side)


def name_spokesperson(side: Side, player: User) -> None:
    if player not in side.players:
        raise Refused(_("The spokesperson must be one of the team's players in this game."))
    side.spokesperson = player
    _fill_spokesperson(side)


def _fill_spokesperson(side: Side) -> None:
    players = side.players
    if side.spokesperson_id not in {player.pk for player in players}:
        side.spokesperson = players[0] if players else None
    side.save(update_fields=["spokesperson"])
    refresh_pages(side)
