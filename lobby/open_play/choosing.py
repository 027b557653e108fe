from collections.abc import Sequence

from accounts.models import User
from lobby.models import Challenge


def choose(player: User, fitting: Sequence[Challenge]) -> Challenge:
    """Which to take, of one or more that all fit. Whoever has waited longest comes first."""
    return min(fitting, key=lambda challenge: challenge.created_at)
