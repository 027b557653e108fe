"""The pages that everyone in a league can see."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from accounts.names import names_seen_by
from disputes.models import Case
from games.wording.options import describe_options
from leagues.access import Visit, for_members
from leagues.models import Entry, Fixture, League, MatchGame
from leagues.season import dates, log_reading
from leagues.setup.entering import is_forming
from leagues.tables import pages
from leagues.tables.bracket_layout import boxes_by_fixture
from leagues.tables.reader import Reader
from leagues.tables.results import Results
from leagues.tables.team_season import prospects_of, season_of


@for_members
def table(visit: Visit) -> HttpResponse:
    if visit.league.is_draft:
        return redirect(_way_into_draft(visit))
    return _show(visit, pages.table, rules=describe_options(visit.league.options))


@for_members
def school_table(visit: Visit) -> HttpResponse:
    return _show(visit, pages.schools)


@for_members
def bracket(visit: Visit) -> HttpResponse:
    return _show(visit, pages.bracket, rules=describe_options(visit.league.options))


@for_members
def cross(visit: Visit) -> HttpResponse:
    return _show(visit, pages.cross)


@for_members
def fixtures(visit: Visit) -> HttpResponse:
    return _show(visit, pages.fixtures)


def _show(visit: Visit, page: Callable[[Results, Reader], pages.Page], **more: Any) -> HttpResponse:
    reader = Reader(visit.request, visit.organisations)
    template, context = page(Results(visit.league), reader)
    return visit.render(template, **context, **more)


@for_members
def entry(visit: Visit, entry_id: int) -> HttpResponse:
    league = visit.league
    entry = get_object_or_404(league.entries.with_players(), pk=entry_id)
    results = Results(league)
    team = results.teams[entry.pk]
    rows = (row for table in results.tables for row in table.rows if row.team.id == entry.pk)
    return visit.render(
        "tables/entry.html",
        entry=entry,
        team=team,
        row=next(rows, None),
        table_name=_("the table") if results.is_swiss else entry.division,
        has_bracket=bool(results.seeds),
        prospects=prospects_of(results, team),
        dates=[] if is_forming(league, entry) else season_of(results, entry),
        players=_players(visit, entry),
        manages=entry.team and visit.manages(entry) and league.state != League.State.CLOSED,
        is_forming=is_forming(league, entry),
    )


@for_members
def fixture(visit: Visit, fixture_id: int) -> HttpResponse:
    league = visit.league
    fixture = get_object_or_404(
        league.fixtures.select_related("match", "matchday__stage"), pk=fixture_id
    )
    results = Results(league)
    (line,) = results.lines(league.fixtures.filter(pk=fixture.pk))
    games = MatchGame.objects.filter(match__fixture=fixture)
    lines = log_reading.with_subjects(fixture.log.all()) if visit.looks_after else []
    return visit.render(
        "tables/fixture.html",
        fixture=fixture,
        line=line,
        box=boxes_by_fixture(results).get(fixture.pk) if fixture.is_knockout else None,
        plays=games.filter(game__member__user=visit.user).exists(),
        cases=_cases(visit, fixture),
        was_cut_short=dates.was_cut_short(fixture),
        told=log_reading.told_to(visit, lines),
    )


def _cases(visit: Visit, fixture: Fixture) -> list[Case]:
    if not visit.organises:
        return []
    return list(Case.objects.heard_by(visit.user).filter(game__match_entry__match__fixture=fixture))


def _players(visit: Visit, entry: Entry) -> list[tuple[str, bool]]:
    """Each name, and whether they are the spokesperson. Not even an alias leaves a school."""
    players = entry.players
    if not entry.team:
        return []
    if visit.league.is_for_schools and not (visit.manages(entry) or visit.user in players):
        return []
    names = names_seen_by(visit.user, players)
    return [(names[each.pk], each.pk == entry.team.spokesperson_id) for each in players]


def _way_into_draft(visit: Visit) -> str:
    if visit.organises:
        return visit.url("preview" if visit.league.first_day else "entries")
    return visit.own_schools[0][1] if visit.own_schools else visit.url("entered")
