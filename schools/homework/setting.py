"""What a teacher does: setting work, and changing its pupils, its date or whether it stands."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.topics import affairs_of
from core.errors import Refused, Stale
from core.live.changes import announce
from games.rules import Variant
from schools.models import Homework, Pupil, School, SchoolClass
from schools.models.pupils import PupilQuerySet
from schools.topics import homework_in

USUAL_TIME = timedelta(weeks=1)
LONGEST_TIME = timedelta(days=366)


def usual_due_date(school: School, now: datetime) -> date:
    """A week on, or the first day back if the school is closed then."""
    return school.calendar.open_days().first_open(school.today(now) + USUAL_TIME)


def check_due_date(school: School, due_on: date, now: datetime) -> None:
    today = school.today(now)
    if due_on < today:
        raise Refused(_("That day has passed. Pick today or a later day."))
    if due_on > today + LONGEST_TIME:
        raise Refused(_("That is more than a year away. Check the year."))


@transaction.atomic
def set_homework(
    *,
    school_class: SchoolClass,
    pupils: Collection[Pupil] | None,
    kind: Homework.Kind,
    variant: Variant,
    level: int,
    count: int,
    due_on: date,
    now: datetime,
) -> Homework:
    """With `pupils` None it is for the whole class, and for whoever joins before it is due."""
    _hold(school_class)
    check_due_date(school_class.school, due_on, now)
    chosen = _chosen_from(school_class, pupils)
    homework = school_class.homework.create(
        for_whole_class=pupils is None,
        kind=kind,
        variant=variant,
        level=level,
        count=count,
        due_on=due_on,
        set_at=now,
    )
    homework.pupils.set(chosen)
    _show(school_class)
    return homework


@transaction.atomic
def give_to(*, homework: Homework, pupils: Collection[Pupil]) -> None:
    _hold(homework.school_class)
    homework.pupils.add(*_chosen_from(homework.school_class, pupils))
    _show(homework.school_class)


def pupils_without(homework: Homework) -> PupilQuerySet:
    here = Pupil.objects.current().filter(school_class=homework.school_class_id)
    return here.exclude(homework=homework)


def give_to_newcomers(school: School) -> None:
    """Only until it is due, so that nobody arrives to find work that is late already."""
    for_everyone = Homework.objects.filter(
        school_class__in=school.classes.current(),
        for_whole_class=True,
        due_on__gte=school.today(timezone.now()),
    )
    if not for_everyone.exists():
        return
    with transaction.atomic():
        school.lock()
        for homework in for_everyone:
            if newcomers := list(pupils_without(homework)):
                homework.pupils.add(*newcomers)
                _show(homework.school_class)


@transaction.atomic
def change_due_date(*, homework: Homework, due_on: date, now: datetime) -> None:
    """Lateness is worked out afresh, so more time also excuses work that came in late."""
    _hold(homework.school_class)
    check_due_date(homework.school_class.school, due_on, now)
    Homework.objects.filter(pk=homework.pk).update(due_on=due_on)
    if homework.for_whole_class:
        homework.pupils.add(*pupils_without(homework))
    _show(homework.school_class)


@transaction.atomic
def withdraw(*, homework: Homework, now: datetime) -> None:
    """It leaves the pupils' pages. What they did stays, and it can be put back."""
    _hold(homework.school_class)
    Homework.objects.standing().filter(pk=homework.pk).update(withdrawn_at=now)
    _show(homework.school_class)


@transaction.atomic
def put_back(*, homework: Homework) -> None:
    _hold(homework.school_class)
    Homework.objects.filter(pk=homework.pk).update(withdrawn_at=None)
    _show(homework.school_class)


def _chosen_from(school_class: SchoolClass, pupils: Collection[Pupil] | None) -> set[int]:
    here = set(school_class.pupils.filter(archived_at=None).values_list("pk", flat=True))
    chosen = here if pupils is None else {pupil.pk for pupil in pupils}
    if not chosen:
        raise Refused(_("There is nobody to set it for."))
    if not chosen <= here:
        raise Stale(_("The class has changed since this page was opened. Tick them again."))
    return chosen


def _hold(school_class: SchoolClass) -> None:
    school_class.school.lock()
    if not SchoolClass.objects.current().contains(school_class):
        raise Stale(_("That class has ended, so its homework cannot be set or changed."))


def _show(school_class: SchoolClass) -> None:
    pupil_ids = school_class.pupils.values_list("pk", flat=True)
    announce(homework_in(school_class.school_id), *map(affairs_of, pupil_ids))
