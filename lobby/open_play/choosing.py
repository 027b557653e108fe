from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import User
from lobby.models import Challenge
from lobby.ratings.standings import present_ratings

# Waiting makes up for a gap in rating, so that nobody is passed over for ever.
WAIT_FOR_A_POINT = timedelta(minutes=15)


def choose(player: User, fitting: Sequence[Challenge]) -> Challenge:
    """Which to take, of one or more that all fit: one that is near in rating, or has waited."""
    ratings = present_ratings([player.pk, *(challenge.challenger_id for challenge in fitting)])

    def turn_of(challenge: Challenge) -> datetime:
        gap = abs(ratings[challenge.challenger_id] - ratings[player.pk])
        return challenge.created_at + gap * WAIT_FOR_A_POINT

    return min(fitting, key=turn_of)
