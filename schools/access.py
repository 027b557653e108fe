"""Who may open a school's pages. Anyone else is told that there is no such page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from accounts.access import SignedInRequest, no_pupils
from accounts.models import User
from core.http import View
from schools.models import Pupil, School, SchoolClass


def for_teachers(view: Callable[..., HttpResponseBase]) -> View:
    """Turn the URL's `school_id` into the view's second argument, for its teachers only.

    The view must reach everything else through that school. Administrators get no exception.
    """

    @wraps(view)
    def guarded(request: SignedInRequest, school_id: int, **kwargs: Any) -> HttpResponseBase:
        school = get_object_or_404(request.user.schools.select_related("calendar"), pk=school_id)
        return view(request, school, **kwargs)

    return no_pupils(never_cache(guarded))


def class_in(school: School, class_id: int) -> SchoolClass:
    return get_object_or_404(school.classes, pk=class_id)


def pupil_in(school: School, pupil_id: int) -> Pupil:
    # Django guards a plain id against overflow, but not a key that is also a relation.
    pupils = school.pupils.filter(user__in=User.objects.filter(pk=pupil_id))
    return get_object_or_404(pupils.select_related("user", "school_class"))


def pupil_of(user: User) -> Pupil | None:
    """The school's record of a signed-in child. Costs an adult no query."""
    if not user.is_pupil:
        return None
    return (
        Pupil.objects.select_related("school__calendar", "school_class").filter(pk=user.pk).first()
    )
