from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from leagues.models import TeamInvitation
from notifications import letters, outbox
from notifications.hooks import DigestItem
from notifications.models import OutgoingMail

INVITED = "team_invitation"


def send_invitation(invitation: TeamInvitation, now: datetime) -> None:
    key, payload = f"team-invitation:{invitation.pk}", {"invitation": invitation.pk}
    outbox.enqueue([outbox.Notice(INVITED, key, invitation.user, payload)], now=now)


def compose_invitation(mail: OutgoingMail, now: datetime) -> letters.Letter | None:
    """It leaves out the team's name, which is free text from someone who may be a stranger."""
    invitation = TeamInvitation.objects.filter(pk=mail.payload["invitation"], is_open=True).first()
    if not invitation:
        return None
    url = letters.absolute_url(invitation.team.get_absolute_url())
    subject = _("%(name)s invites you to a Bulls and Cows team") % {"name": invitation.invited_by}
    return letters.write("leagues/teams/mail/invitation", {"url": url}, subject=subject)


def digest_items(user: User, now: datetime) -> list[DigestItem]:
    invitations = TeamInvitation.objects.filter(user=user, is_open=True)
    return [
        DigestItem(
            title=_("%(name)s invites you to a team") % {"name": invitation.invited_by},
            detail=_("Join it, or say no."),
            path=invitation.team.get_absolute_url(),
            happened_at=invitation.created_at,
        )
        for invitation in invitations.select_related("team", "invited_by")
    ]
