from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import names_seen_by
from games.models import Game, Side


def side_names(game: Game, viewer: User | None) -> list[str]:
    """What this viewer may call each side, by seat. With no viewer, no real name is used."""
    lone_sides = {side.pk for side in game.sides if not side.is_team}
    lone_players = {
        member.side_id: member.user for member in game.members if member.side_id in lone_sides
    }
    names = names_seen_by(viewer, list(lone_players.values()))
    return [
        names[lone_players[side.pk].pk] if side.pk in lone_players else impersonal_name(side)
        for side in game.sides
    ]


def impersonal_name(side: Side) -> str:
    return side.team_name or _("The computer")
