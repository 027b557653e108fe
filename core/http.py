from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict

View = Callable[..., HttpResponseBase]
Handler = Callable[[HttpRequest], HttpResponse]


def is_htmx(request: HttpRequest) -> bool:
    # `request.htmx` would parse every header to read this one.
    return request.META.get("HTTP_HX_REQUEST") == "true"


def whole_number(post: QueryDict, name: str) -> int | None:
    text = post.get(name, "").strip()
    return int(text) if text.isdecimal() and len(text) <= 12 else None


def number_named(post: QueryDict, name: str) -> int:
    """The number by which a form names what it answers. A missing one names nothing."""
    return whole_number(post, name) or 0
