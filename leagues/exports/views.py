from collections import defaultdict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import public
from leagues.access import Visit, for_members, for_staff
from leagues.exports import spreadsheets
from leagues.exports.calendar_feed import fixtures_feed
from leagues.models import League
from leagues.tables.results import Results

SPREADSHEETS = {"table": spreadsheets.table_csv, "fixtures": spreadsheets.fixtures_csv}


@public
@require_safe
@never_cache
def feed(request: HttpRequest, token: str, entry_id: int | None = None) -> HttpResponse:
    league = get_object_or_404(
        League.objects.published().select_related("calendar"), feed_token=token
    )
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
    return visit.render("exports/fixtures.html", pages=dict(pages))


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
        "exports/certificates.html",
        awards=awards,
        everyone=everyone,
        has_divisions=len(tables) > 1,
    )
