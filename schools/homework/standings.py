"""Who has a piece of homework, and how far each of them has got. Every page and export asks here.

Work belongs to its class. A pupil who leaves the class has it no longer, and one who comes back
has it again, so no move, import or undo needs to take it away.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from functools import cached_property

from django.db.models import Count, F, Q, QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from schools.models import Homework, Piece, Pupil, School, SchoolClass


class State(TextChoices):
    NOT_STARTED = "not_started", _("Not started")
    STARTED = "started", _("Started")
    OVERDUE = "overdue", _("Late")
    DONE = "done", _("Done")
    DONE_LATE = "done_late", _("Done late")
    LEFT = "left", _("Left the class")


@dataclass(frozen=True, repr=False)
class Standing:
    """One pupil and one piece of homework."""

    homework: Homework
    pupil: Pupil
    pieces: Sequence[Piece]
    school: School
    now: datetime
    has_left: bool = False

    @cached_property
    def _times_done(self) -> list[datetime]:
        # Merging two records of a pupil can leave them with more than was set.
        return sorted(filter(None, (piece.done_at for piece in self.pieces)))[: self.homework.count]

    @property
    def done(self) -> int:
        return len(self._times_done)

    @property
    def finished_at(self) -> datetime | None:
        return self._times_done[-1] if self.done == self.homework.count else None

    @property
    def open_piece(self) -> Piece | None:
        return next((piece for piece in self.pieces if piece.is_open), None)

    @property
    def is_late(self) -> bool:
        return self.school.today(self.finished_at or self.now) > self.homework.due_on

    @property
    def state(self) -> State:
        if self.finished_at:
            return State.DONE_LATE if self.is_late else State.DONE
        if self.has_left:
            return State.LEFT
        if self.is_late and not self.homework.withdrawn_at:
            return State.OVERDUE
        return State.STARTED if self.pieces else State.NOT_STARTED


def work_for(pupil: Pupil, now: datetime) -> list[Standing]:
    """What they have to do, and what they finished today, soonest due first.

    Home asks, so the rest of the year's work is left in the database.
    """
    today = pupil.school.today(now)
    earlier = Piece.objects.done_before(datetime.combine(today, time(), pupil.school.zone))
    counts = earlier.filter(user=pupil.pk).values("homework").annotate(done=Count("pk"))
    finished = counts.filter(done__gte=F("homework__count")).values("homework")
    return _standings_of(pupil, _open_to(pupil).exclude(pk__in=finished).reverse(), now)


def standing_in(homework_id: int, pupil: Pupil, now: datetime) -> Standing | None:
    """None unless the pupil can do it now."""
    homework = _open_to(pupil).filter(pk=homework_id)
    return next(iter(_standings_of(pupil, homework, now)), None)


def history_of(pupil: Pupil, now: datetime) -> list[Standing]:
    """In every class that they have been in, latest due first."""
    standings = standings_in(pupil.school, pupil.homework.all(), now, only=pupil)
    return [standing for each in standings.values() for standing in each]


def standings_in(
    school: School, homework: QuerySet[Homework], now: datetime, only: Pupil | None = None
) -> dict[Homework, list[Standing]]:
    """Everyone who has each, by name. Those who have left are there only if they had begun."""
    works = list(homework.select_related("school_class"))
    whose = Q(pupil=only) if only else Q()
    given = set(
        Homework.pupils.through.objects.filter(whose, homework__in=works).values_list(
            "homework", "pupil"
        )
    )
    members = _members_of({work.school_class for work in works}, only)
    pieces = _pieces(works, only)
    ids = {pupil_id for _key, pupil_id in given}
    pupils = list(school.pupils.filter(pk__in=ids).select_related("user"))

    def standings(work: Homework) -> Iterable[Standing]:
        for pupil in pupils:
            is_here, begun = (work.school_class_id, pupil.pk) in members, pieces[work.pk, pupil.pk]
            if begun or (is_here and (work.pk, pupil.pk) in given):
                yield Standing(work, pupil, begun, school, now, has_left=not is_here)

    return {work: list(standings(work)) for work in works}


def _open_to(pupil: Pupil) -> QuerySet[Homework]:
    if pupil.archived_at:
        return Homework.objects.none()
    return Homework.objects.standing().filter(pupils=pupil, school_class=pupil.school_class_id)


def _standings_of(pupil: Pupil, homework: QuerySet[Homework], now: datetime) -> list[Standing]:
    works = list(homework)
    pieces = _pieces(works, pupil)
    return [Standing(work, pupil, pieces[work.pk, pupil.pk], pupil.school, now) for work in works]


def _pieces(works: list[Homework], only: Pupil | None) -> dict[tuple[int, int], list[Piece]]:
    found, by_id = defaultdict(list), {work.pk: work for work in works}
    pieces = Piece.objects.filter(Q(user=only.pk) if only else Q(), homework__in=works)
    for piece in pieces.prefetch_related("game__result"):
        piece.homework = by_id[piece.homework_id]
        found[piece.homework_id, piece.user_id].append(piece)
    return found


def _members_of(classes: set[SchoolClass], only: Pupil | None) -> set[tuple[int, int]]:
    """(class, pupil) for everyone who is in one of these, or was when its year ended."""
    pupils = Pupil.objects.filter(Q(pk=only.pk) if only else Q()).order_by()
    now_in = pupils.filter(school_class__in=classes, archived_at=None)
    were_in = pupils.filter(past_classes__in=[each for each in classes if each.year_id])
    return {*now_in.values_list("school_class", "pk"), *were_in.values_list("past_classes", "pk")}
