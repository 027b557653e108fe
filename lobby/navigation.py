"""Which links the header offers a person, and which of them it keeps for the menu."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.roles import Role, roles_of


class Link(NamedTuple):
    route: str
    words: StrOrPromise


HOME = Link("lobby:home", _("Home"))
MY_GAMES = Link("lobby:home", _("My games"))
CHALLENGE = Link("lobby:challenge", _("Challenge"))
PRACTICE = Link("games:practice", _("Practice"))
DAILY = Link("puzzles:daily", _("Daily puzzle"))
TEAMS = Link("leagues:teams", _("Teams"))
LEAGUES = Link("leagues:leagues", _("Leagues"))
SCHOOL = Link("schools:mine", _("School"))
TEACH = Link("schools:create", _("Set up a class"))
RULES = Link("games:rules", _("How to play"))
CHECKER = Link("puzzles:check", _("Check a paper game"))
ADMIN = Link("admin:index", _("Admin"))
CARD = Link("schools:card", _("Login card"))


@dataclass(frozen=True)
class Navigation:
    """All that the links depend on, so that it can be a fragment's key."""

    is_signed_in: bool = False
    roles: frozenset[Role] = frozenset()
    is_admin: bool = False

    @classmethod
    def of(cls, request: HttpRequest) -> "Navigation":
        user = request.user
        if not user.is_authenticated:
            return cls()
        return cls(True, roles_of(request), user.is_staff)

    @property
    def is_pupil(self) -> bool:
        return Role.PUPIL in self.roles

    @property
    def teaches(self) -> bool:
        return Role.TEACHER in self.roles

    @property
    def runs_things(self) -> bool:
        return self.teaches or Role.ORGANISER in self.roles

    @property
    def home(self) -> Link:
        return HOME if self.runs_things else MY_GAMES

    def main_links(self) -> list[Link]:
        return [link for link, is_used in self._links().items() if is_used]

    def other_links(self) -> list[Link]:
        return [link for link, is_used in self._links().items() if not is_used]

    def _links(self) -> dict[Link, bool]:
        """Each that is open to them, and whether it is one that they use."""
        if not self.is_signed_in:
            return {DAILY: True, RULES: True, CARD: True, CHECKER: False}
        in_a_league = Role.IN_A_LEAGUE in self.roles
        if self.is_pupil:
            theirs = {LEAGUES: True} if in_a_league else {}
            return {
                MY_GAMES: True,
                **theirs,
                PRACTICE: True,
                DAILY: True,
                RULES: True,
                CHECKER: False,
            }
        return {
            self.home: True,
            **({SCHOOL: True} if self.teaches else {}),
            CHALLENGE: not self.teaches,
            PRACTICE: not self.runs_things,
            DAILY: not self.runs_things,
            TEAMS: Role.IN_A_TEAM in self.roles,
            LEAGUES: in_a_league or self.runs_things,
            **({} if self.teaches else {TEACH: False}),
            RULES: False,
            CHECKER: False,
            **({ADMIN: False} if self.is_admin else {}),
        }
