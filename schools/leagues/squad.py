"""A school's pupils and its teams in one league."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from accounts.models import User
from leagues.models import Entry, League
from leagues.season.transactions import DRAFT, RUNNING, locked
from leagues.setup.entering import is_forming
from schools.models import Pupil, School, SchoolClass


class Squad:
    def __init__(self, league: League, school: School) -> None:
        self.league, self.school = league, school
        current = school.pupils.current().select_related("user", "school_class")
        self.pupils = {each.pk: each for each in current}
        self.entries = list(league.entries.filter(school=school.organisation_id).with_players())
        self.entry_of = {player.pk: entry for entry in self.entries for player in entry.players}
        self.forming = {each.pk: each for each in self.entries if is_forming(league, each)}

    @property
    def classes(self) -> list[SchoolClass]:
        """Those that have pupils."""
        found = {pupil.school_class for pupil in self.pupils.values()}
        return sorted(found, key=lambda each: each.name)

    @property
    def room(self) -> int | None:
        """How many more teams it may enter, if there is a limit."""
        most = self.league.teams_per_school
        return most and most - sum(not entry.withdrawn_at for entry in self.entries)

    def members(self, entry: Entry) -> list[Pupil]:
        return [self.pupils[player.pk] for player in entry.players if player.pk in self.pupils]

    def class_of(self, entry: Entry) -> int | None:
        return _class_of_most(self.members(entry))

    def unplaced(self, class_id: int) -> list[Pupil]:
        return [
            pupil
            for pupil in self.pupils.values()
            if pupil.school_class_id == class_id and pupil.pk not in self.entry_of
        ]

    def shared_lesson(self, class_id: int | None) -> str:
        """The letter of the lesson that this class shares with others, if it does."""
        entry = next((each for each in self.entries if self.class_of(each) == class_id), None)
        name = entry.lesson.rpartition(":")[2] if entry else ""
        return name if name.isalpha() else ""

    def lesson_key(self, class_id: int | None, letter: str) -> str:
        return f"{self.school.pk}:{letter or class_id}"

    def lesson_of(self, pupils: Iterable[Pupil]) -> str:
        """For a team of these pupils."""
        class_id = _class_of_most(pupils)
        return self.lesson_key(class_id, self.shared_lesson(class_id))


@contextmanager
def editing(league: League, school: School, by: User) -> Iterator[Squad]:
    with locked(league.pk, DRAFT, RUNNING) as league:
        if not league.schools.filter(pk=school.organisation_id, staff=by).exists():
            raise PermissionDenied(_("Only a school's own teachers can change its teams."))
        yield Squad(league, school)


def _class_of_most(pupils: Iterable[Pupil]) -> int | None:
    classes = Counter(pupil.school_class_id for pupil in pupils)
    return max(sorted(classes), key=classes.__getitem__, default=None)
