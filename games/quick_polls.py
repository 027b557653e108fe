"""Answers "nothing has changed" without loading the session and the user.

That is nine requests in ten on a busy site, and loading those two would be most of their cost.
Any other answer comes from the view, behind all the usual checks.
"""

from hashlib import sha256

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Exists, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.models import Session
from accounts.sessions import stored_key
from compiled_sql import compiled
from core.http import Handler
from games.models import Side

# Signing out is noticed at once. A changed password, or the end of a pupil's day, may take this
# long to clear a board on which nothing happens.
TRUSTED_SECONDS = 30

_checked_sides = LocMemCache(
    __name__, {"TIMEOUT": TRUSTED_SECONDS, "OPTIONS": {"MAX_ENTRIES": 5000}}
)


def quick_poll_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_poll = request.method == "GET" and request.path.endswith("/poll/")
        if is_poll and (side_id := _checked_sides.get(_key(request))):
            versions = _versions(side_id, stored_key(_session_key(request)))
            if versions and is_up_to_date(request, versions[0]):
                return no_news()
        return get_response(request)

    return middleware


def trust(request: HttpRequest, side_id: int) -> None:
    """For the view to call once it knows that this poll's sender plays on the side."""
    _checked_sides.set(_key(request), side_id)


def is_up_to_date(request: HttpRequest, version: int) -> bool:
    return request.GET.get("version") == str(version)


def no_news() -> HttpResponse:
    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})


@compiled
def _versions(side_id: int, session_key: str) -> QuerySet[Side, int]:
    is_signed_in = Exists(Session.objects.filter(pk=session_key))
    return Side.objects.filter(is_signed_in, pk=side_id).values_list("version", flat=True)


def _key(request: HttpRequest) -> str:
    # Hashed, because the cache warns of keys that are long or hold odd characters.
    return sha256(ascii((_session_key(request), request.path)).encode()).hexdigest()


def _session_key(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
