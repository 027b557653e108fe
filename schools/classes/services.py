"""Looking after classes and their pupils."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import erasure
from accounts.models import User
from accounts.sessions import sign_out_everywhere
from games.errors import Refused
from schools.classes.enrolment import classes_named
from schools.leagues import links as leagues
from schools.lessons.services import lesson_going
from schools.models import Pupil, School, SchoolClass
from schools.models.pupils import PupilQuerySet


@transaction.atomic
def edit_pupil(*, pupil: Pupil, name: str, class_name: str, reference: str) -> None:
    school = pupil.school
    school.lock()
    if reference and school.pupils.filter(reference=reference).exclude(pk=pupil.pk).exists():
        raise Refused(_("Another pupil has that ID. Check both pupils."))
    school_class = classes_named(school, [class_name])[class_name]
    _among(school, [pupil]).update(name=name, school_class=school_class, reference=reference)


@transaction.atomic
def move(*, school: School, pupils: Collection[Pupil], class_name: str) -> SchoolClass:
    school.lock()
    school_class = classes_named(school, [class_name])[class_name]
    _among(school, pupils).update(school_class=school_class)
    return school_class


@transaction.atomic
def archive(*, school: School, pupils: Collection[Pupil], now: datetime) -> None:
    """Their cards stop working until they are restored. Their games and results stay."""
    school.lock()
    _among(school, pupils).current().update(archived_at=now)
    leagues.take_out_of_teams(pupils, now)
    sign_out(pupils=pupils)


@transaction.atomic
def restore(*, school: School, pupils: Collection[Pupil]) -> None:
    school.lock()
    _among(school, pupils).update(archived_at=None)


def sign_out(*, pupils: Collection[Pupil]) -> None:
    sign_out_everywhere(User.objects.filter(pk__in=[pupil.pk for pupil in pupils]))


def erase(*, pupils: Collection[Pupil], now: datetime) -> None:
    for pupil in pupils:
        erasure.erase(user=pupil.user, now=now)


@transaction.atomic
def rename_class(*, school_class: SchoolClass, name: str) -> None:
    school_class.school.lock()
    others = school_class.school.classes.exclude(pk=school_class.pk)
    if any(other.name.casefold() == name.casefold() for other in others):
        raise Refused(_("Another class has that name. To join the two, move the pupils."))
    school_class.name = name
    school_class.save(update_fields=["name"])


@transaction.atomic
def delete_class(*, school_class: SchoolClass) -> None:
    school_class.school.lock()
    if school_class.pupils.exists():
        raise Refused(_("This class has pupils. Move or erase them first, archived ones too."))
    if lesson_going(school_class):
        raise Refused(_("This class has a lesson going. End it first."))
    school_class.delete()


def _among(school: School, pupils: Collection[Pupil]) -> PupilQuerySet:
    return Pupil.objects.filter(school=school, pk__in=[pupil.pk for pupil in pupils])
