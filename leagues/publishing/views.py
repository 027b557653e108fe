from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from typing import Any
from zlib import crc32

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import idle
from accounts.access import public
from core.http import View, is_htmx
from leagues.models import League
from leagues.models.league import LeagueQuerySet
from leagues.publishing import files
from leagues.publishing.feed import fixtures_feed
from leagues.season.visits import Visit, for_members, for_staff
from leagues.tables.crosstable import cross_table
from leagues.tables.results import Results
from leagues.tables.views import matchday_shown

SPREADSHEETS = {"table": files.table_csv, "fixtures": files.fixtures_csv}


def by_public_link(view: Callable[..., HttpResponse]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponse:
        league = _published().filter(public_token=token).first()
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
    return _projector(request, results)


@for_members
def projector(visit: Visit) -> HttpResponse:
    idle.note_watching(visit.request.session, timezone.now())
    return _projector(visit.request, Results(visit.league, name_schools=False))


@public
@require_safe
@never_cache
def feed(request: HttpRequest, token: str, entry_id: int | None = None) -> HttpResponse:
    league = get_object_or_404(_published(), feed_token=token)
    fixtures = league.fixtures.all()
    if entry_id:
        fixtures = fixtures.of(get_object_or_404(league.entries, pk=entry_id))
    body = fixtures_feed(Results(league), fixtures, timezone.now())
    return HttpResponse(body, content_type="text/calendar; charset=utf-8")


@for_members
def spreadsheet(visit: Visit, what: str) -> HttpResponse:
    if what not in SPREADSHEETS:
        raise Http404
    name = f"{slugify(visit.league.name) or 'league'}-{what}.csv"
    return HttpResponse(
        SPREADSHEETS[what](Results(visit.league)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name) or ""},
    )


@for_members
def printed_fixtures(visit: Visit) -> HttpResponse:
    results, lines = Results(visit.league), defaultdict(list)
    for line in results.lines(visit.league.fixtures.all()):
        lines[line.matchday].append(line)
    pages = defaultdict(list)
    for matchday in visit.league.matchdays.all():
        for group in results.by_division(lines[matchday.number]):
            pages[group.division].append((matchday, group))
    return visit.render("publishing/fixtures.html", pages=dict(pages))


@for_staff
def certificates(visit: Visit) -> HttpResponse:
    """A teacher prints their own school's. Names are left to be written in by hand."""
    own = {entry.pk for entry in visit.league.entries.active() if visit.manages(entry)}
    everyone = "all" in visit.request.GET
    tables = Results(visit.league).tables
    awards = [
        (table.division, row)
        for table in tables
        for row in table.rows
        if (row.team.id in own or (visit.organises and not row.team.has_withdrawn))
        and (everyone or row.prize)
    ]
    return visit.render(
        "publishing/certificates.html",
        awards=awards,
        everyone=everyone,
        has_divisions=len(tables) > 1,
    )


def _projector(request: HttpRequest, results: Results) -> HttpResponse:
    league = results.league
    tables = results.tables
    stamp = f"{crc32(repr((league.name, league.state, tables)).encode()):x}"
    if is_htmx(request) and request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    template = "leagues/publishing/projector.html" + ("#board" if is_htmx(request) else "")
    return render(request, template, {"league": league, "tables": tables, "stamp": stamp})


def _published() -> LeagueQuerySet:
    return League.objects.exclude(state=League.State.DRAFT).select_related("calendar")
