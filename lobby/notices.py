"""What few people's home pages show: invitations, and cases to rule on."""

from dataclasses import dataclass, field
from datetime import datetime

from accounts.models import User
from core import sql
from disputes.models import Case
from disputes.referees import is_referee
from leagues.models import TeamInvitation
from schools.leagues.guest_schools import waiting_for
from schools.models import Invitation, LeagueInvitation
from schools.staff.invitations import invitations_to
from schools.staff.mail import INVITED

# Most players have none, which this finds out in one go. It may find too many, never too few.
KINDS_TO_LOOK_FOR = f"""
    SELECT 'team' AS kind FROM leagues_teaminvitation WHERE user_id = %(user)s AND is_open
    UNION ALL SELECT 'league' FROM schools_leagueinvitation
        WHERE email = %(address)s AND state = 'open'
    UNION ALL SELECT 'teaching' FROM schools_invitation invitation
        WHERE expires_at > %(now)s AND %(address)s = (
            SELECT LOWER("to") FROM notifications_outgoingmail
            WHERE key = '{INVITED}:' || invitation.id
        )
    UNION ALL SELECT 'staff' FROM games_organisation_staff WHERE user_id = %(user)s
    UNION ALL SELECT 'permission' FROM accounts_user_groups WHERE user_id = %(user)s
    UNION ALL SELECT 'permission' FROM accounts_user_user_permissions WHERE user_id = %(user)s
"""


@dataclass
class Notices:
    team_invitations: list[TeamInvitation] = field(default_factory=list)
    teaching_invitations: list[Invitation] = field(default_factory=list)
    league_invitations: list[LeagueInvitation] = field(default_factory=list)
    open_cases: int = 0
    has_past_cases: bool = False

    @property
    def are_waiting(self) -> bool:
        return bool(self.team_invitations or self.expiries or self.open_cases)

    @property
    def expiries(self) -> list[datetime]:
        to_teach = [each.expires_at for each in self.teaching_invitations]
        return to_teach + [each.expires_at for each in self.league_invitations]


def notices_for(user: User, now: datetime) -> Notices:
    rows = sql.select(KINDS_TO_LOOK_FOR, user=user.pk, address=user.email.lower() or None, now=now)
    kinds = {row["kind"] for row in rows}
    notices = Notices()
    if "team" in kinds:
        theirs = TeamInvitation.objects.filter(user=user, is_open=True)
        notices.team_invitations = list(theirs.select_related("team", "invited_by").order_by("-pk"))
    if "teaching" in kinds:
        notices.teaching_invitations = invitations_to(user, now)
    if kinds & {"league", "staff"}:  # A school can be invited by name.
        notices.league_invitations = waiting_for(user, now)
    if (user.is_superuser or kinds & {"staff", "permission"}) and is_referee(user):
        cases = Case.objects.heard_by(user)
        notices.open_cases = cases.open().count()
        notices.has_past_cases = not notices.open_cases and cases.exists()
    return notices
