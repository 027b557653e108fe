"""What the projector's page and the pupils' page share."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from core.errors import Refused, Stale
from core.http import is_htmx, number_named
from schools.lessons.class_game import Moment

LONGEST_ECHO = 40


def moment_in(post: QueryDict) -> Moment:
    return Moment(number_named(post, "game"), number_named(post, "turn"))


def show_live(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Refused | None = None
) -> HttpResponse:
    """The page, or for htmx its `live` partial. A refused code stays in its box."""
    status = 200
    if refusal:
        is_stale = isinstance(refusal, Stale)
        status = 409 if is_stale else 422
        typed = "" if is_stale else request.POST.get("guess", "")[:LONGEST_ECHO]
        context = context | {"stale" if is_stale else "problem": refusal.message, "typed": typed}
    if is_htmx(request):
        return render(request, f"{template}#live", context, status=status)
    return render(request, template, context)
