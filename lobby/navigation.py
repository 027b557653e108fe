"""Which links the header offers a person, and which of them it keeps for the menu."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.roles import Role, roles_of
from lobby.open_play import switch
from notifications.availability import sends_mail


class Link(NamedTuple):
    route: str
    words: StrOrPromise


HOME = Link("lobby:home", _("Home"))
MY_GAMES = Link("lobby:home", _("My games"))
PLAY = Link("lobby:play", _("Play someone"))
CHALLENGE = Link("lobby:challenge", _("Challenge"))
PRACTICE = Link("games:practice", _("Practice"))
PUZZLES = Link("puzzles:index", _("Puzzles"))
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
    meets_strangers: bool = False

    @classmethod
    def of(cls, request: HttpRequest) -> "Navigation":
        user = request.user
        if not user.is_authenticated:
            return cls()
        # A newcomer is shown the way before confirming, unless no link can reach them.
        can_get_in = user.email_verified or sends_mail()
        meets_strangers = switch.is_on() and can_get_in and not user.is_pupil
        return cls(True, roles_of(request), user.is_staff, meets_strangers)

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
        """Those that they use."""
        if not self.is_signed_in:
            return [PUZZLES, DAILY, RULES, CARD]
        used = {self.home, SCHOOL} if self.runs_things else {self.home, PRACTICE, DAILY}
        if self.is_pupil:
            used.add(PUZZLES)
        if not self.teaches:
            used |= {PLAY, CHALLENGE}
        if self.runs_things or Role.IN_A_LEAGUE in self.roles:
            used.add(LEAGUES)
        if Role.IN_A_TEAM in self.roles:
            used.add(TEAMS)
        if not self.is_pupil and used & {TEAMS, LEAGUES}:  # The bar has room for only so many.
            used -= {PRACTICE, DAILY}
        return [link for link in self._open_to_them() if link in used]

    def other_links(self) -> list[Link]:
        return [link for link in self._open_to_them() if link not in self.main_links()]

    def _open_to_them(self) -> list[Link]:
        is_player = self.is_signed_in and not self.is_pupil
        links = {
            self.home: self.is_signed_in,
            SCHOOL: self.teaches,
            PLAY: self.meets_strangers,
            CHALLENGE: is_player,
            PRACTICE: self.is_signed_in,
            PUZZLES: True,
            DAILY: True,
            TEAMS: is_player,
            LEAGUES: is_player or Role.IN_A_LEAGUE in self.roles,
            TEACH: is_player and not self.teaches,
            RULES: True,
            CHECKER: True,
            ADMIN: self.is_admin,
        }
        return [link for link, is_open in links.items() if is_open]
