"""Who is reading a league's page, so that their own team or school is easy to find."""

from collections.abc import Collection
from dataclasses import dataclass

from django.http import HttpRequest

from accounts.models import User
from leagues.tables.results import Results
from leagues.tables.stored import Contestant

# With no more teams than this, the eye finds one sooner than a search would.
FEW_TEAMS = 24
LONGEST_SEARCH = 80


@dataclass(frozen=True)
class Finder:
    text: str  # What was searched for.
    found: set[int]  # Every team, if nothing was.
    schools: list[str]
    own_schools: list[str]
    longest: int = LONGEST_SEARCH


@dataclass(frozen=True)
class Reader:
    request: HttpRequest
    organisations: Collection[int] | None = None  # None by the public link, which knows nobody.

    def team(self, results: Results) -> Contestant | None:
        user = self.request.user
        if self.organisations is None or not isinstance(user, User):
            return None
        # Not `first()`, for which PostgreSQL may walk every league's entries in order.
        entered = results.league.entries.of(user).values_list("pk", flat=True)
        return results.teams.get(min(entered, default=0))

    def finder(self, results: Results, mine: Contestant | None) -> Finder | None:
        """None where there are few teams and no search. A whole name finds only its owner."""
        teams = results.teams.values()
        text = " ".join(self.request.GET.get("find", "")[:LONGEST_SEARCH].split())
        if len(teams) <= FEW_TEAMS and not text:
            return None
        sought = text.casefold()
        names = {team.id: (team.name.casefold(), team.school.casefold()) for team in teams}
        whole = {pk for pk, pair in names.items() if sought and sought in pair}
        own = {mine.school_id} if mine else self.organisations or ()
        schools = {team.school_id: team.school for team in teams if team.school}
        return Finder(
            text,
            whole or {pk for pk, pair in names.items() if any(sought in name for name in pair)},
            schools=sorted(schools.values()),
            own_schools=sorted(name for pk, name in schools.items() if pk in own),
        )
