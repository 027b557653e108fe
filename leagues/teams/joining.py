"""Getting into an independent team: by its link, or by an invitation."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.topics import affairs_of
from core.errors import Refused
from core.live.changes import announce
from leagues import hooks
from leagues.models import Team, TeamInvitation
from leagues.season import listing
from leagues.teams import mail, roster
from leagues.teams.services import lock_for_captain, lock_independent

INVITATIONS_A_DAY = 30
REFUSAL_SHOWN_FOR = timedelta(days=7)


@transaction.atomic
def invite(*, team: Team, captain: User, username: str, now: datetime) -> User:
    team = lock_for_captain(team, captain)
    player = _find(username)
    values = {"name": player}
    if player in team.players:
        raise Refused(_("%(name)s is in the team already.") % values)
    roster.check_size(team.name, len(team.players) + 1)
    if _is_unwelcome(team, player):
        raise Refused(_("%(name)s cannot be invited to this team.") % values)
    listing.insist_acquainted(player, captain)
    if team.invitations.filter(user=player, is_open=True).exists():
        raise Refused(_("You have invited %(name)s already. Wait for their answer.") % values)
    today = TeamInvitation.objects.filter(
        invited_by=captain, created_at__gt=now - timedelta(days=1)
    )
    if today.filter(team=team, user=player).exists():
        raise Refused(_("You invited %(name)s today. Send them the team's link instead.") % values)
    if today.count() >= INVITATIONS_A_DAY:
        raise Refused(_("That is a lot of invitations for one day. Send the team's link instead."))
    mail.send_invitation(
        team.invitations.create(user=player, invited_by=captain, created_at=now), now
    )
    announce(affairs_of(player.pk))
    return player


@transaction.atomic
def join(*, team: Team, player: User, now: datetime, token: str = "") -> None:
    """With the token from the team's link, or else an open invitation."""
    team = lock_independent(team)
    if player in team.players:
        return
    invitation = team.invitations.filter(user=player, is_open=True)
    if player.is_pupil or not (token == team.join_token or invitation.exists()):
        raise Refused(_("That invitation is no longer open. Ask the captain for a new one."))
    if _is_unwelcome(team, player):
        raise Refused(_("You cannot join, because you or someone in this team has set a block."))
    roster.add_member(team=team, player=player, now=now)
    invitation.close()


def decline(*, team: Team, player: User, now: datetime) -> None:
    team.invitations.filter(user=player, is_open=True).close(declined_at=now)


def lately_declined(team: Team, now: datetime) -> list[User]:
    """Those who said no this week, and have not been asked again or joined since."""
    latest = {each.user: each for each in team.invitations.select_related("user").order_by("pk")}
    players = team.players
    return [
        player
        for player, invitation in latest.items()
        if invitation.declined_at
        and invitation.declined_at > now - REFUSAL_SHOWN_FOR
        and player not in players
    ]


@transaction.atomic
def withdraw_invitation(*, team: Team, captain: User, player: User) -> None:
    lock_for_captain(team, captain).invitations.filter(user=player).close()


def _find(username: str) -> User:
    """A pupil reads as if there were no such name."""
    username = username.removeprefix("@")
    findable = User.objects.filter(is_pupil=False, is_active=True)
    if player := findable.filter(username__iexact=username).first():
        return player
    raise Refused(_("Nobody here is called %(name)s. Check the spelling.") % {"name": username})


def _is_unwelcome(team: Team, player: User) -> bool:
    """Teammates can write to each other, so a block with any of them counts."""
    return any(blocked(player, member) for member in team.players for blocked in hooks.are_blocked)
