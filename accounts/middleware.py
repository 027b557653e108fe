from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils import timezone, translation
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from accounts import roles
from core.http import Handler


def eager_user_middleware(get_response: Handler) -> Handler:
    """Every page reads the user dozens of times, and each is slower through Django's lazy proxy."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.session.loads_roles = roles.are_needed_for(request)  # type: ignore[attr-defined]
        request.user = get_user(request)
        return get_response(request)

    return middleware


def time_zone_middleware(get_response: Handler) -> Handler:
    """Show every time in the reader's own zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Looking up text is slower while no language is active, even the default one.
        translation.activate(settings.LANGUAGE_CODE)
        user = request.user
        with timezone.override(user.zone if user.is_authenticated else None):
            return get_response(request)

    return middleware


def expired_sign_in_middleware(get_response: Handler) -> Handler:
    """Send the whole page to sign in and back again. htmx would put the form in a fragment."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 302 or not (htmx := HtmxDetails(request)):
            return response
        if not response["Location"].startswith(resolve_url(settings.LOGIN_URL)):
            return response
        # The request's own address may be a fragment's, or take only a POST.
        back = htmx.current_url_abs_path or "/"
        return HttpResponseClientRedirect(redirect_to_login(back).url)

    return middleware
