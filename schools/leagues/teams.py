"""Making a school's teams, and changing them until they have fixtures."""

from collections.abc import Collection, Mapping
from datetime import datetime
from random import SystemRandom

from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from leagues.models import Entry, League, Team
from leagues.models.teams import FEWEST_MEMBERS, MOST_MEMBERS
from leagues.rules.dividing import deal, team_count
from leagues.season.team_names import refuse_pupils_names
from leagues.setup import entering
from leagues.setup.plan import never_meet
from leagues.teams import roster
from leagues.teams.names import checked_name
from schools.leagues.overview import is_ready
from schools.leagues.squad import Squad, editing
from schools.leagues.team_names import ready_made
from schools.models import LeagueSchool, Pupil, School


def make_teams(
    *,
    league: League,
    school: School,
    classes: Collection[int],
    size: int,
    by: User,
    now: datetime,
    lessons: Mapping[int, str] | None = None,
) -> int:
    """Deal each class's pupils who have no team into even teams. Returns how many were made."""
    with editing(league, school, by) as squad:
        names = ready_made(squad.league, SystemRandom())
        lineups = []
        for class_id in classes:
            pupils = squad.unplaced(class_id)
            players, lesson = [pupil.user for pupil in pupils], squad.lesson_of(pupils)
            SystemRandom().shuffle(players)
            count = team_count(len(players), size=size, fewest=FEWEST_MEMBERS, most=MOST_MEMBERS)
            lineups += [entering.Lineup(next(names), team, lesson) for team in deal(players, count)]
        entering.add_teams(squad.league, lineups, now, school=school.organisation_id)
        if lessons:
            set_lessons(league=league, school=school, lessons=lessons, by=by)
        return len(lineups)


def save_team(
    *,
    league: League,
    school: School,
    by: User,
    now: datetime,
    entry_id: int | None = None,
    name: str = "",
    joining: Mapping[int, int | None],
    leaving: Collection[int] = (),
) -> Entry:
    """Enter a team, or change one. With no name it keeps its own, or gets a ready-made one.

    `joining` gives each pupil with the entry that the teacher saw them in, so that nobody is taken
    unawares from a colleague's new team. A team that is left empty goes.
    """
    with editing(league, school, by) as squad:
        entry = _forming(squad, entry_id) if entry_id else None
        members = squad.members(entry) if entry else []
        arrivals = [
            _free_to_move(squad, pk, seen_in)
            for pk, seen_in in joining.items()
            if squad.pupils.get(pk) not in members
        ]
        pupils = [each for each in members if each.pk not in leaving] + arrivals
        if not FEWEST_MEMBERS <= len(pupils) <= MOST_MEMBERS:
            message = _("A team has %(fewest)s to %(most)s pupils. You have ticked %(n)s.")
            sizes = {"fewest": FEWEST_MEMBERS, "most": MOST_MEMBERS, "n": len(pupils)}
            raise Refused(message % sizes)
        if name:
            refuse_pupils_names(school.organisation_id, [checked_name(name)])
            name = entering.free_name(squad.league, name, besides=entry)
        Team.objects.filter(entry__in=squad.forming).hold()
        for pupil in [*arrivals, *(each for each in members if each not in pupils)]:
            if (was := squad.entry_of.get(pupil.pk)) and was.team:
                roster.remove_member(team=was.team, player=pupil.user, now=now)
        donors = {squad.entry_of[each.pk].pk for each in arrivals if each.pk in squad.entry_of}
        for emptied in squad.league.entries.filter(
            pk__in=donors - {entry_id}, team__memberships=None
        ):
            entering.delete(emptied)
        if not (entry and entry.team):
            name = name or next(ready_made(squad.league, SystemRandom()))
            lineup = entering.Lineup(name, [each.user for each in pupils], squad.lesson_of(pupils))
            return entering.add_teams(squad.league, [lineup], now, school=school.organisation_id)[0]
        for pupil in arrivals:
            roster.add_member(team=entry.team, player=pupil.user, now=now)
        entry.team.name = name or entry.team.name
        entry.team.save(update_fields=["name"])
        _move_to_lessons(squad, {entry: squad.lesson_of(pupils)})
        return entry


def set_lessons(*, league: League, school: School, lessons: Mapping[int, str], by: User) -> None:
    """Classes with the same letter share a lesson, and so their teams can take turns."""
    with editing(league, school, by) as squad:
        keys = {
            entry: squad.lesson_key(class_id, lessons[class_id])
            for entry in squad.entries
            if (class_id := squad.class_of(entry)) is not None and class_id in lessons
        }
        _move_to_lessons(squad, keys)


def say_ready(*, league: League, school: School, ready: bool, by: User) -> None:
    with editing(league, school, by) as squad:
        if ready and not is_ready(True, [len(entry.players) for entry in squad.entries]):
            raise Refused(_("First enter your teams, each with at least two pupils."))
        LeagueSchool.objects.update_or_create(
            league=league, school=school, defaults={"said_ready": ready}
        )


def start_again(*, league: League, school: School, by: User) -> None:
    with editing(league, school, by) as squad:
        for entry in squad.forming.values():
            entering.delete(entry)
        LeagueSchool.objects.filter(league=league, school=school).update(said_ready=False)
        # A visitor's change of mind must not undo the organiser's divisions.
        if squad.league.is_draft and squad.league.is_organised_by(by):
            squad.league.divisions.all().delete()


def _forming(squad: Squad, entry_id: int) -> Entry:
    if entry_id not in squad.forming:
        raise Stale(_("That team has been removed, or has fixtures now."))
    return squad.forming[entry_id]


def _free_to_move(squad: Squad, pupil_id: int, seen_in: int | None) -> Pupil:
    if not (pupil := squad.pupils.get(pupil_id)):
        raise Stale(_("A pupil has left since this page was opened. Check the ticks."))
    entry = squad.entry_of.get(pupil_id)
    if entry and (entry.pk != seen_in or entry.pk not in squad.forming):
        message = _("%(pupil)s is in %(team)s now. Check the ticks, and save again.")
        raise Stale(message % {"pupil": pupil.name, "team": entry})
    return pupil


def _move_to_lessons(squad: Squad, lessons: Mapping[Entry, str]) -> None:
    changed = [entry for entry, lesson in lessons.items() if entry.lesson != lesson]
    for entry in changed:
        entry.lesson = lessons[entry]
    Entry.objects.bulk_update(changed, ["lesson"])
    if squad.league.is_draft:
        for division in squad.league.divisions.filter(entries__in=changed).distinct():
            division.own_pace = never_meet(division.entries.all())
            division.save(update_fields=["own_pace"])
