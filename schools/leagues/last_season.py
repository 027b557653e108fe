"""A school's teams from the season before, for its own teachers to enter again."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from random import SystemRandom

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from leagues.models import Entry, League
from leagues.models.teams import FEWEST_MEMBERS
from leagues.setup import entering
from schools.leagues.squad import Squad, editing
from schools.leagues.team_names import pupil_named_in, ready_made
from schools.models import LeagueSchool, Pupil, School


@dataclass(frozen=True)
class OldTeam:
    entry: Entry
    pupils: list[Pupil]  # Still at the school, and in no team yet.
    missing: int

    @property
    def is_big_enough(self) -> bool:
        return len(self.pupils) >= FEWEST_MEMBERS


def on_offer(squad: Squad) -> list[OldTeam]:
    if not squad.league.follows_id:
        return []
    before = Entry.objects.filter(league=squad.league.follows_id)
    teams = []
    for entry in before.active().filter(school=squad.school.organisation_id).with_players():
        if free := [pupil for pupil in squad.members(entry) if pupil.pk not in squad.entry_of]:
            teams.append(OldTeam(entry, free, len(entry.players) - len(free)))
    entered = {str(entry).casefold() for entry in squad.entries}
    return [team for team in teams if str(team.entry).casefold() not in entered]


def enter_again(
    *, league: League, school: School, entry_ids: Collection[int], by: User, now: datetime
) -> dict[str, str]:
    """Confirming says that the school is ready. Returns the new name of any that needed one."""
    with editing(league, school, by) as squad:
        if not entry_ids:
            raise Refused(_("Tick at least one team."))
        chosen = [team for team in on_offer(squad) if team.entry.pk in entry_ids]
        if len(chosen) != len(set(entry_ids)):
            raise Stale(_("The teams changed while this page was open. Check them again."))
        taken = entering.names_taken(squad.league)
        wanted = {str(team.entry) for team in chosen}
        spare = (name for name in ready_made(squad.league, SystemRandom()) if name not in wanted)
        renamed = {
            name: next(spare)
            for name in sorted(wanted)
            if name.casefold() in taken or pupil_named_in(school.organisation_id, [name])
        }
        lineups = [
            entering.Lineup(
                renamed.get(str(team.entry), str(team.entry)),
                [pupil.user for pupil in team.pupils],
                _lesson(squad, team),
            )
            for team in chosen
        ]
        entering.add_teams(squad.league, lineups, now, school=school.organisation_id)
        LeagueSchool.objects.update_or_create(
            league=league, school=school, defaults={"said_ready": True}
        )
        return renamed


def _lesson(squad: Squad, team: OldTeam) -> str:
    """Classes share a lesson as before only within one school year, which has one timetable."""
    ended = squad.school.past_years.filter(ended_at__gt=team.entry.league.created_at)
    if team.entry.lesson.rpartition(":")[2].isalpha() and not ended.exists():
        return team.entry.lesson
    return squad.lesson_of(team.pupils)
