"""What a player last offered, which their next challenge form starts from."""

from accounts.models import User
from core import sql
from lobby.models import Challenge

LAST_MADE = """
    SELECT * FROM lobby_challenge WHERE challenger_id = %(user)s AND NOT is_listed
    ORDER BY id DESC LIMIT 1
"""


def last_challenge_by(user: User) -> Challenge | None:
    """To a friend or a team. Play someone has rules of its own."""
    return next(iter(sql.instances(Challenge, LAST_MADE, user=user.pk)), None)
