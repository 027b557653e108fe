"""A pupil's sign-in on a device that the next child will pick up."""

from datetime import datetime, time, timedelta

from django.conf import settings
from django.contrib.auth import login, logout
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers

from accounts.middleware import Handler
from schools.cards.services import holders_of
from schools.models import School

SCHOOL_DAY_ENDS = time(18)
SHORTEST_SIGN_IN = timedelta(hours=2)  # For a club, or homework.
ENDS_AT = "school_day_ends_at"


def end_of_sign_in(school: School, now: datetime) -> datetime:
    home_time = datetime.combine(school.today(now), SCHOOL_DAY_ENDS, school.zone)
    return max(home_time, now + SHORTEST_SIGN_IN)


@transaction.atomic
def sign_in(request: HttpRequest, code: str, now: datetime) -> bool:
    # Saved under the lock, so that replacing the card or archiving cannot miss this sign-in.
    pupil = holders_of(code).select_for_update(of=["self"], no_key=True).first()
    if not pupil:
        return False
    logout(request)
    login(request, pupil.user, backend=settings.AUTHENTICATION_BACKENDS[0])
    # Django's expiry is either the browser's closing or a time, and a pupil needs both.
    request.session.set_expiry(0)
    request.session[ENDS_AT] = end_of_sign_in(pupil.school, now).timestamp()
    request.session.save()
    return True


def shared_device_middleware(get_response: Handler) -> Handler:
    """End a pupil's day, and keep their pages out of the browser's cache. It adds no query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (request.user.is_authenticated and request.user.is_pupil):
            return get_response(request)
        ends_at = request.session.get(ENDS_AT)
        if ends_at and ends_at <= timezone.now().timestamp():
            logout(request)
        response = get_response(request)
        add_never_cache_headers(response)
        return response

    return middleware
