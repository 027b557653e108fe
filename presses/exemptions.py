"""Every form is guarded against a second press, unless its view says here that it need not be."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest

from core.http import View

AnyView = TypeVar("AnyView", bound=View)


def repeatable_if(test: Callable[[HttpRequest], bool]) -> Callable[[AnyView], AnyView]:
    """For posts that can safely run twice, and are too frequent to spend two writes on."""

    def mark(view: AnyView) -> AnyView:
        view.is_repeatable = test  # type: ignore[attr-defined]
        return view

    return mark


def repeatable(view: AnyView) -> AnyView:
    return repeatable_if(lambda request: True)(view)


def is_exempt(view: View, request: HttpRequest) -> bool:
    return hasattr(view, "is_repeatable") and view.is_repeatable(request)
