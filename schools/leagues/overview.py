"""How far each invited school has got, for the organisers, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from leagues.models import League
from leagues.models.teams import FEWEST_MEMBERS
from leagues.setup.entering import is_forming
from notifications.availability import sends_mail
from schools.leagues import invitation_mail
from schools.leagues.members import schools_of, teachers_with_mail
from schools.models import LeagueInvitation, LeagueSchool, School


@dataclass(frozen=True)
class Entered:
    school: School
    invitation: LeagueInvitation | None
    teams: int
    short_of_players: int
    waiting: int  # For a place in a season that has begun.
    is_ready: bool
    gets_mail: bool


@dataclass(frozen=True)
class Unanswered:
    invitation: LeagueInvitation
    is_open: bool
    has_bounced: bool
    can_be_mailed: bool

    @property
    def is_unsent(self) -> bool:
        """A link that was stopped needs a new letter too."""
        is_stopped = self.invitation.state == LeagueInvitation.State.STOPPED
        return self.can_be_mailed and (is_stopped or (self.is_open and not self.invitation.sent_at))


@dataclass(frozen=True)
class Overview:
    entered: list[Entered]
    unanswered: list[Unanswered]

    @property
    def teams(self) -> int:
        return sum(each.teams for each in self.entered)

    @property
    def ready(self) -> int:
        return sum(each.is_ready for each in self.entered)

    @property
    def unsent(self) -> list[LeagueInvitation]:
        return [each.invitation for each in self.unanswered if each.is_unsent]


def is_ready(said_so: bool, team_sizes: Collection[int]) -> bool:
    """A school that said so stops being ready if a pupil's leaving makes a team too small."""
    return said_so and min(team_sizes, default=0) >= FEWEST_MEMBERS


def overview_of(league: League, now: datetime) -> Overview:
    invitations = list(league.invitations.select_related("school"))
    schools = list(schools_of(league))
    teachers = teachers_with_mail([*schools, *(each.school for each in invitations if each.school)])
    accepted = {each.school: each for each in invitations if each.state == each.State.ACCEPTED}
    ready = LeagueSchool.objects.filter(league=league, said_ready=True)
    said_so = set(ready.values_list("school", flat=True))
    sizes: dict[int | None, list[int]] = defaultdict(list)
    waiting: dict[int | None, int] = defaultdict(int)
    for entry in league.entries.active().with_players():
        sizes[entry.school_id].append(len(entry.players))
        waiting[entry.school_id] += league.is_running and is_forming(league, entry)
    entered = [
        Entered(
            school=school,
            invitation=accepted.get(school),
            teams=len(theirs := sizes[school.organisation_id]),
            short_of_players=sum(size < FEWEST_MEMBERS for size in theirs),
            waiting=waiting[school.organisation_id],
            is_ready=is_ready(school.pk in said_so, theirs),
            gets_mail=bool(teachers[school]),
        )
        for school in schools
    ]
    bounced = invitation_mail.bounced(invitations)
    unanswered = [
        Unanswered(
            invitation=each,
            is_open=each.is_open(now),
            has_bounced=each in bounced,
            can_be_mailed=bool(teachers[each.school] if each.school else each.email)
            and sends_mail(),
        )
        for each in invitations
        if each.state != each.State.ACCEPTED
    ]
    unanswered.sort(key=lambda each: (not each.has_bounced, each.invitation.label.casefold()))
    return Overview(entered, unanswered)
