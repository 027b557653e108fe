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
from leagues.exports.certificates import certificates_of
from leagues.models import Division, League, Matchday
from leagues.tables.bracket_layout import parts_of
from leagues.tables.results import DivisionFixtures, Results

SPREADSHEETS = {
    "table": spreadsheets.table_csv,
    "fixtures": spreadsheets.fixtures_csv,
    "knockout": spreadsheets.knockout_csv,
    "schools-table": spreadsheets.schools_csv,
}


@public
@require_safe
@never_cache
def feed(request: HttpRequest, token: str, entry_id: int | None = None) -> HttpResponse:
    league = get_object_or_404(
        League.objects.published().select_related("calendar"), feed_token=token
    )
    entry = get_object_or_404(league.entries, pk=entry_id) if entry_id else None
    body = fixtures_feed(Results(league, name_schools=False), entry, timezone.now())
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
    """A sheet for each division, then the bracket."""
    results, lines = Results(visit.league), defaultdict(list)
    for line in results.lines(visit.league.fixtures.filter(slot=None, is_redrawn=False)):
        lines[line.matchday].append(line)
    pages: dict[Division, list[tuple[Matchday, DivisionFixtures | None]]] = defaultdict(list)
    for matchday in results.matchdays_of(results.table_stage):
        for group in results.by_division(lines[matchday.number]):
            pages[group.division].append((matchday, group))
        if not (matchday.is_drawn or lines[matchday.number]):
            pages[results.divisions[0]].append((matchday, None))
    return visit.render(
        "exports/fixtures.html",
        pages=dict(pages),
        is_swiss=results.is_swiss,
        parts=parts_of(results),
    )


@for_staff
def certificates(visit: Visit) -> HttpResponse:
    """A teacher prints their own school's. Names are left to be written in by hand."""
    results, everyone = Results(visit.league), "all" in visit.request.GET
    own = {pk for pk, entry in results.entries.items() if visit.organises or visit.manages(entry)}
    earned = certificates_of(results, for_everyone=everyone)
    return visit.render(
        "exports/certificates.html",
        certificates=[each for each in earned if each.prize.team.id in own],
        everyone=everyone,
        is_undecided=not earned and not visit.league.is_closed,
    )
