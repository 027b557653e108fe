"""Tells a browser's other tabs that someone has signed in or out, for `js/stream.js`."""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from core.http import Handler


def cookie_name() -> str:
    """Follows the session's, so that two sites on one host do not disturb each other."""
    return f"{settings.SESSION_COOKIE_NAME}_changed"


def other_tabs_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        response = get_response(request)
        # Django's `login` and `logout` replace the object, even for the same person.
        if request.user is not user:
            # Scripts may read it: the value means nothing, except that it differs from the last.
            response.set_cookie(
                cookie_name(),
                secrets.token_hex(8),
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        return response

    return middleware
