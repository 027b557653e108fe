"""Who may see a child's real name: the child, their classmates and their school's teachers."""

from collections.abc import Sequence

from django.db.models import Q

from accounts.models import User
from schools.models import Pupil


def real_names(viewer: User, people: Sequence[User]) -> dict[int, str]:
    pupils = Pupil.objects.filter(pk__in=[person.pk for person in people]).order_by()
    if viewer.is_pupil:
        own_class = Pupil.objects.current().filter(pk=viewer.pk).values("school_class")
        pupils = pupils.filter(Q(pk=viewer.pk) | Q(school_class__in=own_class, archived_at=None))
    else:
        pupils = pupils.filter(school__teachers=viewer)
    return dict(pupils.values_list("pk", "name"))
