"""Where matches, teams and leagues reach up. Others add their functions at start-up."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from random import Random

from django.db.models import QuerySet

from accounts.models import User
from games.models import Organisation
from leagues.models import League, Match


@dataclass(frozen=True)
class School:
    """All that a league knows of a school."""

    organisation_id: int
    calendar_id: int
    name: str
    blocked_words: list[str]
    leagues_path: str

    def teams_path(self, league_id: str) -> str:
        """Where its teachers make their teams."""
        return f"{self.leagues_path}{league_id}/"


# (match, now, in_private), after any result in it, with its summary saved and its lock held.
# It is private if a side has only moved on at its own pace, which no page may be told of.
match_changed: list[Callable[[Match, datetime, bool], None]] = []

# (one, other) -> whether either has blocked the other.
are_blocked: list[Callable[[User, User], bool]] = []

# (person, whoever has named them) -> whether the name may be all that they know of each other.
is_a_stranger_to: list[Callable[[User, User], bool]] = []

# (organisations) -> those that are schools.
schools: list[Callable[[QuerySet[Organisation]], list[School]]] = []

# (the id of a school's organisation) -> its current pupils.
pupils: list[Callable[[int], list[User]]] = []

# (the id of a school's organisation, team names) -> a pupil's name that is in any of them.
pupil_named_in: list[Callable[[int, list[str]], str | None]] = []

# (league, random) -> names for a team that need no checking, and that none in the league has.
ready_made_names: list[Callable[[League, Random], Iterator[str]]] = []

# (league), with its lock held, once one of its organisers has gone.
organiser_left: list[Callable[[League], None]] = []

# (the old season, the new draft, who started it, now), with both locked.
season_followed: list[Callable[[League, League, User, datetime], None]] = []
