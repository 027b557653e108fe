"""Who may open a view. Every URL names one of these policies, and a test insists on it."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from accounts.models import User
from core.http import View


class SignedInRequest(HttpRequest):
    """The type of the request that `signed_in` and `no_pupils` let through."""

    user: User


class Policy(Enum):
    PUBLIC = auto()
    SIGNED_IN = auto()
    NO_PUPILS = auto()


def _enforce(policy: Policy) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if policy is not Policy.PUBLIC:
                if not request.user.is_authenticated:
                    return redirect_to_login(request.get_full_path())
                if policy is Policy.NO_PUPILS and request.user.is_pupil:
                    raise PermissionDenied(_("This page is not for school accounts."))
            return view(request, *args, **kwargs)

        guarded.access_policy = policy  # type: ignore[attr-defined]
        return guarded

    return decorate


public = _enforce(Policy.PUBLIC)
signed_in = _enforce(Policy.SIGNED_IN)
no_pupils = _enforce(Policy.NO_PUPILS)
