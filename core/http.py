from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase

View = Callable[..., HttpResponseBase]
Handler = Callable[[HttpRequest], HttpResponse]


def is_htmx(request: HttpRequest) -> bool:
    # `request.htmx` would parse every header to read this one.
    return request.META.get("HTTP_HX_REQUEST") == "true"
