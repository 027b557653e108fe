from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import public
from core.http import View, is_htmx
from core.live import watches
from leagues.access import Visit, for_members
from leagues.models import League
from leagues.tables.crosstable import cross_table
from leagues.tables.results import Results
from leagues.tables.views import matchday_shown
from leagues.topics import table_of

SCREEN = "projector"


def by_public_link(view: Callable[..., HttpResponse]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponse:
        league = (
            League.objects.published().select_related("calendar").filter(public_token=token).first()
        )
        if not league and is_htmx(request):
            return HttpResponseClientRefresh()  # A projector must not go on showing the table.
        if not league:
            raise Http404
        with timezone.override(league.zone):
            results = Results(league, name_schools=False)
            response = view(request, results, {"league": league, "token": token})
        response["X-Robots-Tag"] = "noindex"
        return response

    return public(require_safe(never_cache(guarded)))


@by_public_link
def public_table(request: HttpRequest, results: Results, context: dict[str, Any]) -> HttpResponse:
    context |= {"tab": "table", "tables": results.tables}
    return render(request, "leagues/tables/table.html", context)


@by_public_link
def public_cross(request: HttpRequest, results: Results, context: dict[str, Any]) -> HttpResponse:
    context |= {"tab": "cross", "grids": [(table, cross_table(table)) for table in results.tables]}
    return render(request, "leagues/tables/cross.html", context)


@by_public_link
def public_fixtures(
    request: HttpRequest, results: Results, context: dict[str, Any]
) -> HttpResponse:
    context |= {"tab": "fixtures", **matchday_shown(results, request.GET)}
    return render(request, "leagues/tables/fixtures.html", context)


@by_public_link
def public_projector(
    request: HttpRequest, results: Results, context: dict[str, Any]
) -> HttpResponse:
    return _projector(request, results.league)


@for_members
def projector(visit: Visit) -> HttpResponse:
    return _projector(visit.request, visit.league, screen=SCREEN)


def _projector(request: HttpRequest, league: League, screen: str = "") -> HttpResponse:
    watch = watches.watch(request, table_of(league.pk), screen=screen)
    league.refresh_from_db(fields=["name", "state"])  # It was read before the stamp.
    tables = Results(league, name_schools=False).tables
    template = "leagues/spectators/projector.html" + ("#board" if is_htmx(request) else "")
    return render(request, template, {"league": league, "tables": tables, "watch": watch})
