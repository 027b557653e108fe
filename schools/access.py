"""Who may open a school's pages. Anyone else is told that there is no such page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import gate
from accounts.access import SignedInRequest, no_pupils, signed_in
from accounts.models import User
from core.http import View
from schools.models import Pupil, Retention, School, SchoolClass


def for_teachers(view: Callable[..., HttpResponseBase]) -> View:
    """Turn the URL's `school_id` into the view's second argument, for its teachers only.

    The view must reach everything else through that school. Administrators get no exception.
    """

    @wraps(view)
    def guarded(request: SignedInRequest, school_id: int, **kwargs: Any) -> HttpResponseBase:
        school = get_object_or_404(request.user.schools.select_related("calendar"), pk=school_id)
        gate.require_open(request.user, school.organisation_id)
        if request.method == "POST":
            Retention.objects.note_use(school, timezone.now())
        return view(request, school, **kwargs)

    return no_pupils(never_cache(guarded))


def for_leads(view: Callable[..., HttpResponseBase]) -> View:
    """As `for_teachers`, but a teacher who is no lead is told whom to ask."""

    @wraps(view)
    def guarded(request: SignedInRequest, school: School, **kwargs: Any) -> HttpResponseBase:
        require_lead(school, request.user)
        return view(request, school, **kwargs)

    return for_teachers(guarded)


def for_pupils(view: Callable[..., HttpResponseBase]) -> View:
    """Give the view the signed-in pupil as its second argument."""

    @wraps(view)
    def guarded(request: SignedInRequest, **kwargs: Any) -> HttpResponseBase:
        if not (pupil := pupil_of(request.user)):
            raise PermissionDenied(_("This page is for pupils, who sign in with their card."))
        return view(request, pupil, **kwargs)

    return signed_in(never_cache(guarded))


def require_lead(school: School, user: User) -> None:
    """A service asks again under the school's lock, since another lead may just have acted."""
    if not school.is_led_by(user):
        raise PermissionDenied(
            _("Only a lead of the school can do this. Its Teachers page shows whom to ask.")
        )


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
