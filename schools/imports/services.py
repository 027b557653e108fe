from collections.abc import Collection, Sequence
from datetime import datetime

from django.db import transaction
from django.views.decorators.debug import sensitive_variables

from schools.classes import services as classes
from schools.classes.enrolment import classes_named, enrol
from schools.imports import matching
from schools.models import Pupil, School
from schools.rosters import RosterPupil


def pupils_of(school: School) -> list[Pupil]:
    return list(school.pupils.select_related("school_class"))


@transaction.atomic
@sensitive_variables()
def import_pupils(
    *, school: School, rows: Sequence[RosterPupil], now: datetime, archive: Collection[int] = ()
) -> matching.Plan:
    """Every row names its class. `archive` holds the missing pupils that the teacher let go.

    The rows are matched again under the lock, so a second confirmation finds nothing to do.
    """
    school.lock()
    plan = matching.plan(rows, pupils_of(school))
    named = classes_named(school, (row.class_name for row in rows))
    for match in plan.changed:
        # One statement each: `bulk_update` builds a CASE for every field, which is slower.
        Pupil.objects.filter(pk=match.pupil.pk).update(
            name=match.row.name,
            school_class=named[match.row.class_name],
            reference=match.row.school_id or match.pupil.reference,
            archived_at=None,
        )
    enrol(school, plan.new, now)
    leavers = [pupil for pupil in plan.missing if pupil.pk in archive]
    classes.archive(school=school, pupils=leavers, now=now)
    return plan
