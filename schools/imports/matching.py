"""Which of a school's pupils each row of a class list is. Nothing here touches the database."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from schools.models import Pupil
from schools.rosters import RosterPupil


@dataclass(frozen=True, repr=False)
class Match:
    pupil: Pupil
    row: RosterPupil

    @property
    def is_renamed(self) -> bool:
        return self.row.name != self.pupil.name

    @property
    def is_moved(self) -> bool:
        return self.row.class_name.casefold() != self.pupil.school_class.name.casefold()

    @property
    def gains_id(self) -> bool:
        return bool(self.row.school_id and not self.pupil.reference)

    @property
    def is_back(self) -> bool:
        return self.pupil.archived_at is not None

    @property
    def changes_anything(self) -> bool:
        return self.is_renamed or self.is_moved or self.gains_id or self.is_back


@dataclass(frozen=True, repr=False)
class Plan:
    new: list[RosterPupil]
    changed: list[Match]
    unchanged: list[Match]
    # In a class that the list names, but not on the list.
    missing: list[Pupil]
    # New rows that may be a pupil who is already here, with another class or another ID.
    namesakes: list[Match]


def fill_classes(
    rows: Sequence[RosterPupil], pupils: Sequence[Pupil], default: str
) -> list[RosterPupil]:
    """A row with no class gets the default, or else the class that its ID is in now."""
    by_id = {pupil.reference: pupil.school_class.name for pupil in pupils if pupil.reference}
    return [
        replace(row, class_name=row.class_name or default or by_id.get(row.school_id, ""))
        for row in rows
    ]


def plan(rows: Sequence[RosterPupil], pupils: Sequence[Pupil]) -> Plan:
    by_id = {pupil.reference: pupil for pupil in pupils if pupil.reference}
    found = {n: by_id[row.school_id] for n, row in enumerate(rows) if row.school_id in by_id}
    # A new ID can only belong to a pupil who has none, so those rows choose first.
    for with_id in (True, False):
        for fold in (str, str.casefold):
            _match_by_name(rows, pupils, found, with_id=with_id, fold=fold)

    matches = [Match(found[n], row) for n, row in enumerate(rows) if n in found]
    new = [row for n, row in enumerate(rows) if n not in found]
    unlisted = _unclaimed(pupils, found)
    listed_classes = {row.class_name.casefold() for row in rows}
    by_name = {pupil.name.casefold(): pupil for pupil in unlisted}
    return Plan(
        new=new,
        changed=[match for match in matches if match.changes_anything],
        unchanged=[match for match in matches if not match.changes_anything],
        missing=[
            pupil
            for pupil in unlisted
            if not pupil.archived_at and pupil.school_class.name.casefold() in listed_classes
        ],
        namesakes=[
            Match(namesake, row) for row in new if (namesake := by_name.get(row.name.casefold()))
        ],
    )


def _match_by_name(
    rows: Sequence[RosterPupil],
    pupils: Sequence[Pupil],
    found: dict[int, Pupil],
    *,
    with_id: bool,
    fold: Callable[[str], str],
) -> None:
    """Each pupil answers to one row, so two rows with one name need two pupils."""
    waiting: dict[tuple[str, str], deque[Pupil]] = defaultdict(deque)
    for pupil in sorted(_unclaimed(pupils, found), key=lambda p: (bool(p.archived_at), p.pk)):
        if not (with_id and pupil.reference):
            waiting[fold(pupil.name), pupil.school_class.name.casefold()].append(pupil)
    for n, row in enumerate(rows):
        queue = waiting[fold(row.name), row.class_name.casefold()]
        if queue and n not in found and bool(row.school_id) == with_id:
            found[n] = queue.popleft()


def _unclaimed(pupils: Sequence[Pupil], found: dict[int, Pupil]) -> list[Pupil]:
    claimed = {pupil.pk for pupil in found.values()}
    return [pupil for pupil in pupils if pupil.pk not in claimed]
