"""What a player last offered, which their next challenge form starts from."""

from accounts.models import User
from core import sql
from lobby.models import Challenge

# Play someone has rules of its own, and a rematch's may have been the opponent's choice.
LAST_MADE = """
    SELECT * FROM lobby_challenge
    WHERE challenger_id = %(user)s AND (team_id IS NOT NULL) = %(for_a_team)s
        AND NOT is_listed AND rematch_of_id IS NULL
    ORDER BY id DESC LIMIT 1
"""


def last_challenge_by(user: User, *, for_a_team: bool) -> Challenge | None:
    return next(
        iter(sql.instances(Challenge, LAST_MADE, user=user.pk, for_a_team=for_a_team)), None
    )
