"""Django's pages for a failed request, unless the cause was a full disk."""

import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from core import full_disk


def server_error(request: HttpRequest) -> HttpResponse:
    return (
        _disk_is_full(request)
        if full_disk.caused(sys.exception())
        else defaults.server_error(request)
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request when a session cannot be saved."""
    if full_disk.caused(exception):
        return _disk_is_full(request)
    return defaults.bad_request(request, exception)


def _disk_is_full(request: HttpRequest) -> HttpResponse:
    full_disk.in_doubt.set()
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    # A page cannot hold a file, and must not hold a password. Reloading sends those again.
    can_resend = not request.FILES and not any("password" in name for name, _ in sent)
    context = {"was_form": bool(sent), "fields": sent if can_resend else []}
    response = HttpResponse(
        render_to_string("disk_full.html", context),
        status=HTTPStatus.SERVICE_UNAVAILABLE,
        headers={"Retry-After": "60", "X-Problem": "disk-full"},
    )
    add_never_cache_headers(response)
    return response
