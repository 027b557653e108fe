"""Ending a school year. Its classes keep their lessons, and next year's are new classes.

So one class can take the name that another had, and no lesson changes hands.
"""

from collections.abc import Mapping
from datetime import datetime

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from core.errors import Refused
from schools.classes.enrolment import classes_named
from schools.lessons.services import end_lesson
from schools.models import Lesson, PastYear, School, SchoolClass


def classes_to_move(school: School) -> QuerySet[SchoolClass]:
    """Each with its `size`. An empty class just ends."""
    size = Count("pupils", filter=Q(pupils__archived_at=None))
    return school.classes.current().annotate(size=size).filter(size__gt=0).order_by("name")


def check_moves(school: School, moves: Mapping[str, str]) -> None:
    if not moves:
        raise Refused(_("No class has any pupils, so there is nothing to move up."))
    if {str(each.pk) for each in classes_to_move(school)} != moves.keys():
        raise Refused(_("The classes have changed since this page was opened. Check them again."))


def end_year(school: School, now: datetime) -> PastYear:
    """The caller holds the school's lock, and goes on to move or archive every pupil."""
    year = school.past_years.create(ended_at=now)
    Place = SchoolClass.past_pupils.through
    Place.objects.bulk_create(
        Place(schoolclass_id=pupil.school_class_id, pupil_id=pupil.pk)
        for pupil in school.pupils.filter(archived_at=None)
    )
    school.classes.current().update(year=year)
    return year


def end_lessons_of(year: PastYear, now: datetime) -> None:
    is_open = Q(ended_at=None) | Q(pairings__isnull=False, pairings__game__result=None)
    for lesson in Lesson.objects.filter(is_open, school_class__year=year).distinct():
        end_lesson(lesson=lesson, now=now)


def take_back(year: PastYear) -> None:
    """Its classes are current again, and those that replaced them go. The caller has the lock."""
    school = year.school
    old = list(year.classes.values_list("pk", flat=True))
    school.classes.current().update(year=year)
    school.classes.filter(pk__in=old).update(year=None)
    for revived in school.classes.filter(pk__in=old):
        revived.past_pupils.filter(school_class__year=year).update(school_class=revived)
        revived.past_pupils.clear()
    # Whoever is still in one of those has joined the school since.
    for doomed in year.classes.exclude(pupils=None):
        doomed.pupils.update(school_class=classes_named(school, [doomed.name])[doomed.name])
    year.delete()
