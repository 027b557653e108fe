"""Challenges between teams. A captain makes one, and the other team's captain answers it."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from leagues.models import Team
from leagues.models.teams import FEWEST_MEMBERS, name_key
from lobby.models import Challenge


def captained_by(user: User) -> QuerySet[Team]:
    return Team.objects.independent().filter(captain=user).order_by("name")


def find_team(name: str) -> Team:
    if team := Team.objects.independent().filter(name_key=name_key(name)).first():
        return team
    raise Refused(_("No team here is called %(name)s. Check the spelling.") % {"name": name})


def check_captain(team: Team, user: User) -> None:
    if not captained_by(user).filter(pk=team.pk).exists():
        raise Refused(_("Only a team's captain can make or accept its challenges."))


def check_can_meet(team: Team, other: Team | None) -> None:
    """With no other team yet, only that this one can play."""
    if team == other:
        raise Refused(_("That is your own team! Name another, or leave the box empty for a link."))
    for each in filter(None, (team, other)):
        if each.managed_by or len(each.players) < FEWEST_MEMBERS:
            raise Refused(_("%(team)s needs two players before it can play.") % {"team": each})
    if other and (in_both := [player for player in team.players if player in other.players]):
        message = _("Nobody can play on both sides, and these are in both teams: %(names)s.")
        raise Refused(message % {"names": ", ".join(map(str, in_both))})


def check_not_waiting(team: Team, other: Team, now: datetime) -> None:
    if Challenge.objects.open(now).filter(team=team, invited_team=other).exists():
        message = _("You have already challenged %(name)s. Wait for an answer, or cancel that one.")
        raise Refused(message % {"name": other})


def lock_for_match(challenge: Challenge, player: User, team: Team | None) -> tuple[Team, Team]:
    """The challenging team and the accepting one, held as they are until the match has begun."""
    team = challenge.invited_team or team
    if not (team and challenge.team_id):
        raise Refused(_("Choose the team that accepts this challenge."))
    locked = Team.objects.lock_all([challenge.team_id, team.pk])
    check_captain(team, player)
    check_can_meet(locked[challenge.team_id], locked[team.pk])
    return locked[challenge.team_id], locked[team.pk]
