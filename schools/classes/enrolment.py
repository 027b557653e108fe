"""Making pupils and classes in bulk. The caller holds the school's lock."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from random import SystemRandom

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from accounts.models import User
from games.services.pages import refresh_pages_of_staff
from schools import aliases
from schools.cards.services import digest_for
from schools.models import Pupil, School, SchoolClass
from schools.rosters import RosterPupil

DRAWS_PER_LENGTH = 4
ATTEMPTS = 5


def classes_named(school: School, names: Iterable[str]) -> dict[str, SchoolClass]:
    """This year's class for each name, made if need be. 5b is the same class as 5B."""
    known = {each.name.casefold(): each for each in school.classes.current()}
    found = {
        name: known.setdefault(name.casefold(), SchoolClass(school=school, name=name))
        for name in dict.fromkeys(names)
    }
    SchoolClass.objects.bulk_create(each for each in known.values() if not each.pk)
    refresh_pages_of_staff([school.organisation_id])
    return found


def enrol(school: School, rows: Sequence[RosterPupil], now: datetime) -> list[Pupil]:
    classes = classes_named(school, (row.class_name for row in rows))
    users = _create_users(len(rows), school.calendar.time_zone, now)
    pupils = [
        Pupil(
            user=user,
            school=school,
            school_class=classes[row.class_name],
            name=row.name,
            reference=row.school_id,
            # After a restore, ids are given out again. A lost pupil's card must not fit a new one.
            card_number=SystemRandom().randrange(1, 2**30),
        )
        for user, row in zip(users, rows, strict=True)
    ]
    for pupil in pupils:
        pupil.card_digest = digest_for(pupil)
    return Pupil.objects.bulk_create(pupils)


def _create_users(count: int, time_zone: str, now: datetime, attempt: int = 1) -> list[User]:
    unusable = make_password(None)
    users = [
        User(username=alias, is_pupil=True, password=unusable, time_zone=time_zone, date_joined=now)
        for alias in _free_aliases(count)
    ]
    try:
        with transaction.atomic():
            return User.objects.bulk_create(users)
    except IntegrityError:  # Another school drew one of these aliases at the same moment.
        if attempt == ATTEMPTS:
            raise
        return _create_users(count, time_zone, now, attempt + 1)


def _free_aliases(count: int) -> list[str]:
    """The numbers grow longer as the site fills up."""
    random = SystemRandom()
    free: set[str] = set()
    draws = 0
    while len(free) < count:
        digits = 2 + draws // DRAWS_PER_LENGTH
        drawn = {aliases.alias(random, digits) for _ in range(count - len(free))}
        taken = User.objects.filter(username__in=drawn).values_list("username", flat=True)
        free |= drawn - set(taken)
        draws += 1
    return list(free)
