"""Making a school's teams from its classes, and changing them until they have fixtures."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from random import SystemRandom

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused, Stale
from leagues.models import Entry, League, Team
from leagues.models.teams import FEWEST_MEMBERS, MOST_MEMBERS
from leagues.rules.dividing import deal, team_count
from leagues.season.team_names import refuse_pupils_names
from leagues.season.transactions import DRAFT, RUNNING, locked
from leagues.setup import entering
from leagues.setup.plan import never_meet
from leagues.teams import roster
from leagues.teams.names import checked_name
from schools.leagues.team_names import ready_made
from schools.models import Pupil, School

NEW_TEAM = 0


class Squad:
    """A school's pupils and its teams in one league."""

    def __init__(self, league: League, school: School) -> None:
        self.league, self.school = league, school
        self.pupils = {each.pk: each for each in school.pupils.current().select_related("user")}
        self.entries = list(league.entries.filter(school=school.organisation_id).with_players())
        self.entry_of = {player.pk: entry for entry in self.entries for player in entry.players}

    def members(self, entry: Entry) -> list[Pupil]:
        return [self.pupils[player.pk] for player in entry.players if player.pk in self.pupils]

    def class_of(self, entry: Entry) -> int | None:
        """The class that most of its players are in."""
        classes = Counter(pupil.school_class_id for pupil in self.members(entry))
        return max(classes, key=classes.__getitem__, default=None)

    def unplaced(self, class_id: int) -> list[Pupil]:
        return [
            pupil
            for pupil in self.pupils.values()
            if pupil.school_class_id == class_id and pupil.pk not in self.entry_of
        ]

    def shared_lesson(self, class_id: int) -> str:
        """The letter of the lesson that this class shares with others, if it does."""
        entry = next((each for each in self.entries if self.class_of(each) == class_id), None)
        name = entry.lesson.rpartition(":")[2] if entry else ""
        return name if name.isalpha() else ""

    def lesson_key(self, class_id: int, letter: str) -> str:
        return f"{self.school.pk}:{letter or class_id}"


def make_teams(
    *,
    league: League,
    school: School,
    classes: Collection[int],
    size: int,
    lessons: Mapping[int, str],
    by: User,
    now: datetime,
) -> int:
    """Deal each class's pupils who have no team into even teams. Returns how many were made.

    Classes with the same letter in `lessons` share a lesson. That also applies to their old teams.
    """
    with _editing(league, school, by) as squad:
        names = ready_made(squad.league, SystemRandom())
        lineups = []
        for class_id in classes:
            players = [pupil.user for pupil in squad.unplaced(class_id)]
            SystemRandom().shuffle(players)
            count = team_count(len(players), size=size, fewest=FEWEST_MEMBERS, most=MOST_MEMBERS)
            lesson = squad.lesson_key(class_id, lessons.get(class_id, ""))
            lineups += [entering.Lineup(next(names), team, lesson) for team in deal(players, count)]
        entering.add_teams(squad.league, lineups, now, school=school.organisation_id)
        _set_lessons(squad, lessons)
        return len(lineups)


def edit_teams(
    *,
    league: League,
    school: School,
    names: Mapping[int, str],
    places: Mapping[int, int | None],
    by: User,
    now: datetime,
) -> None:
    """Rename entries, and move pupils to an entry, to `NEW_TEAM` or to none. Empty teams go."""
    with _editing(league, school, by) as squad:
        forming = {
            each.pk: each for each in squad.entries if entering.is_forming(squad.league, each)
        }
        moves = {pk: to for pk, to in places.items() if pk in squad.pupils}
        origins = {pk: squad.entry_of[pk].pk for pk in moves if pk in squad.entry_of}
        moves = {pk: to for pk, to in moves.items() if to != origins.get(pk)}
        touched = {*names, *moves.values(), *(origins.get(pk) for pk in moves)}
        if touched - {None, NEW_TEAM} - set(forming):
            raise Stale(_("The teams changed while this page was open. Reload it and try again."))
        Team.objects.filter(entry__in=forming).hold()
        _rename(squad, {forming[pk]: name for pk, name in names.items()})
        arrivals = defaultdict(list)
        for pk, to in moves.items():
            arrivals[to].append(squad.pupils[pk])
            if pk in origins and (team := forming[origins[pk]].team):
                roster.remove_member(team=team, player=squad.pupils[pk].user, now=now)
        for entry_id, entry in forming.items():
            assert entry.team
            for pupil in arrivals[entry_id]:
                roster.add_member(team=entry.team, player=pupil.user, now=now)
        if newcomers := arrivals[NEW_TEAM]:
            class_id = newcomers[0].school_class_id
            lesson = squad.lesson_key(class_id, squad.shared_lesson(class_id))
            name, players = (
                next(ready_made(squad.league, SystemRandom())),
                [each.user for each in newcomers],
            )
            lineup = entering.Lineup(name, players, lesson)
            entering.add_teams(squad.league, [lineup], now, school=school.organisation_id)
        for entry in squad.league.entries.filter(pk__in=forming, team__memberships=None):
            entering.delete(entry)


def start_again(*, league: League, school: School, by: User) -> None:
    with _editing(league, school, by) as squad:
        for entry in squad.entries:
            if entering.is_forming(squad.league, entry):
                entering.delete(entry)
        # A visitor's change of mind must not undo the organiser's divisions.
        if squad.league.is_draft and squad.league.is_organised_by(by):
            squad.league.divisions.all().delete()


@contextmanager
def _editing(league: League, school: School, by: User) -> Iterator[Squad]:
    with locked(league.pk, DRAFT, RUNNING) as league:
        if not league.schools.filter(pk=school.organisation_id, staff=by).exists():
            raise PermissionDenied(_("Only a school's own teachers can change its teams."))
        yield Squad(league, school)


def _set_lessons(squad: Squad, lessons: Mapping[int, str]) -> None:
    changed = []
    for entry in squad.entries:
        class_id = squad.class_of(entry)
        if class_id is not None and class_id in lessons:
            key = squad.lesson_key(class_id, lessons[class_id])
            if key != entry.lesson:
                entry.lesson = key
                changed.append(entry)
    Entry.objects.bulk_update(changed, ["lesson"])
    if squad.league.is_draft:
        for division in squad.league.divisions.filter(entries__in=changed).distinct():
            division.own_pace = never_meet(division.entries.all())
            division.save(update_fields=["own_pace"])


def _rename(squad: Squad, names: Mapping[Entry, str]) -> None:
    refuse_pupils_names(
        squad.school.organisation_id, [checked_name(typed) for typed in names.values()]
    )
    taken = entering.names_taken(squad.league, besides=names)
    for entry, typed in names.items():
        name = checked_name(typed)
        if name.casefold() in taken:
            raise Refused(entering.name_is_taken(name))
        taken.add(name.casefold())
        if entry.team and entry.team.name != name:
            entry.team.name = name
            entry.team.save(update_fields=["name"])
