"""Where matches and teams reach up. Others add their functions at start-up."""

from collections.abc import Callable
from datetime import datetime

from accounts.models import User
from leagues.models import Match

# (match, now), after any result in it, with its summary saved and its latest game locked.
match_changed: list[Callable[[Match, datetime], None]] = []

# (one, other) -> whether either has blocked the other.
are_blocked: list[Callable[[User, User], bool]] = []
