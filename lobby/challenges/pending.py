"""The challenges on a player's home page."""

from datetime import datetime

from accounts.models import User
from core import sql
from lobby.models import Challenge

# Most players have none, which this finds out by index. It may find too many, never too few.
CANDIDATES = """
    SELECT id FROM lobby_challenge
    WHERE id IN (
        SELECT id FROM lobby_challenge
        WHERE challenger_id = %(user)s OR invitee_id = %(user)s OR email = %(address)s
        UNION ALL
        SELECT challenge.id FROM leagues_team team
        JOIN lobby_challenge challenge
            ON challenge.team_id = team.id OR challenge.invited_team_id = team.id
        WHERE team.captain_id = %(user)s
    )
    AND CASE state WHEN 'open' THEN expires_at WHEN 'declined' THEN shown_until END > %(now)s
    AND NOT (is_listed AND turn_minutes IS NOT NULL)
"""


def pending_challenges(user: User, now: datetime) -> list[Challenge]:
    """Open ones that they sent or were sent, and their own that were lately declined.

    Not a wait for right now, which lasts only while its own page is open.
    """
    if user.is_pupil:  # Theirs have a card of their own.
        return []
    rows = sql.select(CANDIDATES, user=user.pk, address=user.email or None, now=now)
    if not rows:
        return []
    candidates = Challenge.objects.filter(pk__in=[row["id"] for row in rows])
    theirs = candidates.sent_by(user) | candidates.open(now).sent_to(user)
    return list(theirs.with_parties().order_by("-pk"))
